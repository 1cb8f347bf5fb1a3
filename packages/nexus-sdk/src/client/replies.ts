import { NexusError } from '../protocol/errors.js';
import { isJsonObject, type JsonObject } from '../protocol/json-object.js';
import { REPLAY_ATTRIBUTE, type ReplayMetadata, type Span } from '../protocol/span.js';
import { parseStrictJson } from '../protocol/strict-json.js';
import type {
  AiMetadata,
  Erasure,
  MeteringSpanReply,
  Operation,
  Page,
  ReportResult,
  SearchHit,
  SearchPage,
  SessionContent,
  SessionEvent,
  SessionSummary,
  SpanContent,
  Stats,
  StatsRow,
  TraceSummary,
} from './types.js';

/** A string that a row cannot do without. */
export const REQUIRED = Symbol.for('required');
/** A number that a row cannot do without. */
export const REQUIRED_NUMBER = Number.NaN;
/** Marks a number that need not be a count, and stays absent if it is. */
export const DECIMAL = (): number => 0;

/**
 * Each field's value when it is absent, which also gives its type. `String`, `Number` or `Boolean`
 * marks a field of that type which stays absent if it is.
 */
export type Shape<Row> = {
  [Name in keyof Row]?: string | number | boolean | never[] | symbol | (() => unknown);
};

export function wrong(what: string): NexusError {
  return new NexusError('RESPONSE_INVALID', `the reply has a missing or wrong ${what}`);
}

/** Our own field names, which are few. Spelling them anew for each row would slow an export. */
const wireNames: Record<string, string> = {};

export function wireName(name: string): string {
  wireNames[name] ??= name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  return wireNames[name];
}

/**
 * Copies the fields that we know into camelCase, checking their types. A `lenient` reading leaves
 * out a field of the wrong type, where any other refuses the reply.
 */
export function project<Row>(wire: unknown, shape: Shape<NoInfer<Row>>, lenient = false): Row {
  if (!isJsonObject(wire)) throw wrong('object');
  const row: Record<string, unknown> = {};
  for (const name of Object.keys(shape)) {
    const absent = shape[name as keyof Row];
    const value = wire[wireName(name)] ?? absent;
    const optional = typeof absent === 'function';
    const like = optional ? absent() : absent === REQUIRED ? '' : absent;
    if (optional && (value === absent || (value === '' && like === ''))) continue;
    const fits =
      typeof value === 'number'
        ? typeof like === 'number' &&
          (absent === DECIMAL || (Number.isSafeInteger(value) && value >= 0))
        : typeof value === typeof like && Array.isArray(value) === Array.isArray(like);
    if (fits) row[name] = value;
    else if (!lenient) throw wrong(wireName(name));
  }
  return row as Row;
}

/** Reads a member whose own names are the user's, such as labels, and so are kept as they are. */
export function projectNamed<Value>(
  wire: unknown,
  name: string,
  read: 'string' | 'number' | ((wire: unknown) => Value),
): Record<string, Value> {
  const named = (wire as JsonObject)[name] ?? {};
  if (!isJsonObject(named)) throw wrong(name);
  const entries = Object.entries(named).map(([key, value]) => {
    if (typeof read === 'function') return [key, read(value)];
    if (typeof value === read) return [key, value];
    throw wrong(name);
  });
  return Object.fromEntries(entries);
}

const REPLAY_FIELDS: Shape<ReplayMetadata> = {
  sessionId: REQUIRED,
  eventId: REQUIRED,
  sequence: REQUIRED_NUMBER,
  type: REQUIRED,
  schema: REQUIRED,
};

const AI_FIELDS: Shape<AiMetadata> = {
  agent: String,
  parentCall: String,
  run: String,
  parent: String,
  call: String,
  tool: String,
  answers: String,
  outcome: String,
  source: String,
  retries: String,
  path: String,
  status: Number,
  provider: String,
  model: String,
  durationMs: Number,
  firstTokenMs: Number,
  finish: String,
  inputTokens: Number,
  cachedTokens: Number,
  cacheWriteTokens: Number,
  outputTokens: Number,
  reasoningTokens: Number,
};

export function readSpan(wire: unknown): MeteringSpanReply {
  const span = project<MeteringSpanReply>(wire, {
    id: '',
    operationId: REQUIRED,
    customerAccountId: '',
    traceId: REQUIRED,
    spanId: REQUIRED,
    parentSpanId: String,
    spanKey: '',
    name: '',
    kind: '',
    status: '',
    sequenceNo: 0,
    startedAt: '',
    endedAt: String,
    attributesJson: '',
    contentCapture: '',
    contentAvailable: false,
    outputDigest: String,
    receivedAt: '',
  });
  const attributes: unknown = JSON.parse(span.attributesJson || '{}');
  if (!isJsonObject(attributes)) throw wrong('attributes_json');
  const { [REPLAY_ATTRIBUTE]: replay, 'nexus.ai': ai } = attributes;
  if (replay != null) span.replay = project(replay, REPLAY_FIELDS);
  // No server checks this attribute, so one writer's mistake must not hide a whole page.
  if (isJsonObject(ai)) span.ai = project(ai, AI_FIELDS, true);
  return span;
}

