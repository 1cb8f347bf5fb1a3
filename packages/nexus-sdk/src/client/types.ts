import type { JsonValue } from '../protocol/payload.js';
import type { ContentCapture, ReplayMetadata, SpanStatus } from '../protocol/span.js';
import type { TransportOptions } from '../transport/settings.js';
import type { Query } from '../transport/target.js';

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
  customerAccountId?: string | undefined;
}

export interface RequestOptions {
  query?: Query | undefined;
  /** Sent as JSON. */
  body?: unknown;
  headers?: Record<string, string> | undefined;
  signal?: AbortSignal | undefined;
}

export interface PageOptions extends CallOptions {
  /** 1 to 100; 50 unless given. */
  limit?: number | undefined;
  /** The previous page's `nextCursor`. Keep the filters as they were. */
  cursor?: string | undefined;
}

export interface SessionListOptions extends PageOptions {
  /** A prefix of the session ID. */
  q?: string | undefined;
  /** Only sessions that have an event of this type. */
  type?: string | undefined;
}

export interface OperationListOptions extends PageOptions {
  operationId?: string | undefined;
  status?: string | undefined;
  operationKey?: string | undefined;
}

export interface TraceListOptions extends PageOptions {
  operationId?: string | undefined;
  status?: string | undefined;
  operationStatus?: string | readonly string[] | undefined;
  entryPoint?: string | undefined;
  operationType?: string | undefined;
  q?: string | undefined;
}

export interface Page<Row> {
  data: Row[];
  /** Empty on the last page. */
  nextCursor: string;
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
}

export interface SessionEvent extends MeteringSpanReply {
  replay: ReplayMetadata;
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
  operationType: string;
  entryPoint: string;
  spanCount: number;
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
}
