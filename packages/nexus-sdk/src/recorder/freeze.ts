import { itemJson } from '../protocol/batch.js';
import type { Span } from '../protocol/span.js';
import { utf8Encoder } from '../protocol/utf8.js';

/** Allocating a buffer costs more than filling it, so small items are cut from one of these. */
const SLAB_BYTES = 65_536;
/** A larger item gets a buffer of its own, so that little of a slab is left unused. */
const MAX_SLAB_ITEM_BYTES = SLAB_BYTES / 4;

let slab: Uint8Array | undefined;
let used = 0;

function encode(text: string): Uint8Array {
  const mostBytes = text.length * 3;
  if (mostBytes > MAX_SLAB_ITEM_BYTES) return utf8Encoder().encode(text);
  if (!slab || used + mostBytes > SLAB_BYTES) {
    slab = new Uint8Array(SLAB_BYTES);
    used = 0;
  }
  const start = used;
  used += utf8Encoder().encodeInto(text, slab.subarray(start)).written;
  return slab.subarray(start, used);
}

/** The bytes that a recorded event keeps from now on. Its span ID is its event key. */
export function freeze(span: Span): Uint8Array {
  return encode(itemJson({ eventKey: span.span_id, span }));
}
