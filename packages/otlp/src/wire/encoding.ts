import { BinaryWriter, WireType } from '@bufbuild/protobuf/wire';
import { MAX_REQUEST_DEPTH, MAX_REQUEST_VALUES } from '../limits.js';
import { parseBoundedJson } from './json.js';
import { decodeProtobuf, REQUESTS, type Signal } from './protobuf.js';

/** What `partial_success` says. With nothing rejected, the message is a warning. */
export interface PartialSuccess {
  rejected: number;
  message: string;
}

/** One of OTLP's two encodings. A request is answered in the one that it came in. */
interface Encoding {
  contentType: string;
  /** Gives the request in the shape of OTLP/JSON. @throws OtlpError */
  decode(bytes: Buffer, signal: Signal): unknown;
  success(signal: Signal, partial: PartialSuccess | undefined): Uint8Array<ArrayBuffer>;
  /** A `google.rpc.Status`. */
  failure(code: number, message: string): Uint8Array<ArrayBuffer>;
}

const REJECTED_FIELDS = { traces: 'rejectedSpans', logs: 'rejectedLogRecords' };

/** `Status` and both kinds of partial success are a number and then a message. */
function numberAndText(number: number, text: string): Uint8Array<ArrayBuffer> {
  const writer = new BinaryWriter().tag(1, WireType.Varint).uint32(number);
  return writer.tag(2, WireType.LengthDelimited).string(text).finish();
}

export const PROTOBUF: Encoding = {
  contentType: 'application/x-protobuf',
  decode: (bytes, signal) => decodeProtobuf(bytes, REQUESTS[signal]),
  success(_, partial) {
    if (!partial) return new Uint8Array();
    const inner = numberAndText(partial.rejected, partial.message);
    return new BinaryWriter().tag(1, WireType.LengthDelimited).bytes(inner).finish();
  },
  failure: numberAndText,
};

export const OTLP_JSON: Encoding = {
  contentType: 'application/json',
  decode(bytes) {
    const allowance = { limit: MAX_REQUEST_VALUES, used: 0 };
    return parseBoundedJson(bytes.toString() || '{}', allowance, MAX_REQUEST_DEPTH);
  },
  success(signal, partial) {
    const partialSuccess = partial && {
      [REJECTED_FIELDS[signal]]: String(partial.rejected),
      errorMessage: partial.message,
    };
    return Buffer.from(JSON.stringify({ partialSuccess }));
  },
  failure: (code, message) => Buffer.from(JSON.stringify({ code, message })),
};

/** The encoding that a `Content-Type` names, if it names one. */
export function encodingOf(contentType = ''): Encoding | undefined {
  const mediaType = contentType.split(';')[0]?.trim().toLowerCase();
  return [PROTOBUF, OTLP_JSON].find((encoding) => encoding.contentType === mediaType);
}
