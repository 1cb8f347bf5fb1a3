import type { CallOptions } from './types.js';

export interface PageOptions extends CallOptions {
  /** 1 to 100, or to 1,000 for a session's contents; 50 unless given. */
  limit?: number | undefined;
  /** The previous page's `nextCursor`. Keep the filters as they were. */
  cursor?: string | undefined;
  /** Only the rows that belong to no customer. */
  withoutCustomer?: boolean | undefined;
}

export interface EventListOptions extends PageOptions {
  /** `replay`, the default, is the order of occurrence; `arrival` is that of the server's commits. */
  order?: 'replay' | 'arrival' | undefined;
  /** In replay order, how many events to skip. */
  offset?: number | undefined;
  /** In arrival order, skips every event that has arrived so far. */
  start?: 'end' | undefined;
}

export interface SessionListOptions extends PageOptions {
  sessionId?: string | undefined;
  /** A prefix of the session ID. */
  q?: string | undefined;
  /** Only sessions that have an event of this type. */
  type?: string | undefined;
  /** True for the sessions with a failure, and false for those with none. */
  failed?: boolean | undefined;
  /** Only sessions whose last event occurred at or after this time. */
  since?: string | Date | undefined;
  /** Only sessions whose first event occurred at or before this time. */
  until?: string | Date | undefined;
}

export interface OperationListOptions extends PageOptions {
  operationId?: string | undefined;
  status?: string | undefined;
  /** True for the operations whose status somebody has set, and false for the others. */
  statusReported?: boolean | undefined;
  operationKey?: string | undefined;
}

export interface TraceListOptions extends PageOptions {
  traceId?: string | undefined;
  operationId?: string | undefined;
  /** Only traces that have an event of this session. */
  sessionId?: string | undefined;
  status?: string | undefined;
  /** True for the traces with a failure, and false for those with none. */
  failed?: boolean | undefined;
  operationStatus?: string | readonly string[] | undefined;
  /** As for operations. */
  statusReported?: boolean | undefined;
  entryPoint?: string | undefined;
  operationType?: string | undefined;
  /** A prefix of the trace ID, the name or the operation ID. */
  q?: string | undefined;
}

export interface SpanListOptions extends PageOptions {
  operationId?: string | undefined;
}
