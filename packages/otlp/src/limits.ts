/** A request after decompression. It fits one key's share of the server's memory. */
export const MAX_REQUEST_BYTES = 16_777_216;
/** Spans or log records in a request. Exporters send 512 at a time, and the Collector 8,192. */
export const MAX_REQUEST_RECORDS = 20_000;
/** Two bytes on the wire can become an object, so size alone does not bound a request's memory. */
export const MAX_REQUEST_VALUES = 1_000_000;
/** Containers in a request. One level of a structured attribute takes four. */
export const MAX_REQUEST_DEPTH = 128;

/** Values in one span or log record. Each is copied several times while the span is read. */
export const MAX_RECORD_VALUES = 100_000;
/** JSON values in the string attributes of one span, which are parsed together. */
export const MAX_SPAN_VALUES = 100_000;
/** Leaves room, within an event's 64 levels, for the event's own fields around a value. */
export const MAX_CONTENT_DEPTH = 48;
/** What `weigh` may give for one span. Content is copied several times on its way to events. */
export const MAX_SPAN_WEIGHT = 8_388_608;
/** A span over its weight loses the strings that are longer than this, which are mostly media. */
export const MAX_KEPT_STRING_LENGTH = 262_144;
/** Messages and tool calls of one request or reply that become events. The request holds the rest. */
export const MAX_EVENTS_PER_TURN = 500;

/** A request that cannot be read. The message names the rule, and quotes no input. */
export class OtlpError extends Error {
  override readonly name = 'OtlpError';

  constructor(
    readonly code: 'malformed' | 'too_deep' | 'too_large',
    message: string,
  ) {
    super(message);
  }
}

export function tooMany(limit: number, what: string): OtlpError {
  const message = `the request holds more than ${limit} ${what}; lower the exporter's batch size`;
  return new OtlpError('too_large', message);
}

export function tooDeep(limit: number): OtlpError {
  return new OtlpError('too_deep', `the request nests more than ${limit} levels`);
}
