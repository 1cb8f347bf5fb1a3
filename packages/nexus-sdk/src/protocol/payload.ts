import { type EventRule, type NexusError, payloadPointer, refuseEvent } from './errors.js';
import { MAX_JSON_DEPTH } from './limits.js';
import { fitsUtf8 } from './utf8.js';

export type JsonValue =
  null | boolean | number | string | JsonValue[] | { [key: string]: JsonValue };

/** Thrown inside the walk. It collects its path on the way out, so a good payload pays for none. */
class Fault {
  readonly keys: (string | number)[] = [];
  readonly containers: object[] = [];
  constructor(
    readonly reason: EventRule,
    readonly rule = '',
  ) {}
}

interface Walk {
  /** Bytes left, charged at the least that each value can take. Stops a graph of shared references. */
  budget: number;
  /** A prototype has `toJSON`, which `JSON.stringify` would call. */
  inheritsToJson: boolean;
}

function notJson(what: string): Fault {
  return new Fault(
    'payload_type',
    `is ${what}, which JSON cannot hold; convert it with toJsonValue`,
  );
}

function illFormed(): Fault {
  return new Fault('payload_unicode', 'has half a surrogate pair; repair it with toWellFormed()');
}

/** Recognises `Object.prototype` of any realm: under Jest, built-ins make objects of another. */
function isObjectPrototype(prototype: object | null): boolean {
  return (
    prototype === Object.prototype ||
    (prototype !== null &&
      Object.getPrototypeOf(prototype) === null &&
      Object.hasOwn(prototype, 'isPrototypeOf'))
  );
}

function isPlain(value: object, prototype: object | null): boolean {
  if (Array.isArray(value)) {
    return Array.isArray(prototype) && isObjectPrototype(Object.getPrototypeOf(prototype));
  }
  // `JSON.rawJSON` makes null-prototype objects that stringify as unchecked text.
  if (prototype === null) return !(JSON as { isRawJSON?(v: object): boolean }).isRawJSON?.(value);
  return isObjectPrototype(prototype);
}

function checkMember(container: object, key: string | number, depth: number, walk: Walk): void {
  try {
    const property = Object.getOwnPropertyDescriptor(container, key);
    if (!property) throw notJson('a hole in an array');
    if (!property.enumerable) throw notJson('a hidden property');
    if (property.get || property.set) throw notJson('an accessor');
    checkValue(property.value, depth + 1, walk);
  } catch (fault) {
    if (fault instanceof Fault) {
      fault.keys.unshift(key);
      fault.containers.unshift(container);
    }
    throw fault;
  }
}

function checkContainer(value: object, depth: number, walk: Walk): void {
  const prototype: object | null = Object.getPrototypeOf(value);
  if (!isPlain(value, prototype)) throw notJson('an instance of a class');
  if (depth === MAX_JSON_DEPTH) {
    const fault = new Fault('payload_depth', `nests more than ${MAX_JSON_DEPTH} containers`);
    fault.containers.push(value);
    throw fault;
  }
  if (prototype && 'toJSON' in prototype) walk.inheritsToJson = true;
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) checkMember(value, index, depth, walk);
    // Its indexes and `length` are all that an array may own.
    if (Object.getOwnPropertyNames(value).length > value.length + 1) {
      throw notJson('an array with named properties');
    }
  } else {
    for (const key of Object.getOwnPropertyNames(value)) {
      if (!key.isWellFormed()) throw illFormed();
      walk.budget -= key.length + 3;
      checkMember(value, key, depth, walk);
    }
  }
  if (Object.getOwnPropertySymbols(value).length > 0) throw notJson('keyed by a symbol');
}

function checkValue(value: unknown, depth: number, walk: Walk): void {
  walk.budget -= typeof value === 'string' ? value.length + 2 : 1;
  if (walk.budget < 0) throw new Fault('payload_size');
  if (typeof value === 'string') {
    if (!value.isWellFormed()) throw illFormed();
  } else if (typeof value === 'object') {
    if (value !== null) checkContainer(value, depth, walk);
  } else if (typeof value === 'number') {
    if (!Number.isFinite(value)) throw notJson('NaN or infinite');
  } else if (typeof value !== 'boolean') {
    throw notJson(value === undefined ? 'undefined' : `a ${typeof value}`);
  }
}

export function payloadTooLarge(maxBytes: number): NexusError {
  const rule = `is over ${maxBytes} bytes as JSON; split it, or record a reference to it`;
  return refuseEvent('payload_size', '/payload', rule);
}

export function payloadCycle(keys: readonly (string | number)[]): NexusError {
  const rule = 'refers to a container that holds it; replace it with an ID';
  return refuseEvent('payload_cycle', payloadPointer(keys), rule);
}

function refusal({ reason, rule, keys, containers }: Fault, maxBytes: number): NexusError {
  // A cycle runs into the depth or size limit, and shows as a container met twice on the way.
  const repeat = containers.findIndex((container, at) => containers.indexOf(container) < at);
  if (repeat >= 0) return payloadCycle(keys.slice(0, repeat));
  if (reason === 'payload_size') return payloadTooLarge(maxBytes);
  return refuseEvent(reason, payloadPointer(keys), rule);
}

/** What `JSON.stringify` would write if no prototype had `toJSON`. */
function stringifyOwn(value: unknown): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(stringifyOwn).join()}]`;
  const members = Object.entries(value).map(([k, v]) => `${JSON.stringify(k)}:${stringifyOwn(v)}`);
  return `{${members.join()}}`;
}

/** Compact JSON for plain data. Refuses whatever `JSON.stringify` would drop or change. */
export function encodePayload(payload: unknown, maxBytes: number): string {
  const walk: Walk = { budget: maxBytes, inheritsToJson: false };
  try {
    checkValue(payload, 0, walk);
  } catch (fault) {
    throw fault instanceof Fault ? refusal(fault, maxBytes) : fault;
  }
  const text = walk.inheritsToJson ? stringifyOwn(payload) : JSON.stringify(payload);
  if (!fitsUtf8(text, maxBytes)) throw payloadTooLarge(maxBytes);
  return text;
}
