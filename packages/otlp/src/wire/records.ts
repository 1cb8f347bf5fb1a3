import { isJsonObject, type JsonObject } from '@rainlib/nexus-sdk/internal';
import { MAX_RECORD_VALUES, OtlpError } from '../limits.js';
import type { Signal } from './protobuf.js';

export type Attributes = ReadonlyMap<string, unknown>;

/** A span or a log record, with plain values. A log record's IDs name the span that it is about. */
export interface OtlpRecord {
  traceId: string;
  spanId: string;
  parentId: string;
  /** Whether the exporter says that the parent is in another process. */
  remoteParent: boolean;
  /** A span's name, or a log record's event name. */
  name: string;
  /** Nanoseconds since 1970, or 0 if not given. */
  start: bigint;
  end: bigint;
  attributes: Attributes;
  events: { name: string; attributes: Attributes }[];
  body: unknown;
  failed: boolean;
  statusMessage: string;
  /** Whether the SDK dropped attributes or events to stay within its limits. */
  dropped: boolean;
  resource: Attributes;
  scope: string;
}

const LEVELS = {
  traces: ['resourceSpans', 'scopeSpans', 'spans'],
  logs: ['resourceLogs', 'scopeLogs', 'logRecords'],
} as const;

const STATUS_ERROR = /^(2|STATUS_CODE_ERROR)$/;
const REMOTE_PARENT_FLAG = 0x200;
const UINT64 = /^\d{1,20}$/;
/** Generic protobuf libraries write IDs in base64, and the padding tells them from hex. */
const BASE64_ID = /^([\w+/-]{22}==|[\w+/-]{11}=)$/;

function malformed(name: string, rule: string): OtlpError {
  return new OtlpError('malformed', `${name} must be ${rule}`);
}

function objectAt(parent: JsonObject, name: string): JsonObject {
  const value = parent[name] ?? {};
  if (isJsonObject(value)) return value;
  throw malformed(name, 'an object');
}

function listAt(parent: JsonObject, name: string): JsonObject[] {
  const value = parent[name] ?? [];
  if (Array.isArray(value) && value.every(isJsonObject)) return value;
  throw malformed(name, 'a list of objects');
}

function textAt(parent: JsonObject, name: string): string {
  const value = parent[name] ?? '';
  if (typeof value === 'string') return value;
  throw malformed(name, 'a string');
}

/** A 64-bit integer or an enum, which JSON may spell as a string or as a number. */
function numeralAt(parent: JsonObject, name: string): string {
  const value = parent[name] ?? 0;
  if (typeof value === 'string' || typeof value === 'number') return String(value);
  throw malformed(name, 'a number');
}

function idAt(parent: JsonObject, name: string): string {
  const id = textAt(parent, name);
  return BASE64_ID.test(id) ? Buffer.from(id, 'base64').toString('hex') : id.toLowerCase();
}

function timeAt(parent: JsonObject, name: string): bigint {
  const digits = numeralAt(parent, name);
  if (UINT64.test(digits)) return BigInt(digits);
  throw malformed(name, 'a whole number of nanoseconds');
}

function plainValue(any: JsonObject): unknown {
  if (any.stringValue != null) return textAt(any, 'stringValue');
  if (any.boolValue != null) return any.boolValue === true;
  if (any.intValue != null) {
    const digits = numeralAt(any, 'intValue');
    return Number.isSafeInteger(Number(digits)) ? Number(digits) : digits;
  }
  if (any.doubleValue != null) {
    const numeral = numeralAt(any, 'doubleValue');
    return Number.isFinite(Number(numeral)) ? Number(numeral) : numeral;
  }
  if (any.arrayValue) return listAt(objectAt(any, 'arrayValue'), 'values').map(plainValue);
  if (any.kvlistValue) return Object.fromEntries(pairsAt(objectAt(any, 'kvlistValue'), 'values'));
  return any.bytesValue == null ? null : textAt(any, 'bytesValue');
}

function pairsAt(parent: JsonObject, name = 'attributes'): Attributes {
  const pairs = new Map<string, unknown>();
  for (const pair of listAt(parent, name)) {
    pairs.set(textAt(pair, 'key'), plainValue(objectAt(pair, 'value')));
  }
  return pairs;
}

function countContainers(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 0;
  let count = 1;
  for (const member of Array.isArray(value) ? value : Object.values(value))
    count += countContainers(member);
  return count;
}

function readRecord(raw: JsonObject, resource: Attributes, scope: string): OtlpRecord {
  const attributes = pairsAt(raw);
  const status = objectAt(raw, 'status');
  const legacyName = attributes.get('event.name');
  const end = timeAt(raw, 'endTimeUnixNano');
  const start =
    timeAt(raw, 'startTimeUnixNano') ||
    timeAt(raw, 'timeUnixNano') ||
    timeAt(raw, 'observedTimeUnixNano') ||
    end;
  return {
    traceId: idAt(raw, 'traceId'),
    spanId: idAt(raw, 'spanId'),
    parentId: idAt(raw, 'parentSpanId'),
    remoteParent: (Number(numeralAt(raw, 'flags')) & REMOTE_PARENT_FLAG) !== 0,
    name:
      textAt(raw, 'name') ||
      textAt(raw, 'eventName') ||
      (typeof legacyName === 'string' ? legacyName : ''),
    start,
    end: start + (end > start ? end - start : 0n),
    attributes,
    events: listAt(raw, 'events').map((event) => ({
      name: textAt(event, 'name'),
      attributes: pairsAt(event),
    })),
    body: plainValue(objectAt(raw, 'body')),
    failed: STATUS_ERROR.test(numeralAt(status, 'code')),
    statusMessage: textAt(status, 'message'),
    dropped: ['droppedAttributesCount', 'droppedEventsCount'].some(
      (name) => Number(numeralAt(raw, name)) > 0,
    ),
    resource,
    scope,
  };
}

/**
 * The spans or log records of a request in the shape of OTLP/JSON, one at a time. One that
 * holds too many values to read is undefined.
 * @throws OtlpError
 */
export function* recordsOf(request: unknown, signal: Signal): Generator<OtlpRecord | undefined> {
  if (!isJsonObject(request)) throw malformed('the request', 'an object');
  if (request.resource_spans || request.resource_logs) {
    throw malformed('field names', 'in lowerCamelCase, like resourceSpans');
  }
  const [resources, scopes, records] = LEVELS[signal];
  for (const ofResource of listAt(request, resources)) {
    const resource = pairsAt(objectAt(ofResource, 'resource'));
    for (const ofScope of listAt(ofResource, scopes)) {
      const scope = textAt(objectAt(ofScope, 'scope'), 'name');
      for (const raw of listAt(ofScope, records)) {
        yield countContainers(raw) > MAX_RECORD_VALUES
          ? undefined
          : readRecord(raw, resource, scope);
      }
    }
  }
}
