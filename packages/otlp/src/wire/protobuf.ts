import { BinaryReader, WireType } from '@bufbuild/protobuf/wire';
import type { JsonObject } from '@rainlib/nexus-sdk/internal';
import { MAX_REQUEST_DEPTH, MAX_REQUEST_VALUES, OtlpError, tooDeep, tooMany } from '../limits.js';
import type { Field, MessageType } from './schema.js';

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
