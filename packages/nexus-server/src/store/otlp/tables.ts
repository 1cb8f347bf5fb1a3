import type { Generated } from 'kysely';

/** What the OTLP routes keep until it can become events, and a little longer. */
export interface OtlpTables {
  /** A trace that has parts waiting. Adding to it and settling it both lock this row. */
  otlp_traces: {
    id: Generated<number>;
    environment: number;
    trace_id: string;
    /** The customer that the sending key is bound to. Such keys never share a trace. */
    key_customer: string;
    /** The first session that a part named. */
    session_id: string | null;
    /** The earliest start of a part, in nanoseconds, as text that sorts. */
    started: string;
    first_at: number;
    last_at: number;
    /** When to look at it next. */
    due_at: number;
    /** How often storing it has failed. */
    failures: Generated<number>;
  };
  /** A span or a log record that waits for the rest of its trace. */
  otlp_parts: {
    id: Generated<number>;
    trace: number;
    span_id: string;
    log_id: string;
    api_key: string;
    reporter: string;
    received_at: number;
    /** About how many bytes of memory it takes to turn into events. */
    weight: number;
    started: string;
    ended: string;
    session_id: string | null;
    customer: string | null;
    /** Why there is nothing in `sealed`, if there was content. */
    lost: 'discarded' | 'erased' | 'expired' | null;
    key_id: string | null;
    /** JSON with no content in it, as is `skeleton`. */
    outline: string;
    skeleton: string;
    sealed: Buffer | null;
  };
  /** What a session's last trace left for its next. Losing a row costs a repeated system prompt. */
  otlp_memories: {
    environment: number;
    session_id: string;
    customer: string;
    updated_at: number;
    key_id: string;
    sealed: Buffer;
  };
  /** What one step stored of a trace's spans that belong together, under one operation. */
  otlp_groups: {
    id: Generated<number>;
    environment: number;
    trace_id: string;
    key_customer: string;
    /** The ID of the missing ancestor that may yet name their session or customer, or empty. */
    awaits: string;
    /** The trace's ID, while they have no session. */
    session_id: string;
    customer: string;
    operation: number;
    /** The row IDs that their snapshots and events lie between. Both are 0 if they never awaited a span. */
    first_span: number;
    last_span: number;
    /** The highest sequence number of their events, or 0. */
    sequence: number;
    /** When the first of their parts came. */
    received_at: number;
  };
  /** Events of this session that could not move to it, and which its holds and erasure cover. */
  otlp_links: {
    id: Generated<number>;
    environment: number;
    session_id: string;
    customer: string;
    trace_id: string;
    filed_customer: string;
    /** Whether the hold on those events is there only because the session is held. */
    holding: 0 | 1;
  };
  /** When a customer was last erased, for spans that turn out to be that customer's. */
  otlp_erasures: { environment: number; customer: string; at: number };
}
