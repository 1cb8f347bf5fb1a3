import { isJsonObject, type JsonObject } from '../../protocol/json-object.js';

/** Builds, from the frames of a stream, the reply that the same call gives when not streamed. */
export interface Assembler {
  /** Says whether the frame held output. Must not change it, since it may go on to the caller. */
  add(frame: JsonObject): boolean;
  reply(): JsonObject;
  /** Whether the provider has said why the reply ended. */
  isComplete(): boolean;
  /** Whether this frame is the protocol's last. */
  isLast?(frame: JsonObject): boolean;
  /** For a protocol that ends with data that is not JSON instead. */
  lastData?: string;
}

/** Adds a piece of text to a field that a stream sends piece by piece. */
export function appendText(target: JsonObject, key: string, piece: unknown): void {
  if (typeof piece !== 'string') return;
  target[key] = typeof target[key] === 'string' ? target[key] + piece : piece;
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

/** The fields that say something. A later frame's null must not erase an earlier value. */
export function givenFields(fields: unknown): JsonObject {
  if (!isJsonObject(fields)) return {};
  const given: JsonObject = {};
  for (const key of Object.keys(fields)) {
    if (fields[key] != null && key !== '__proto__') given[key] = fields[key];
  }
  return given;
}

/** The value's fields, or none if it is not an object. */
export function fieldsIn(value: unknown): JsonObject {
  return isJsonObject(value) ? value : {};
}

/** The objects in a list. A frame of any other shape adds nothing. */
export function objectsIn(list: unknown): JsonObject[] {
  return Array.isArray(list) ? list.filter(isJsonObject) : [];
}
