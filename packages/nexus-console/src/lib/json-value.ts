import { foldCase, parseEmbeddedJson, writtenKeys } from '@rainlib/nexus-replay-view';
import { isJsonObject } from '@rainlib/nexus-sdk/internal';
import { imageIn } from './embedded-image.js';
import { asLabel, cut, formatBytes, plural } from './format.js';

export type Container = unknown[] | Record<string, unknown>;

export function isContainer(value: unknown): value is Container {
  return Array.isArray(value) || isJsonObject(value);
}

/** One long string, such as a signature or an image, must not crowd its siblings out of a preview. */
const PREVIEW_STRING_CHARS = 80;

/** A value that a preview would cut, or would show with escapes in place of its lines. */
export function isLongText(value: unknown): value is string {
  return typeof value === 'string' && (value.length > PREVIEW_STRING_CHARS || value.includes('\n'));
}

/** Each key, value and mark in turn, and whether it is shown as it is. */
function* piecesOf(value: unknown): Generator<[text: string, isWhole?: boolean]> {
  const image = imageIn(value);
  if (image) yield [`(${image.format} image)`];
  else if (typeof value === 'string') {
    const start = cut(value, PREVIEW_STRING_CHARS);
    yield [JSON.stringify(start === value ? value : `${start}…`), !isLongText(value)];
  } else if (isContainer(value)) {
    const isArray = Array.isArray(value);
    let isFirst = true;
    yield [isArray ? '[' : '{'];
    for (const key of isArray ? value.keys() : writtenKeys(value)) {
      if (!isFirst) yield [', '];
      if (!isArray) {
        yield [String(key)];
        yield [': '];
      }
      yield* piecesOf(Reflect.get(value, key));
      isFirst = false;
    }
    yield [isArray ? ']' : '}'];
  } else yield [String(value)];
}

/** One line about a value, in pieces. It stops at `length`, however large the value is. */
export function previewJson(
  value: unknown,
  length: number,
): { pieces: string[]; isWhole: boolean } {
  const preview = { pieces: [] as string[], isWhole: true };
  let left = length;
  for (const [piece, isWhole = true] of piecesOf(value)) {
    if (piece.length > left)
      return { pieces: [...preview.pieces, cut(piece, left), '…'], isWhole: false };
    preview.pieces.push(piece);
    preview.isWhole &&= isWhole;
    left -= piece.length;
  }
  return preview;
}

/** Stands for a value that was not recorded, or that can no longer be read. */
interface Marker {
  note: string;
  /** The beginning of a text that was too long. */
  start?: string;
}

export function readMarker(value: unknown): Marker | undefined {
  if (!isJsonObject(value)) return undefined;
  const marker = value['nexus.omitted'] ?? value['nexus.missing'];
  if (!isJsonObject(marker) || Object.keys(value).length > 1) return undefined;
  const { bytes, items, reason, start } = marker;
  const details = [
    typeof bytes === 'number' && `${formatBytes(bytes)}, too large for this event`,
    typeof items === 'number' && plural(items, 'item'),
    typeof reason === 'string' && asLabel(reason).replaceAll('_', ' '),
  ];
  const title = 'nexus.omitted' in value ? 'Left out' : 'Missing';
  const note = [title, details.filter(Boolean).join(', ')].filter(Boolean).join(': ');
  return typeof start === 'string' ? { note, start } : { note };
}

/** The keys and values that a tree would show, with escapes undone and images left out. */
export function* shownTexts(value: unknown, withKeys = true): Generator<string> {
  const container = isContainer(value) ? value : parseEmbeddedJson(value);
  const marker = readMarker(value);
  if (marker) yield marker.start ?? '';
  else if (container) {
    for (const [key, item] of Object.entries(container)) {
      if (withKeys && !Array.isArray(container)) yield key;
      yield* shownTexts(item, withKeys);
    }
  } else if (!imageIn(value)) yield String(value);
}

export function holdsMatch(value: unknown, query: string): boolean {
  const wanted = foldCase(query);
  for (const text of shownTexts(value)) if (foldCase(text).includes(wanted)) return true;
  return false;
}
