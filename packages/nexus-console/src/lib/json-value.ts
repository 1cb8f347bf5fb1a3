import { parseExactJson, writtenKeys } from '@rainlib/nexus-replay-view';
import { checkStrictJson, isJsonObject } from '@rainlib/nexus-sdk/internal';

export type Container = unknown[] | Record<string, unknown>;

export function isContainer(value: unknown): value is Container {
  return Array.isArray(value) || isJsonObject(value);
}

/** Providers pass a tool's arguments and results as JSON inside a string. */
export function parseEmbeddedJson(value: unknown): Container | undefined {
  if (typeof value !== 'string' || !/^\s*[[{]/.test(value)) return undefined;
  try {
    // A lenient parse would silently drop a repeated key.
    checkStrictJson(value);
    return parseExactJson(value) as Container;
  } catch {
    return undefined;
  }
}

/** Cuts text without splitting a surrogate pair. */
export function cut(text: string, length: number): string {
  return text.length <= length ? text : text.slice(0, length).replace(/[\ud800-\udbff]$/, '');
}

/** One long string, such as a signature or an image, must not crowd its siblings out of a preview. */
const PREVIEW_STRING_CHARS = 80;

function shortened(text: string): string {
  return text.length > PREVIEW_STRING_CHARS ? `${cut(text, PREVIEW_STRING_CHARS)}…` : text;
}

function* previewPieces(value: unknown): Generator<string> {
  if (!isContainer(value)) {
    yield typeof value === 'string' ? JSON.stringify(shortened(value)) : String(value);
    return;
  }
  const isArray = Array.isArray(value);
  let separator = '';
  yield isArray ? '[' : '{';
  for (const key of isArray ? value.keys() : writtenKeys(value)) {
    yield isArray ? separator : `${separator}${key}: `;
    yield* previewPieces(Reflect.get(value, key));
    separator = ', ';
  }
  yield isArray ? ']' : '}';
}

/** One line about a value. It stops at `length`, however large the value is. */
export function previewJson(value: unknown, length: number): string {
  let line = '';
  for (const piece of previewPieces(value)) {
    line += piece;
    if (line.length > length) return `${cut(line, length)}…`;
  }
  return line;
}
