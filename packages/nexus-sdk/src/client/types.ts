import type { JsonValue } from '../protocol/payload.js';
import type { ContentCapture, ReplayMetadata, SpanStatus } from '../protocol/span.js';
import type { Query } from '../transport/http.js';
import type { TransportOptions } from '../transport/settings.js';

export interface NexusClientOptions extends TransportOptions {
  /** Falls back to `NEXUS_BASE_URL`. A path prefix is kept. */
  baseUrl?: string | undefined;
  /** Falls back to `NEXUS_API_KEY`. */
  apiKey?: string | undefined;
  /** Falls back to `NEXUS_ENVIRONMENT`. The server refuses a key of any other environment. */
  environment?: string | undefined;
  /** Whoever can open the page can read the key, so use one that may only view. */
  dangerouslyAllowBrowser?: boolean | undefined;
}

export interface CallOptions {
  signal?: AbortSignal | undefined;
  /** On a write, the customer that a new operation is bound to. On a read, a filter. */
  customerAccountId?: string | number | undefined;
}

export interface RequestOptions {
  query?: Query | undefined;
  /** Sent as JSON. */
  body?: unknown;
  headers?: Record<string, string> | undefined;
  signal?: AbortSignal | undefined;
}

export interface Page<Row> {
  data: Row[];
  /** Empty on the last page. */
  nextCursor: string;
  /** Of a session's events in arrival order: the cursor that gives whatever arrives next. */
  resumeCursor?: string;
}

/** A search reads a bounded amount for each page, so a page can be empty and not be the last. */
export interface SearchPage extends Page<SearchHit> {
  /** How many bodies were read for this page. */
  scanned: number;
  /** The arrival time that the search has got back to. Absent on the last page. */
  scannedTo?: string;
  /** This page passed a system prompt that holds the text, which `role: 'system'` would give. */
  systemPromptsLeftOut: boolean;
  /** Events that have no body to search, by the reason. Add them up over the pages. */
  notSearched: { notCaptured: number; discarded: number; expired: number; erased: number };
}

/** An event whose body holds the text. */
export interface SearchHit {
  sessionId: string;
  customerAccountId: string;
  eventId: string;
  operationId: string;
  spanId: string;
  type: string;
  /** `user`, `assistant`, `system` or `tool`. Absent for an event of your own. */
  role?: string;
  tool?: string;
  occurredAt: string;
  sessionFailed: boolean;
  /** The match, with some of the text around it. */
  snippet: string;
}

/** The `nexus.ai` attribute: the agent and the model call that an event belongs to. */
export interface AiMetadata {
  agent?: string;
  /** The model's ID for the tool call that started the agent. */
  parentCall?: string;
  /** The same on every event of one run of the agent. */
  run?: string;
  /** The span ID of the `tool.called` that started the agent. */
  parent?: string;
  /** The same on every event of one model call. */
  call?: string;
  tool?: string;
  /** The span ID of the `tool.called` that this outcome belongs to. */
  answers?: string;
  /** `unknown` if nobody saw how the tool ended. */
  outcome?: string;
  /** `history` if it was found among a request's earlier messages. */
  source?: string;
  /** The span ID of the `model.failed` whose request this one repeats. */
  retries?: string;
  /** Of a call of which no conversation is made: the path of its URL, and its HTTP status. */
  path?: string;
  status?: number;
  provider?: string;
  model?: string;
  durationMs?: number;
  firstTokenMs?: number;
  /** `stop`, `tool_calls`, `length`, `filtered`, `abandoned` or `other`. */
  finish?: string;
  /** Includes `cachedTokens` and `cacheWriteTokens`. */
  inputTokens?: number;
  cachedTokens?: number;
  cacheWriteTokens?: number;
  /** Includes `reasoningTokens`. */
  outputTokens?: number;
  reasoningTokens?: number;
}

/** A stored span, without its body. */
export interface MeteringSpanReply {
  id: string;
  operationId: string;
  /** Empty when the operation has no customer. */
  customerAccountId: string;
  traceId: string;
  spanId: string;
  parentSpanId?: string;
  spanKey: string;
  name: string;
  kind: string;
  status: SpanStatus;
  sequenceNo: number;
  startedAt: string;
  endedAt?: string;
  attributesJson: string;
  /** As stored, which the server's policy may have made stricter than what was reported. */
  contentCapture: ContentCapture;
  contentAvailable: boolean;
  outputDigest?: string;
  receivedAt: string;
  /** Present if the span is a replay event. */
  replay?: ReplayMetadata;
  /** Present if the span has the attribute. A member of the wrong type is left out. */
  ai?: AiMetadata;
}

