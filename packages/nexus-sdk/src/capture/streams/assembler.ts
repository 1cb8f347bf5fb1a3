import type { JsonObject } from '../../protocol/json-object.js';

/** Builds, from the chunks of a stream, the reply that the same call gives when not streamed. */
export interface Assembler {
  /** Must not change the chunk, which goes on to the caller. */
  add(chunk: JsonObject): void;
  reply(): JsonObject;
  /** Whether the provider has said that the reply is whole. */
  isComplete(): boolean;
}

/** Adds a piece of text to a field that a stream sends piece by piece. */
export function appendText(target: JsonObject, key: string, piece: unknown): void {
  if (typeof piece === 'string') target[key] = `${target[key] ?? ''}${piece}`;
}

/** The entry for `key`, made on first use. A map, since an index from a peer may be huge. */
export function entryOf<Entry>(
  entries: Map<unknown, Entry>,
  key: unknown,
  make: () => Entry,
): Entry {
  const entry = entries.get(key) ?? make();
  entries.set(key, entry);
  return entry;
}

/** The fields that say something. A later chunk's null must not erase an earlier value. */
export function givenFields(fields: unknown): JsonObject {
  return Object.fromEntries(Object.entries(fields ?? {}).filter(([, value]) => value != null));
}
