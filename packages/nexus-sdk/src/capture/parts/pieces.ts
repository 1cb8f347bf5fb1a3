import { MAX_FULL_BODY_BYTES } from '../../protocol/limits.js';
import { payloadTooLarge } from '../../protocol/payload.js';
import { textDigest } from '../../protocol/sha256.js';
import { checkStrictJson } from '../../protocol/strict-json.js';
import { fitsUtf8, utf8Encoder } from '../../protocol/utf8.js';
import { type Field, joinFields, splitFields } from './fields.js';
import { shrink } from './shrink.js';

/** About what providers accept in one request. */
export const MAX_CALL_BODY_BYTES = 33_554_432;
/** Escaping can double JSON text, and a piece must then still fit one event. */
const PIECE_BYTES = 500_000;

function lengthOf(fields: readonly Field[]): number {
  let length = 0;
  for (const { key, text, items } of fields) {
    for (const part of items ?? [text]) length += part.length + 1;
    length += key.length + 3;
  }
  return length;
}

/** Past the limit, the largest values become markers. Throws if that is not enough. */
export function withinCallLimit(fields: Field[]): Field[] {
  if (lengthOf(fields) * 3 < MAX_CALL_BODY_BYTES) return fields;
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
