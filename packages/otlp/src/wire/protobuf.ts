import { BinaryReader, WireType } from '@bufbuild/protobuf/wire';
import type { JsonObject } from '@rainlib/nexus-sdk/internal';
import { MAX_REQUEST_DEPTH, MAX_REQUEST_VALUES, OtlpError, tooDeep, tooMany } from '../limits.js';

type Scalar = 'string' | 'hex' | 'base64' | 'bool' | 'int64' | 'fixed32' | 'fixed64' | 'double';

interface Field {
  name: string;
  type: Scalar | MessageType;
  repeated: boolean;
}

/** The fields of opentelemetry/proto that are read, by number, under their OTLP/JSON names. */
type MessageType = Record<number, Field>;

const one = (name: string, type: Field['type']): Field => ({ name, type, repeated: false });
const many = (name: string, type: MessageType): Field => ({ name, type, repeated: true });

const ANY_VALUE: MessageType = {
  1: one('stringValue', 'string'),
  2: one('boolValue', 'bool'),
  3: one('intValue', 'int64'),
  4: one('doubleValue', 'double'),
  7: one('bytesValue', 'base64'),
};
const KEY_VALUE = { 1: one('key', 'string'), 2: one('value', ANY_VALUE) };
ANY_VALUE[5] = one('arrayValue', { 1: many('values', ANY_VALUE) });
ANY_VALUE[6] = one('kvlistValue', { 1: many('values', KEY_VALUE) });

const ATTRIBUTES = many('attributes', KEY_VALUE);
const RESOURCE = one('resource', { 1: ATTRIBUTES });
const SCOPE = one('scope', { 1: one('name', 'string') });

const SPAN = {
  1: one('traceId', 'hex'),
  2: one('spanId', 'hex'),
  4: one('parentSpanId', 'hex'),
  5: one('name', 'string'),
  7: one('startTimeUnixNano', 'fixed64'),
  8: one('endTimeUnixNano', 'fixed64'),
  9: ATTRIBUTES,
  10: one('droppedAttributesCount', 'int64'),
  11: many('events', { 2: one('name', 'string'), 3: ATTRIBUTES }),
  12: one('droppedEventsCount', 'int64'),
  15: one('status', { 2: one('message', 'string'), 3: one('code', 'int64') }),
  16: one('flags', 'fixed32'),
};

const LOG_RECORD = {
  1: one('timeUnixNano', 'fixed64'),
  5: one('body', ANY_VALUE),
  6: ATTRIBUTES,
  9: one('traceId', 'hex'),
  10: one('spanId', 'hex'),
  11: one('observedTimeUnixNano', 'fixed64'),
  12: one('eventName', 'string'),
};

export const REQUESTS = {
  traces: {
    1: many('resourceSpans', {
      1: RESOURCE,
      2: many('scopeSpans', { 1: SCOPE, 2: many('spans', SPAN) }),
    }),
  },
  logs: {
    1: many('resourceLogs', {
      1: RESOURCE,
      2: many('scopeLogs', { 1: SCOPE, 2: many('logRecords', LOG_RECORD) }),
    }),
  },
} satisfies Record<string, MessageType>;

export type Signal = keyof typeof REQUESTS;

const WIRE_TYPES: Record<string, WireType> = {
  bool: WireType.Varint,
  int64: WireType.Varint,
  fixed32: WireType.Bit32,
  fixed64: WireType.Bit64,
  double: WireType.Bit64,
};

function wireTypeOf({ type }: Field): WireType {
  return (typeof type === 'string' ? WIRE_TYPES[type] : undefined) ?? WireType.LengthDelimited;
}

/**
 * Decodes a message into the shape that OTLP/JSON gives it. Generated code would build every
 * message before anything could count them, so this counts as it reads.
 * @throws OtlpError
 */
export function decodeProtobuf(bytes: Buffer, root: MessageType): JsonObject {
  const reader = new BinaryReader(bytes);
  let values = 0;

  function readValue({ type }: Field, limit: number, depth: number): unknown {
    if (type === 'bool') return reader.bool();
    if (type === 'int64') return String(reader.int64());
    if (type === 'fixed32') return reader.fixed32();
    if (type === 'fixed64') return String(reader.fixed64());
    if (type === 'double') return reader.double();
    const length = reader.uint32();
    const start = reader.pos;
    const end = start + length;
    if (end > limit) throw new RangeError('a field runs past its message');
    if (typeof type === 'object') return readMessage(type, end, depth + 1);
    reader.pos = end;
    return bytes.toString(type === 'string' ? 'utf8' : type, start, end);
  }

  function readMessage(type: MessageType, end: number, depth: number): JsonObject {
    if (depth > MAX_REQUEST_DEPTH) throw tooDeep(MAX_REQUEST_DEPTH);
    if (++values > MAX_REQUEST_VALUES) throw tooMany(MAX_REQUEST_VALUES, 'values');
    const message: JsonObject = {};
    while (reader.pos < end) {
      const [number, wireType] = reader.tag();
      const field = type[number];
      if (!field) {
        reader.skip(wireType, number);
        continue;
      }
      if (wireType !== wireTypeOf(field)) throw new RangeError('a field has the wrong type');
      const value = readValue(field, end, depth);
      const list = message[field.name];
      if (!field.repeated) message[field.name] = value;
      else if (Array.isArray(list)) list.push(value);
      else message[field.name] = [value];
    }
    if (reader.pos > end) throw new RangeError('a field runs past its message');
    return message;
  }

  try {
    return readMessage(root, bytes.length, 0);
  } catch (error) {
    if (error instanceof OtlpError) throw error;
    throw new OtlpError('malformed', 'the request is not a valid OTLP protobuf message');
  }
}