export function readSessionEvent(wire: unknown): SessionEvent {
  const span = readSpan(wire);
  if (!span.replay) throw wrong('attributes_json');
  return span as SessionEvent;
}

export function readSessionContent(wire: unknown): SessionContent {
  const { outputPreview: text, ...reason } = project<{
    outputPreview?: string;
    contentUnavailable?: string;
  }>(wire, {
    outputPreview: String,
    contentUnavailable: String,
  });
  return { ...readSessionEvent(wire), ...reason, ...(text && { text }) };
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
    statusReported: false,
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
    operationStatusReported: false,
    operationType: '',
    entryPoint: '',
    spanCount: 0,
    failedCount: 0,
    sessionId: String,
    startedAt: '',
    endedAt: String,
  });
}

export function readSession(wire: unknown): SessionSummary {
  const session = project<SessionSummary>(wire, {
    sessionId: REQUIRED,
    customerAccountId: '',
    eventCount: 0,
    failedCount: 0,
    firstOccurredAt: '',
    lastOccurredAt: '',
    modelCalls: Number,
    inputTokens: Number,
    outputTokens: Number,
    costUsd: DECIMAL,
    unpricedCalls: Number,
  });
  session.labels = projectNamed(wire, 'labels', 'string');
  session.scores = projectNamed(wire, 'scores', 'number');
  const { slowest_call: call } = wire as JsonObject;
  const shape = { durationMs: 0, model: String, eventId: REQUIRED, operationId: REQUIRED };
  return call == null ? session : { ...session, slowestCall: project(call, shape) };
}

function readStatsRow(wire: unknown): StatsRow {
  const row = project<StatsRow>(wire, {
    key: String,
    sessions: REQUIRED_NUMBER,
    unrecordedSessions: 0,
    calls: Number,
    failures: Number,
    retried: Number,
    unknown: Number,
    inputTokens: Number,
    cachedTokens: Number,
    outputTokens: Number,
    costUsd: DECIMAL,
    unpricedCalls: Number,
    p50Ms: Number,
    p95Ms: Number,
  });
  row.filter = projectNamed(wire, 'filter', 'string');
  row.scores = projectNamed(wire, 'scores', (given) => {
    const score = project<StatsRow['scores'][string]>(given, { count: 0, mean: DECIMAL });
    if (score.mean === undefined) throw wrong('mean');
    return score;
  });
  return row;
}

export function readStats(text: string): Stats {
  const wire = JSON.parse(text);
  const stats = project<Stats>(wire, { rowCount: 0, labelNames: [], timeZone: '' });
  if (!Array.isArray(wire.data)) throw wrong('data');
  return { ...stats, data: wire.data.map(readStatsRow), total: readStatsRow(wire.total) };
}

export function readPage<Row, Whole extends Page<Row> = Page<Row>>(
  wire: unknown,
  readRow: (wire: unknown) => Row,
  more?: Shape<Whole>,
): Whole {
  // Some other service's `{}` must not read as an empty session.
  if (!isJsonObject(wire) || !Array.isArray(wire.data)) throw wrong('data');
  const shape = { nextCursor: '', resumeCursor: String, ...more } as Shape<Whole>;
  return { ...project(wire, shape), data: wire.data.map(readRow) };
}

export function readSearchPage(text: string): SearchPage {
  const readHit = (wire: unknown) =>
    project<SearchHit>(wire, {
      sessionId: REQUIRED,
      customerAccountId: '',
      eventId: REQUIRED,
      operationId: REQUIRED,
      spanId: REQUIRED,
      type: '',
      role: String,
      tool: String,
      occurredAt: '',
      sessionFailed: false,
      snippet: '',
    });
  const wire = JSON.parse(text);
  const more = { scanned: 0, scannedTo: String, systemPromptsLeftOut: false };
  const page = readPage<SearchHit, SearchPage>(wire, readHit, more);
  const reasons = { notCaptured: 0, discarded: 0, expired: 0, erased: 0 };
  return { ...page, notSearched: project(wire.not_searched ?? {}, reasons) };
}

export function readErasure(text: string): Erasure {
  const erasure = project<Erasure>(JSON.parse(text), {
    // Some other service's `{}` must not read as an erasure that was done.
    sessions: REQUIRED_NUMBER,
    events: 0,
    bodies: 0,
    held: [],
    heldCount: 0,
    remaining: [],
    remainingCount: 0,
  });
  erasure.held = erasure.held.map((row) => project(row, { sessionId: REQUIRED }));
  erasure.remaining = erasure.remaining.map((row) =>
    project(row, { sessionId: REQUIRED, customerAccountId: '', events: 0 }),
  );
  return erasure;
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
