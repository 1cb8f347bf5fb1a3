import { BinaryReader } from '@bufbuild/protobuf/wire';
import { MAX_BATCH_ITEMS } from '@rainlib/nexus-sdk/internal';
import { GrowingBuffer } from '../core/load/growing-buffer.js';

/**
 * Cuts a message down to one item more than a batch may have, which is then refused in the usual
 * way. Decoding all of them first could build two million objects from 4 MiB.
 * @throws Error if the message does not parse.
 */
export function capItems(message: Uint8Array, itemsField: number): Uint8Array {
  const reader = new BinaryReader(message);
  const kept = new GrowingBuffer();
  let items = 0;
  let keptUntil = 0;
  while (reader.pos < reader.len) {
    const start = reader.pos;
    const [field, wireType] = reader.tag();
    reader.skip(wireType, field);
    if (field !== itemsField || ++items <= MAX_BATCH_ITEMS + 1) continue;
    if (start > keptUntil) kept.append(message.subarray(keptUntil, start));
    keptUntil = reader.pos;
  }
  if (keptUntil === 0) return message;
  kept.append(message.subarray(keptUntil));
  return kept.bytes;
}