export interface SessionEvent extends MeteringSpanReply {
  replay: ReplayMetadata;
}

/** An event with its body, or with the reason that it has none. */
export interface SessionContent extends SessionEvent {
  /** The body, exactly as it was reported. */
  text?: string;
  /** `not_captured`, `discarded`, `expired` or `erased`. */
  contentUnavailable?: string;
}

export interface ReportResult {
  span: MeteringSpanReply;
  duplicate: boolean;
}

export interface SpanContent {
  spanId: string;
  contentCapture: ContentCapture;
  /** The body, exactly as it was reported. */
  text: string;
  /** Parses `text`. Numbers become doubles, so read `text` where their spelling matters. */
  json(): JsonValue;
}

export interface OperationFields {
  operationKey?: string | undefined;
  operationType?: string | undefined;
  entryPoint?: string | undefined;
  status?: string | undefined;
  /** Other reporters that may write to the operation. */
  delegates?: readonly string[] | undefined;
}

export interface Operation {
  operationId: string;
  customerAccountId: string;
  reporter: string;
  operationKey: string;
  operationType: string;
  entryPoint: string;
  status: string;
  /** False while `status` is only the default. */
  statusReported: boolean;
  delegates: string[];
  createdAt: string;
  updatedAt: string;
}

export interface TraceSummary {
  traceId: string;
  operationId: string;
  customerAccountId: string;
  name: string;
  status: string;
  operationStatus: string;
  /** The operation's `statusReported`. */
  operationStatusReported: boolean;
  operationType: string;
  entryPoint: string;
  spanCount: number;
  /** Failed spans, and events whose type ends in `.failed`. */
  failedCount: number;
  /** Absent if the trace has no event. */
  sessionId?: string;
  startedAt: string;
  endedAt?: string;
}

export interface SessionSummary {
  sessionId: string;
  customerAccountId: string;
  eventCount: number;
  /** Events whose type ends in `.failed`. */
  failedCount: number;
  firstOccurredAt: string;
  lastOccurredAt: string;
  /** Absent, as the token totals are, for a session that began before the server counted them. */
  modelCalls?: number;
  inputTokens?: number;
  outputTokens?: number;
  /** An estimate that leaves out `unpricedCalls`. Absent if no call has a price. */
  costUsd?: number;
  unpricedCalls?: number;
  /** The latest value of each name. */
  labels: Record<string, string>;
  scores: Record<string, number>;
  /** Only in a list that is sorted by `slowest_call`. */
  slowestCall?: { durationMs: number; model?: string; eventId: string; operationId: string };
}

/** The totals of one group. A figure that is absent is not known, and 0 means none. */
export interface StatsRow {
  /** The value, or a date such as `2026-03-01`. Absent for the calls or sessions that have none. */
  key?: string;
  /** The query parameters that list the row's sessions, under the protocol's names. */
  filter: Record<string, string>;
  sessions: number;
  /** Sessions with calls that the row lacks, because they were stored without details. */
  unrecordedSessions: number;
  /** Model calls, or by tool the runs that ended. */
  calls?: number;
  failures?: number;
  /** Calls that failed but were retried, which are no failures. */
  retried?: number;
  /** By tool, the runs whose outcome nobody saw. */
  unknown?: number;
  inputTokens?: number;
  cachedTokens?: number;
  outputTokens?: number;
  /** An estimate that leaves out `unpricedCalls`. */
  costUsd?: number;
  unpricedCalls?: number;
  p50Ms?: number;
  p95Ms?: number;
  scores: Record<string, { count: number; mean: number }>;
}

export interface Stats {
  data: StatsRow[];
  /** How many rows there are before `limit`. */
  rowCount: number;
  /** All of those as one row, with no key and no filter. */
  total: StatsRow;
  /** The names of the labels that most of these sessions have. */
  labelNames: string[];
  timeZone: string;
}

export interface Erasure {
  /** How many sessions and events the erasure covers. */
  sessions: number;
  events: number;
  /** How many bodies this request removed. */
  bodies: number;
  /** Sessions that a legal hold kept: at most 100, of `heldCount`. */
  held: { sessionId: string }[];
  heldCount: number;
  /** Parts of the sessions that stay, under another customer or none: at most 100, of `remainingCount`. */
  remaining: { sessionId: string; customerAccountId: string; events: number }[];
  remainingCount: number;
}
