import { OMITTED_MARKER } from '../../protocol/ai-events.js';
import type { NexusError } from '../../protocol/errors.js';
import { isJsonObject } from '../../protocol/json-object.js';
import { MAX_FULL_BODY_BYTES } from '../../protocol/limits.js';
import { encodePayload, payloadTooLarge } from '../../protocol/payload.js';
import { textDigest } from '../../protocol/sha256.js';
import { checkStrictJson } from '../../protocol/strict-json.js';
import { fitsUtf8, utf8Encoder, utf8Length } from '../../protocol/utf8.js';
import { type Field, joinFields, MAX_CALL_BODY_BYTES, splitFields } from './call-body.js';

/** A shorter string could be smaller than the marker that keeps its start. */
const MAX_KEPT_STRING_BYTES = 4096;
/** Enough of a long text to tell what it was. */
const START_CODE_POINTS = 512;
const NOT_BASE64 = /[^\w+/=-]/;

export function firstCodePoints(text: string, count: number): string {
  return [...text.slice(0, count * 2)].slice(0, count).join('');
}

function jsonBytes(value: unknown): number {
  return utf8Length(JSON.stringify(value));
}

/** `root` as JSON, with what `replace` gives for each large string, in their order. */
function stringifyWith(root: unknown, replace: (large: string) => unknown): string {
  return JSON.stringify(root, (_, value: unknown) =>
    typeof value === 'string' && !fitsUtf8(value, MAX_KEPT_STRING_BYTES) ? replace(value) : value,
  );
}

/** A copy of `root` in which large strings are markers, media first, as far as fitting needs. */
function shrink(root: unknown, maxBytes: number): unknown {
  const large: { text: string; bytes: number; size: number; isMedia: boolean; marker?: object }[] =
    [];
  const rest = stringifyWith(root, (text) => {
    const bytes = utf8Length(text);
    const isMedia = text.startsWith('data:') || !NOT_BASE64.test(text);
    // One that is over the limit by itself has to go, whatever its escapes would add.
    large.push({ text, bytes, isMedia, size: bytes > maxBytes ? bytes + 2 : jsonBytes(text) });
    return '';
  });
  let size = large.reduce((sum, each) => sum + each.size - jsonBytes(''), utf8Length(rest));
  const inTurn = [...large].sort(
    (a, b) => Number(b.isMedia) - Number(a.isMedia) || b.bytes - a.bytes,
  );
  for (const each of inTurn) {
    if (size <= maxBytes) break;
    const start = each.isMedia ? {} : { start: firstCodePoints(each.text, START_CODE_POINTS) };
    each.marker = { [OMITTED_MARKER]: { bytes: each.bytes, ...start } };
    size += jsonBytes(each.marker) - each.size;
  }
  let at = 0;
  return JSON.parse(stringifyWith(root, (text) => large[at++]?.marker ?? text));
}

function wellFormed(value: unknown): unknown {
  if (typeof value === 'string') return value.toWellFormed();
  if (Array.isArray(value)) return value.map(wellFormed);
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map((entry) => entry.map(wellFormed)));
}

/** The payload as text, mended if it has half a surrogate pair or is too large. */
export function encodeMended(payload: unknown, maxBytes: number): string {
  try {
    return encodePayload(payload, maxBytes);
  } catch (error) {
    const { reason } = error as NexusError;
    if (reason !== 'payload_size' && reason !== 'payload_unicode') throw error;
    return encodePayload(shrink(wellFormed(payload), maxBytes), maxBytes);
  }
}

/** Escaping can double JSON text, and a piece must then still fit one event. */
const PIECE_BYTES = 500_000;

/** Past the limit, the largest values become markers. Throws if that is not enough. */
export function withinCallLimit(fields: Field[]): Field[] {
  const text = joinFields(fields);
  if (fitsUtf8(text, MAX_CALL_BODY_BYTES)) return fields;
  const shrunk = JSON.stringify(shrink(JSON.parse(text), MAX_CALL_BODY_BYTES));
  if (!fitsUtf8(shrunk, MAX_CALL_BODY_BYTES)) throw payloadTooLarge(MAX_CALL_BODY_BYTES);
  return splitFields(shrunk);
}

function fitsOneEvent(text: string): boolean {
  if (!fitsUtf8(text, MAX_FULL_BODY_BYTES)) return false;
  try {
    checkStrictJson(text);
    return true;
  } catch {
    return false;
  }
}

/**
 * Gives the body to store for `text`: the text itself, or a list of the pieces that hold it.
 * `writePiece` records one piece's body, and gives its span ID.
 */
export function storeInPieces(text: string, writePiece: (body: string) => string): string {
  if (fitsOneEvent(text)) return text;
  const room = new Uint8Array(PIECE_BYTES);
  const pieces: string[] = [];
  for (let at = 0; at < text.length; ) {
    const { read } = utf8Encoder().encodeInto(text.slice(at), room);
    pieces.push(writePiece(JSON.stringify({ text: text.slice(at, at + read) })));
    at += read;
  }
  return JSON.stringify({ pieces, digest: textDigest(text) });
}
