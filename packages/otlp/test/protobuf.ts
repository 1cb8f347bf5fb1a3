import { BinaryWriter, WireType } from '@bufbuild/protobuf/wire';

/** A protobuf field that holds a message, bytes or a string. */
export function field(number: number, value: Uint8Array | string): Buffer {
  const writer = new BinaryWriter().tag(number, WireType.LengthDelimited);
  return Buffer.from(writer.bytes(Buffer.from(value)).finish());
}
