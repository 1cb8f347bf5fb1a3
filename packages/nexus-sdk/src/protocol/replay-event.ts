import { refuseEvent } from './errors.js';
import {
  hexRule,
  isIdentifier,
  isOutputDigest,
  isSequence,
  isSpanId,
  isTraceId,
  SEQUENCE_RULE,
  textRule,
} from './identifiers.js';
import { MAX_IDENTIFIER_BYTES } from './limits.js';
import { encodePayload, payloadTooLarge } from './payload.js';
import {
  CAPTURE_RULE,
  type ContentCapture,
  maxBodyBytes,
  REPLAY_ATTRIBUTE,
  type ReplayMetadata,
  type Span,
} from './span.js';
import { checkStrictJson, type StrictJsonError } from './strict-json.js';
import { isTimestamp, TIMESTAMP_RULE } from './timestamp.js';
import { fitsUtf8 } from './utf8.js';

export interface ReplayEvent extends ReplayMetadata {
  /** 16 lowercase hex digits, used by no other span of the operation. */
  spanId: string;
  /** 32 lowercase hex digits. */
  traceId: string;
  /** Kept as written. Reuse it when you retry. */
  occurredAt: string;
  /** DISABLED unless given. A payload needs FULL or REDACTED. */
  contentCapture?: ContentCapture | undefined;
  /** Plain JSON data. Leave it out for no body; `null` records JSON null. */
  payload?: unknown;
  /** `sha256:` and 64 hex digits. Never computed for you. */
  outputDigest?: string | undefined;
}

// Printable ASCII but for the quote and the backslash: valid, and its own JSON spelling.
const PLAIN_IDENTIFIER = /^[!#-[\]-~]+$/;

/** Checks an identifier, and gives it as a JSON string. */
export function quoteIdentifier(value: string, path: string): string {
  if (
    typeof value === 'string' &&
    value.length <= MAX_IDENTIFIER_BYTES &&
    PLAIN_IDENTIFIER.test(value)
  ) {
    return `"${value}"`;
  }
  if (!isIdentifier(value)) throw refuseEvent('identifier', path, textRule(MAX_IDENTIFIER_BYTES));
  return JSON.stringify(value);
}

function buildSpan<Body>(
  event: ReplayEvent,
  body: Body | undefined,
  encode: (body: Body, maxBytes: number) => string,
): Span {
  const { eventId, type, traceId, spanId, sequence, occurredAt, outputDigest } = event;
  const { contentCapture = 'DISABLED' } = event;
  const session = quoteIdentifier(event.sessionId, '/sessionId');
  const id = quoteIdentifier(eventId, '/eventId');
  const quotedType = quoteIdentifier(type, '/type');
  const schema = quoteIdentifier(event.schema, '/schema');
  if (!isTraceId(traceId)) throw refuseEvent('trace_id', '/traceId', hexRule(32));
  if (!isSpanId(spanId)) throw refuseEvent('span_id', '/spanId', hexRule(16));
  if (!isSequence(sequence)) throw refuseEvent('sequence', '/sequence', SEQUENCE_RULE);
  if (!isTimestamp(occurredAt)) throw refuseEvent('timestamp', '/occurredAt', TIMESTAMP_RULE);
  const maxBytes = maxBodyBytes(contentCapture);
  if (maxBytes === undefined) throw refuseEvent('capture', '/contentCapture', CAPTURE_RULE);
  if (outputDigest !== undefined && !isOutputDigest(outputDigest)) {
    throw refuseEvent('capture', '/outputDigest', 'must be "sha256:" and 64 lowercase hex digits');
  }
  if (body !== undefined && maxBytes === 0) {
    throw refuseEvent('capture', '/payload', 'needs contentCapture FULL or REDACTED');
  }

  const span: Span = {
    trace_id: traceId,
    span_id: spanId,
    span_key: `replay:${eventId}`,
    name: type,
    kind: 'CUSTOM',
    status: 'SUCCEEDED',
    sequence_no: 1,
    started_at: occurredAt,
    ended_at: occurredAt,
    attributes_json: `{"${REPLAY_ATTRIBUTE}":{"session_id":${session},"event_id":${id},"sequence":${sequence},"type":${quotedType},"schema":${schema}}}`,
    content_capture: contentCapture,
  };
  if (body !== undefined) span.output_preview = encode(body, maxBytes);
  if (outputDigest !== undefined) span.output_digest = outputDigest;
  return span;
}

/**
 * Checks an event and gives the span to send. The same event always gives the same bytes.
 * @throws NexusError `REPLAY_EVENT_INVALID`, with a `reason` and the `path` of the value.
 */
export function replayEventSpan(event: ReplayEvent): Span {
  return buildSpan(event, event.payload, encodePayload);
}

function keepText(text: string, maxBytes: number): string {
  if (!fitsUtf8(text, maxBytes)) throw payloadTooLarge(maxBytes);
  try {
    checkStrictJson(text);
  } catch (error) {
    const { fault, message } = error as StrictJsonError;
    throw refuseEvent(`payload_${fault}`, '/payload', message);
  }
  return text;
}

/** The builder for a body that is JSON text already, and must keep its spelling. */
export function replaySpanFromText(
  event: Omit<ReplayEvent, 'payload'>,
  bodyText: string | undefined,
): Span {
  return buildSpan(event, bodyText, keepText);
}
