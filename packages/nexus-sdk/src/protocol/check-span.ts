import {
  hexRule,
  invalidRequest,
  isIdentifier,
  isSequence,
  isShortString,
  isSpanId,
  isTraceId,
  SEQUENCE_RULE,
  textRule,
} from './identifiers.js';
import { isJsonObject } from './json-object.js';
import { MAX_ATTRIBUTES_BYTES, MAX_IDENTIFIER_BYTES, MAX_SHORT_STRING_BYTES } from './limits.js';
import {
  CAPTURE_RULE,
  maxBodyBytes,
  REPLAY_ATTRIBUTE,
  type ReplayMetadata,
  type Span,
} from './span.js';
import { checkStrictJson } from './strict-json.js';
import { type Instant, isTimestamp, parseTimestamp, TIMESTAMP_RULE } from './timestamp.js';
import { fitsUtf8 } from './utf8.js';

const REPLAY_FIELDS = ['session_id', 'event_id', 'sequence', 'type', 'schema'];

/** Reads the reserved object from parsed attributes. An ordinary span has none. */
export function readReplayMetadata(
  attributes: Record<string, unknown>,
): ReplayMetadata | undefined {
  const fields = attributes[REPLAY_ATTRIBUTE];
  if (fields === undefined) return undefined;
  if (!isJsonObject(fields) || Object.keys(fields).some((name) => !REPLAY_FIELDS.includes(name))) {
    throw invalidRequest(
      REPLAY_ATTRIBUTE,
      `must be an object of exactly ${REPLAY_FIELDS.join(', ')}`,
    );
  }
  const identifier = (name: string): string => {
    const value = fields[name];
    if (isIdentifier(value)) return value;
    throw invalidRequest(`${REPLAY_ATTRIBUTE}.${name}`, textRule(MAX_IDENTIFIER_BYTES));
  };
  const { sequence } = fields;
  if (!isSequence(sequence)) throw invalidRequest(`${REPLAY_ATTRIBUTE}.sequence`, SEQUENCE_RULE);
  return {
    sessionId: identifier('session_id'),
    eventId: identifier('event_id'),
    sequence,
    type: identifier('type'),
    schema: identifier('schema'),
  };
}

export interface CheckedSpan {
  /** A copy in wire order, with defaults filled in and unset fields left out. */
  span: Span;
  replay: ReplayMetadata | undefined;
  startedAt: Instant;
  endedAt: Instant | undefined;
}

interface Field {
  test(value: unknown): boolean;
  rule: string;
  optional?: true;
  fallback?: string;
}

const STATUSES: unknown[] = ['RUNNING', 'SUCCEEDED', 'FAILED', 'CANCELLED'];
const isStatus = (value: unknown) => STATUSES.includes(value);
const isCapture = (value: unknown) => maxBodyBytes(value) !== undefined;
const SHORT: Field = { test: isShortString, rule: textRule(MAX_SHORT_STRING_BYTES) };
const TIME: Field = { test: isTimestamp, rule: TIMESTAMP_RULE };
const TEXT: Field = {
  test: (value) => typeof value === 'string' && value.isWellFormed(),
  rule: 'must be a string of valid Unicode',
};

const SPAN_FIELDS = new Map<string, Field>([
  ['trace_id', { test: isTraceId, rule: hexRule(32) }],
  ['span_id', { test: isSpanId, rule: hexRule(16) }],
  ['parent_span_id', { test: isSpanId, rule: hexRule(16), optional: true }],
  ['span_key', SHORT],
  ['name', SHORT],
  ['kind', SHORT],
  ['status', { test: isStatus, rule: 'must be RUNNING, SUCCEEDED, FAILED or CANCELLED' }],
  ['sequence_no', { test: isSequence, rule: SEQUENCE_RULE }],
  ['started_at', TIME],
  ['ended_at', { ...TIME, optional: true }],
  ['attributes_json', { ...TEXT, fallback: '{}' }],
  ['content_capture', { test: isCapture, rule: CAPTURE_RULE, fallback: 'DISABLED' }],
  ['output_preview', { ...TEXT, optional: true }],
  ['output_digest', { ...SHORT, optional: true }],
]);

