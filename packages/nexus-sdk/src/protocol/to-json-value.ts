import { payloadPointer, refuseEvent } from './errors.js';
import { MAX_FULL_BODY_BYTES, MAX_JSON_DEPTH } from './limits.js';
import { type JsonValue, payloadCycle, payloadTooLarge } from './payload.js';

function toBase64(bytes: Uint8Array, maxBytes: number): string {
  if (bytes.length > maxBytes) throw payloadTooLarge(maxBytes);
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}

/** One level of conversion. It goes by tag, since `instanceof` fails across realms. */
function unwrap(value: object, maxBytes: number): unknown {
  const tag = Object.prototype.toString.call(value).slice('[object '.length, -1);
  if (tag === 'Uint8Array' || tag === 'ArrayBuffer') {
    return toBase64(new Uint8Array(value as ArrayBuffer), maxBytes);
  }
  if (tag === 'Error' || tag === 'DOMException') {
    // Never its other members: HTTP clients hang requests, with their credentials, on errors.
    const { name, message, code, status, cause } = value as Record<string, unknown>;
    return { name, message, code, status, cause };
  }
  if ('toJSON' in value && typeof value.toJSON === 'function') return value.toJSON();
  if (tag === 'RegExp') return String(value);
  if (tag === 'String' || tag === 'Number' || tag === 'Boolean') return value.valueOf();
  if (!(Symbol.iterator in value) || tag === 'Object' || tag.endsWith('Generator')) return value;
  const items = Array.isArray(value) ? value : [...(value as Iterable<unknown>)];
  const isRecord = tag === 'Map' && items.every(([key]) => typeof key === 'string');
  return isRecord ? Object.fromEntries(items) : items;
}

/**
 * Converts a provider's object to plain JSON data, by the table in the TypeScript guide.
 * Unlike the builder, it runs getters and `toJSON`.
 * @throws NexusError `REPLAY_EVENT_INVALID` for a cycle, or a value too deep or large to record.
 */
export function toJsonValue(root: unknown): JsonValue {
  return toJsonWithin(root, MAX_FULL_BODY_BYTES);
}

/** `toJsonValue`, giving up on a value that is sure to take more than `maxBytes`. */
export function toJsonWithin(root: unknown, maxBytes: number): JsonValue {
  const keys: (string | number)[] = [];
  const ancestors: object[] = [];
  let budget = maxBytes;

  function member(key: string | number, value: unknown): JsonValue | undefined {
    keys.push(key);
    const converted = convert(value);
    keys.pop();
    return converted;
  }

  function convertMembers(value: object): JsonValue {
    if (Array.isArray(value)) return Array.from(value, (item, at) => member(at, item) ?? null);
    const entries = Object.entries(value).map(([key, item]) => [key, member(key, item)]);
    return Object.fromEntries(entries.filter(([, item]) => item !== undefined));
  }

  function convert(given: unknown): JsonValue | undefined {
    if (--budget < 0) throw payloadTooLarge(maxBytes);
    const value = typeof given === 'object' && given !== null ? unwrap(given, maxBytes) : given;
    if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
    if (typeof value === 'number') return Number.isFinite(value) ? value : String(value);
    if (typeof value === 'bigint') return String(value);
    if (typeof value !== 'object') return undefined;
    if (ancestors.includes(given as object)) throw payloadCycle(keys);
    if (ancestors.length === MAX_JSON_DEPTH) {
      const rule = `nests more than ${MAX_JSON_DEPTH} containers`;
      throw refuseEvent('payload_depth', payloadPointer(keys), rule);
    }
    ancestors.push(given as object);
    const converted = convertMembers(value);
    ancestors.pop();
    return converted;
  }

  return convert(root) ?? null;
}
