import { NexusError } from './errors.js';
import { isEventKey } from './identifiers.js';
import { isJsonObject } from './json-object.js';
import { MAX_BATCH_BYTES, MAX_BATCH_ITEMS, MAX_SHORT_STRING_BYTES } from './limits.js';
import type { Span } from './span.js';
import { utf8Encoder } from './utf8.js';

export interface EvidenceItem {
  /** Names the item in the acknowledgement. Keep it when you retry or split a batch. */
  eventKey: string;
  span: Span;
}

export function invalidBatch(problem: string): NexusError {
  return new NexusError('EVIDENCE_BATCH_INVALID', problem);
}

/** Refuses a list of keys that no valid acknowledgement could answer. */
export function checkEventKeys(keys: readonly unknown[]): asserts keys is readonly string[] {
  if (keys.length < 1 || keys.length > MAX_BATCH_ITEMS) {
    throw invalidBatch(`a batch holds 1 to ${MAX_BATCH_ITEMS} items, not ${keys.length}`);
  }
  const seen = new Set<string>();
  for (const [index, key] of keys.entries()) {
    if (!isEventKey(key)) {
      throw invalidBatch(
        `the event key of item ${index} must be 1 to ${MAX_SHORT_STRING_BYTES} bytes of valid Unicode, not blank, with no control character`,
      );
    }
    if (seen.has(key)) throw invalidBatch(`item ${index} repeats an earlier event key`);
    seen.add(key);
  }
}

function tooLarge(): NexusError {
  const message = `the batch is over ${MAX_BATCH_BYTES} bytes of JSON; split it, keeping its event keys`;
  return new NexusError('EVIDENCE_BATCH_TOO_LARGE', message, { status: 413 });
}

const BATCH_HEAD = '{"items":[';
const BATCH_TAIL = ']}';
const COMMA = 0x2c;

/** One item as it travels and as a spool stores it. */
export function itemJson({ eventKey, span }: EvidenceItem): string {
  if (!isJsonObject(span))
    throw invalidBatch('an item needs a span; make one with replayEventSpan');
  return JSON.stringify({ event_key: eventKey, span });
}

/** Makes a request body of items that are encoded already. */
export function joinItems(items: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  let size = BATCH_HEAD.length + items.length - 1 + BATCH_TAIL.length;
  for (const item of items) size += item.length;
  if (size > MAX_BATCH_BYTES) throw tooLarge();
  const body = new Uint8Array(size);
  let at = utf8Encoder().encodeInto(BATCH_HEAD, body).written;
  for (const item of items) {
    body.set(item, at);
    at += item.length;
    body[at++] = COMMA;
  }
  // The tail overwrites the last comma.
  utf8Encoder().encodeInto(BATCH_TAIL, body.subarray(at - 1));
  return body;
}

/**
 * The request body for a batch, as UTF-8 JSON. It never splits a batch.
 * @throws NexusError `EVIDENCE_BATCH_INVALID` or `EVIDENCE_BATCH_TOO_LARGE`.
 */
export function encodeEvidenceBatch(items: readonly EvidenceItem[]): Uint8Array<ArrayBuffer> {
  checkEventKeys(Array.isArray(items) ? items.map((item) => item?.eventKey) : []);
  let size = 0;
  const encoded = items.map((item) => {
    const bytes = utf8Encoder().encode(itemJson(item));
    size += bytes.length;
    if (size > MAX_BATCH_BYTES) throw tooLarge();
    return bytes;
  });
  return joinItems(encoded);
}
