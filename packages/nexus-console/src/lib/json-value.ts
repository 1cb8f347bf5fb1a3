import { checkStrictJson, isJsonObject, parseExactJson } from '@rainlib/nexus-sdk/internal';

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

function* previewPieces(value: unknown, length: number): Generator<string> {
  if (!isContainer(value)) {
    yield typeof value === 'string' ? JSON.stringify(cut(value, length)) : String(value);
    return;
  }
  const isArray = Array.isArray(value);
  let separator = '';
  yield isArray ? '[' : '{';
  for (const key of isArray ? value.keys() : Object.keys(value)) {
    yield isArray ? separator : `${separator}${key}: `;
    yield* previewPieces(Reflect.get(value, key), length);
    separator = ', ';
  }
  yield isArray ? ']' : '}';
}

/** One line about a value. It stops at `length`, however large the value is. */
export function previewJson(value: unknown, length: number): string {
  let line = '';
  for (const piece of previewPieces(value, length)) {
    line += piece;
    if (line.length > length) return `${cut(line, length)}…`;
  }
  return line;
}
