import { NexusError } from '../protocol/errors.js';
import { isJsonObject } from '../protocol/json-object.js';
import { readReplayMetadata } from '../protocol/replay-metadata.js';
import type { Span } from '../protocol/span.js';
import { parseStrictJson } from '../protocol/strict-json.js';
import type {
  MeteringSpanReply,
  Operation,
  Page,
  ReportResult,
  SessionEvent,
  SessionSummary,
  SpanContent,
  TraceSummary,
} from './types.js';

function wrong(what: string): NexusError {
  return new NexusError('RESPONSE_INVALID', `the reply has a missing or wrong ${what}`);
}

/** Each field's value when it is absent, which also gives its type. */
type Shape<Row> = { [Name in keyof Row]?: string | number | boolean | never[] | symbol };
/** A string that a row cannot do without. */
const REQUIRED = Symbol.for('required');
/** A string that stays absent if it is. */
const OPTIONAL = Symbol.for('optional');

/** Copies the fields that we know into camelCase, checking their types. */
function project<Row>(wire: unknown, shape: Shape<Row>): Row {
  if (!isJsonObject(wire)) throw wrong('object');
  const row: Record<string, unknown> = {};
  for (const [name, zero] of Object.entries(shape)) {
    const wireName = name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
    const value = wire[wireName] ?? zero;
    if (zero === OPTIONAL && (value === zero || value === '')) continue;
    const type = typeof zero === 'symbol' ? 'string' : typeof zero;
    if (typeof value !== type || Array.isArray(value) !== Array.isArray(zero)) {
      throw wrong(wireName);
    }
    row[name] = value;
  }
  return row as Row;
}

export function readSpan(wire: unknown): MeteringSpanReply {
  const span = project<MeteringSpanReply>(wire, {
    id: '',
    operationId: REQUIRED,
    customerAccountId: '',
    traceId: REQUIRED,
    spanId: REQUIRED,
    parentSpanId: OPTIONAL,
    spanKey: '',
    name: '',
    kind: '',
    status: '',
    sequenceNo: 0,
    startedAt: '',
    endedAt: OPTIONAL,
    attributesJson: '',
    contentCapture: '',
    contentAvailable: false,
    outputDigest: OPTIONAL,
    receivedAt: '',
  });
  const replay = readReplayMetadata(JSON.parse(span.attributesJson || '{}'));
  if (replay) span.replay = replay;
  return span;
}

export function readSessionEvent(wire: unknown): SessionEvent {
  const span = readSpan(wire);
  if (!span.replay) throw wrong('attributes_json');
  return span as SessionEvent;
}

export function readOperation(wire: unknown): Operation {
  return project<Operation>(wire, {
    operationId: REQUIRED,
    customerAccountId: '',
    reporter: '',
    operationKey: '',
    operationType: '',
    entryPoint: '',
    status: '',
    delegates: [],
    createdAt: '',
    updatedAt: '',
  });
}

export function readTrace(wire: unknown): TraceSummary {
  return project<TraceSummary>(wire, {
    traceId: REQUIRED,
    operationId: REQUIRED,
    customerAccountId: '',
    name: '',
    status: '',
    operationStatus: '',
    operationType: '',
    entryPoint: '',
    spanCount: 0,
    startedAt: '',
    endedAt: OPTIONAL,
  });
}

export function readSession(wire: unknown): SessionSummary {
  return project<SessionSummary>(wire, {
    sessionId: REQUIRED,
    customerAccountId: '',
    eventCount: 0,
    failedCount: 0,
    firstOccurredAt: '',
    lastOccurredAt: '',
  });
}

export function readPage<Row>(text: string, readRow: (wire: unknown) => Row): Page<Row> {
  const wire = JSON.parse(text);
  // Some other service's `{}` must not read as an empty session.
  if (!Array.isArray(wire?.data)) throw wrong('data');
  return {
    data: wire.data.map(readRow),
    ...project<{ nextCursor: string }>(wire, { nextCursor: '' }),
  };
}

export function readContent(text: string, spanId: string): SpanContent {
  const { outputPreview, ...content } = project<
    Pick<SpanContent, 'spanId' | 'contentCapture'> & { outputPreview: string }
  >(JSON.parse(text), { spanId: REQUIRED, contentCapture: '', outputPreview: REQUIRED });
  if (content.spanId !== spanId) throw wrong('span_id');
  return { ...content, text: outputPreview, json: () => JSON.parse(outputPreview) };
}

/** A reply counts as an acknowledgement only if it is about the span that was sent. */
export function readReport(text: string, operationId: string, sent: Span): ReportResult {
  const wire = parseStrictJson(text);
  const { duplicate } = project<ReportResult>(wire, { duplicate: false });
  const span = readSpan((wire as { span: unknown }).span);
  if (
    span.operationId !== operationId ||
    span.traceId !== sent.trace_id ||
    span.spanId !== sent.span_id
  ) {
    throw wrong('operation_id, trace_id or span_id');
  }
  return { span, duplicate };
}
