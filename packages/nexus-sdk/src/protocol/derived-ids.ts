// Names that are made by hashing. Work that runs twice must give the same ones both times, in any
// language and any later release.

import { invalidBatch } from './batch.js';
import { sha256 } from './sha256.js';
import { utf8Encoder } from './utf8.js';

const LENGTH_BYTES = 8;

/** Each part as its UTF-8 length (8 bytes, big-endian) and its bytes, so no two lists frame alike. */
export function frameParts(parts: readonly string[]): Uint8Array<ArrayBuffer> {
  let room = 0;
  for (const part of parts) {
    // The encoder would turn every unpaired surrogate into the same replacement character.
    if (typeof part !== 'string' || !part.isWellFormed()) {
      throw invalidBatch('operation IDs and event keys must be strings of valid Unicode');
    }
    room += LENGTH_BYTES + part.length * 3;
  }
  const framed = new Uint8Array(room);
  const view = new DataView(framed.buffer);
  let at = 0;
  for (const part of parts) {
    const { written } = utf8Encoder().encodeInto(part, framed.subarray(at + LENGTH_BYTES));
    // No string reaches 4 GiB, so the high four bytes stay zero.
    view.setUint32(at + 4, written);
    at += LENGTH_BYTES + written;
  }
  return framed.subarray(0, at);
}

export function hashParts(parts: readonly string[]): string {
  return sha256(frameParts(parts));
}

/** The `Idempotency-Key` of a batch. It covers the operation and the ordered keys, and no content. */
export async function evidenceBatchKey(
  operationId: string,
  eventKeys: readonly string[],
): Promise<string> {
  return `nexus:evidence:v2:${hashParts([operationId, ...eventKeys])}`;
}

export function deriveTraceId(operationId: string, sessionId: string): string {
  return hashParts(['nexus:trace:v1', operationId, sessionId]).slice(0, 32);
}

export function deriveSpanId(operationId: string, sessionId: string, eventId: string): string {
  return hashParts(['nexus:span:v1', operationId, sessionId, eventId]).slice(0, 16);
}

/** Names who spooled rows are meant for, without storing the key. */
export function deriveDestination(baseUrl: string, apiKey: string): string {
  return hashParts(['nexus:destination:v1', baseUrl, apiKey]);
}