function readFields(value: unknown): Span {
  if (!isJsonObject(value)) throw invalidRequest('span', 'must be an object');
  // It would be dropped in silence. Its name is not quoted, since it could be anything.
  if (Object.keys(value).some((name) => !SPAN_FIELDS.has(name))) {
    const known = [...SPAN_FIELDS.keys()].join(', ');
    throw invalidRequest('span', `has an unknown field; it takes ${known}`);
  }
  const span: Record<string, unknown> = {};
  for (const [name, { test, rule, optional, fallback }] of SPAN_FIELDS) {
    const given = value[name] ?? fallback;
    if (given === undefined && optional) continue;
    if (!test(given)) throw invalidRequest(name, rule);
    span[name] = given;
  }
  return span as unknown as Span;
}

function checkJsonField(name: string, text: string): void {
  try {
    checkStrictJson(text);
  } catch (error) {
    throw invalidRequest(name, (error as Error).message);
  }
}

function readAttributes(text: string): ReplayMetadata | undefined {
  if (!fitsUtf8(text, MAX_ATTRIBUTES_BYTES)) {
    throw invalidRequest('attributes_json', `is over ${MAX_ATTRIBUTES_BYTES} bytes`);
  }
  checkJsonField('attributes_json', text);
  const attributes: unknown = JSON.parse(text);
  if (!isJsonObject(attributes)) throw invalidRequest('attributes_json', 'must hold an object');
  for (const name in attributes) {
    if (name !== REPLAY_ATTRIBUTE && name.toLowerCase() === REPLAY_ATTRIBUTE) {
      throw invalidRequest('attributes_json', `must spell ${REPLAY_ATTRIBUTE} in lowercase`);
    }
  }
  return readReplayMetadata(attributes);
}

function checkBodySize({ output_preview: body, content_capture: capture }: Span): void {
  if (body === undefined) return;
  const maxBytes = maxBodyBytes(capture);
  if (!maxBytes) throw invalidRequest('output_preview', 'needs content_capture FULL or REDACTED');
  if (!fitsUtf8(body, maxBytes)) {
    throw invalidRequest('output_preview', `is over the ${maxBytes} bytes that ${capture} allows`);
  }
}

function checkImmutable(span: Span, duration: number | undefined): void {
  if (span.sequence_no !== 1) throw invalidRequest('sequence_no', 'must be 1 in a replay event');
  if (duration !== 0) throw invalidRequest('ended_at', 'must equal started_at in a replay event');
  if (span.status !== 'SUCCEEDED') {
    throw invalidRequest('status', 'must be SUCCEEDED in a replay event');
  }
  if (span.parent_span_id) throw invalidRequest('parent_span_id', 'is not for a replay event');
  if (span.output_preview !== undefined) checkJsonField('output_preview', span.output_preview);
}

/**
 * Applies every span rule of the protocol to parsed JSON from an untrusted peer.
 * @throws NexusError `REQUEST_INVALID`, naming the field and the rule.
 */
export function checkSpan(value: unknown): CheckedSpan {
  const span = readFields(value);
  const replay = readAttributes(span.attributes_json);
  checkBodySize(span);
  const startedAt = parseTimestamp(span.started_at) as Instant;
  const endedAt = span.ended_at === span.started_at ? startedAt : parseTimestamp(span.ended_at);
  // Only its sign is meaningful.
  const duration =
    endedAt && (endedAt.seconds - startedAt.seconds || endedAt.nanos - startedAt.nanos);
  if (replay) checkImmutable(span, duration);
  else if (duration && duration < 0) throw invalidRequest('ended_at', 'is before started_at');
  return { span, replay, startedAt, endedAt };
}
