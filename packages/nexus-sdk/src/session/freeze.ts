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

/**
 * The bytes that a recorded event keeps from now on, with its span ID as its event key. They equal
 * `itemJson`'s, which a test holds, but only the fields that can need escaping are scanned for it.
 */
export function freeze(span: Span): Uint8Array {
  const { span_id: id, started_at: at, output_preview: body, output_digest: digest } = span;
  const quote = JSON.stringify;
  let text = `{"event_key":"${id}","span":{"trace_id":"${span.trace_id}","span_id":"${id}","span_key":${quote(span.span_key)},"name":${quote(span.name)},"kind":"CUSTOM","status":"SUCCEEDED","sequence_no":1,"started_at":"${at}","ended_at":"${at}","attributes_json":${quote(span.attributes_json)},"content_capture":"${span.content_capture}"`;
  if (body) text += `,"output_preview":${quote(body)}`;
  if (digest) text += `,"output_digest":"${digest}"`;
  return encode(`${text}}}`);
}
