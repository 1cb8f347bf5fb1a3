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
    lost: 'discarded' | 'erased' | null;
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
  /** Events of this session are filed under a trace ID, because its name came too late. */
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
  /** When a customer was last erased, for waiting parts that turn out to be that customer's. */
  otlp_erasures: { environment: number; customer: string; at: number };
}
