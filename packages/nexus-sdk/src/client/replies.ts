// Reads the server's replies. Only the fields that we know are copied, into camelCase, and a field
// of the wrong type refuses the reply.

import { isCount } from '../protocol/ai-events.js';
import { NexusError } from '../protocol/errors.js';
import { isJsonObject, type JsonObject } from '../protocol/json-object.js';
import { REPLAY_ATTRIBUTE, type ReplayMetadata, type Span } from '../protocol/span.js';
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

/** Gives a value of a reply, or undefined to leave it out. `name` is for the error. */
export type Read<Value> = (wire: unknown, name?: string) => Value;

function wrong(name = 'object'): never {
  throw new NexusError('RESPONSE_INVALID', `the reply has a missing or wrong ${name}`);
}

export function wireName(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

/** The same reader, for a value that may be absent or null. */
function or<Value>(read: Read<Value>, absent: unknown): Read<Value> {
  return (wire, name) => read(wire ?? absent, name);
}

function optional<Value>(read: Read<Value>): Read<Value | undefined> {
  return (wire, name) => (wire == null ? undefined : read(wire, name));
}

function object<Row>(shape: { [Name in keyof Row]: Read<Row[Name]> }): Read<Row> {
  const fields = Object.entries<Read<unknown>>(shape).map(
    ([name, read]) => [name, wireName(name), read] as const,
  );
  return (wire, objectName) => {
    if (!isJsonObject(wire)) return wrong(objectName);
    const row: JsonObject = {};
    for (const [name, onWire, read] of fields) {
      const value = read(wire[onWire], onWire);
      if (value !== undefined) row[name] = value;
    }
    return row as Row;
  };
}

function list<Item>(read: Read<Item>): Read<Item[]> {
  return (wire, name) => (Array.isArray(wire) ? wire.map((item) => read(item, name)) : wrong(name));
}

/** An object whose own names are the user's, such as labels, and so are kept as they are. */
function named<Value>(read: Read<Value>): Read<Record<string, Value>> {
  return (given, name) => {
    const wire = given ?? {};
    if (!isJsonObject(wire)) return wrong(name);
    return Object.fromEntries(Object.entries(wire).map(([key, each]) => [key, read(each, name)]));
  };
}

const text: Read<string> = (wire, name) => (typeof wire === 'string' ? wire : wrong(name));
const count: Read<number> = (wire, name) => (isCount(wire) ? wire : wrong(name));
const decimal: Read<number> = (wire, name) => (typeof wire === 'number' ? wire : wrong(name));
const flag = or((wire, name) => (typeof wire === 'boolean' ? wire : wrong(name)), false);
const textOrEmpty = or(text, '');
const countOrZero = or(count, 0);
const optionalText: Read<string | undefined> = (wire, name) => textOrEmpty(wire, name) || undefined;
const optionalCount = optional(count);

const readReplay = object<ReplayMetadata>({
  sessionId: text,
  eventId: text,
  sequence: count,
  type: text,
  schema: text,
});

// No server checks this attribute, so one writer's mistake must not hide a whole page.
const textIfFit = (wire: unknown) => (typeof wire === 'string' && wire !== '' ? wire : undefined);
const countIfFit = (wire: unknown) => (isCount(wire) ? wire : undefined);
const readAi = object<AiMetadata>({
  agent: textIfFit,
  parentCall: textIfFit,
  run: textIfFit,
  parent: textIfFit,
  call: textIfFit,
  tool: textIfFit,
  answers: textIfFit,
  outcome: textIfFit,
  source: textIfFit,
  retries: textIfFit,
  path: textIfFit,
  status: countIfFit,
  provider: textIfFit,
  model: textIfFit,
  durationMs: countIfFit,
  firstTokenMs: countIfFit,
  finish: textIfFit,
  inputTokens: countIfFit,
  cachedTokens: countIfFit,
  cacheWriteTokens: countIfFit,
  outputTokens: countIfFit,
  reasoningTokens: countIfFit,
});

const readSpanFields = object<MeteringSpanReply>({
  id: textOrEmpty,
  operationId: text,
  customerAccountId: textOrEmpty,
  traceId: text,
  spanId: text,
  parentSpanId: optionalText,
  spanKey: textOrEmpty,
  name: textOrEmpty,
  kind: textOrEmpty,
  status: textOrEmpty as Read<Span['status']>,
  sequenceNo: countOrZero,
  startedAt: textOrEmpty,
  endedAt: optionalText,
  attributesJson: textOrEmpty,
  contentCapture: textOrEmpty as Read<Span['content_capture']>,
  contentAvailable: flag,
  outputDigest: optionalText,
  receivedAt: textOrEmpty,
});

export function readSpan(wire: unknown): MeteringSpanReply {
  const span = readSpanFields(wire);
  const attributes: unknown = JSON.parse(span.attributesJson || '{}');
  if (!isJsonObject(attributes)) return wrong('attributes_json');
  const { [REPLAY_ATTRIBUTE]: replay, 'nexus.ai': ai } = attributes;
  if (replay != null) span.replay = readReplay(replay);
  if (isJsonObject(ai)) span.ai = readAi(ai);
  return span;
}

export function readSessionEvent(wire: unknown): SessionEvent {
  const span = readSpan(wire);
  return span.replay ? (span as SessionEvent) : wrong('attributes_json');
}

const readBody = object({ outputPreview: optionalText, contentUnavailable: optionalText });

export function readSessionContent(wire: unknown): SessionContent {
  const { outputPreview: text, ...reason } = readBody(wire);
  return { ...readSessionEvent(wire), ...reason, ...(text && { text }) };
}

export const readOperation = object<Operation>({
  operationId: text,
  customerAccountId: textOrEmpty,
  reporter: textOrEmpty,
  operationKey: textOrEmpty,
  operationType: textOrEmpty,
  entryPoint: textOrEmpty,
  status: textOrEmpty,
  statusReported: flag,
  delegates: or(list(text), []),
  createdAt: textOrEmpty,
  updatedAt: textOrEmpty,
});

export const readTrace = object<TraceSummary>({
  traceId: text,
  operationId: text,
  customerAccountId: textOrEmpty,
  name: textOrEmpty,
  status: textOrEmpty,
  operationStatus: textOrEmpty,
  operationStatusReported: flag,
  operationType: textOrEmpty,
  entryPoint: textOrEmpty,
  spanCount: countOrZero,
  failedCount: countOrZero,
  sessionId: optionalText,
  startedAt: textOrEmpty,
  endedAt: optionalText,
});

export const readSession = object<SessionSummary>({
  sessionId: text,
  customerAccountId: textOrEmpty,
  eventCount: countOrZero,
  failedCount: countOrZero,
  firstOccurredAt: textOrEmpty,
  lastOccurredAt: textOrEmpty,
  modelCalls: optionalCount,
  inputTokens: optionalCount,
  outputTokens: optionalCount,
  costUsd: optional(decimal),
  unpricedCalls: optionalCount,
  labels: named(text),
  scores: named(decimal),
  slowestCall: optional(
    object({ durationMs: countOrZero, model: optionalText, eventId: text, operationId: text }),
  ),
});

const readStatsRow = object<StatsRow>({
  key: optionalText,
  sessions: count,
  unrecordedSessions: countOrZero,
  calls: optionalCount,
  failures: optionalCount,
  retried: optionalCount,
  unknown: optionalCount,
  inputTokens: optionalCount,
  cachedTokens: optionalCount,
  outputTokens: optionalCount,
  costUsd: optional(decimal),
  unpricedCalls: optionalCount,
  p50Ms: optionalCount,
  p95Ms: optionalCount,
  filter: named(text),
  scores: named(object({ count: countOrZero, mean: decimal })),
});

export const readStats = object<Stats>({
  rowCount: countOrZero,
  labelNames: or(list(text), []),
  timeZone: textOrEmpty,
  data: list(readStatsRow),
  total: readStatsRow,
});

const CURSORS = { nextCursor: textOrEmpty, resumeCursor: optionalText };

export function pageOf<Row>(readRow: Read<Row>): Read<Page<Row>> {
  // It needs `data`, since some other service's `{}` must not read as an empty session.
  return object<Page<Row>>({ ...CURSORS, data: list(readRow) });
}

const readHit = object<SearchHit>({
  sessionId: text,
  customerAccountId: textOrEmpty,
  eventId: text,
  operationId: text,
  spanId: text,
  type: textOrEmpty,
  role: optionalText,
  tool: optionalText,
  occurredAt: textOrEmpty,
  sessionFailed: flag,
  snippet: textOrEmpty,
});

const readNotSearched = object({
  notCaptured: countOrZero,
  discarded: countOrZero,
  expired: countOrZero,
  erased: countOrZero,
});

export const readSearchPage = object<SearchPage>({
  ...CURSORS,
  scanned: countOrZero,
  scannedTo: optionalText,
  systemPromptsLeftOut: flag,
  data: list(readHit),
  notSearched: or(readNotSearched, {}),
});

const readRemaining = object({
  sessionId: text,
  customerAccountId: textOrEmpty,
  events: countOrZero,
});

export const readErasure = object<Erasure>({
  // Some other service's `{}` must not read as an erasure that was done.
  sessions: count,
  events: countOrZero,
  bodies: countOrZero,
  held: or(list(object({ sessionId: text })), []),
  heldCount: countOrZero,
  remaining: or(list(readRemaining), []),
  remainingCount: countOrZero,
});

const readContentFields = object({
  spanId: text,
  contentCapture: textOrEmpty as Read<Span['content_capture']>,
  outputPreview: text,
});

export function readContent(wire: unknown, spanId: string): SpanContent {
  const { outputPreview, ...content } = readContentFields(wire);
  if (content.spanId !== spanId) return wrong('span_id');
  return { ...content, text: outputPreview, json: () => JSON.parse(outputPreview) };
}

const readReportFields = object<ReportResult>({ span: readSpan, duplicate: flag });

/** A reply counts as an acknowledgement only if it is about the span that was sent. */
export function readReport(wire: unknown, operationId: string, sent: Span): ReportResult {
  const report = readReportFields(wire);
  const { span } = report;
  const isAboutIt =
    span.operationId === operationId &&
    span.traceId === sent.trace_id &&
    span.spanId === sent.span_id;
  return isAboutIt ? report : wrong('operation_id, trace_id or span_id');
}
