import { textDigest } from '@rainlib/nexus-sdk/internal';
import type { Label, Part, Role, Tokens } from '../part.js';

/** Stands for an event that others refer to. It gets the event's span ID when that is written. */
export interface Link {
  span?: string | undefined;
}

/** What a span passes down to those below it. A stored span keeps it, for children that come late. */
export interface Context {
  role?: Role | undefined;
  session?: string | undefined;
  customer?: string | undefined;
  agent?: string | undefined;
  workflow?: string | undefined;
  /** The nearest ancestor that has not come. It may yet name the session or the customer. */
  awaits?: string | undefined;
  /** The span at which the agent's run began: its own, or else that of the tool that it is in. */
  run?: string | undefined;
  /** On a tool's span, the ID of the call that it ran, and the span ID of its `tool.called`. */
  call_id?: string | undefined;
  called?: string | undefined;
  /** The same of the nearest tool above. */
  parent_call?: string | undefined;
  parent?: string | undefined;
  /** This span, or one that it is a second view of, gave the events of a model call. */
  recorded?: true | undefined;
  /** The messages that its call came without, which log records may still bring. */
  without?: 'input' | 'output' | 'both' | undefined;
}

/** A span of the trace that is in the store already. */
export interface StoredSpan {
  parentId: string | undefined;
  start: bigint;
  end: bigint;
  context: Context;
}

/** By span ID. */
export type Stored = ReadonlyMap<string, StoredSpan>;

/** A span, with what its log records say of it, and its place in the trace. */
export interface PlacedSpan extends Pick<Part, 'traceId' | 'outline' | 'content' | 'lost'> {
  id: string;
  /** The span ID that its parts came under. It differs from `id` for a call known only from logs. */
  partsId: string;
  parts: Part[];
  start: bigint;
  end: bigint;
  context: Context;
  parent?: PlacedSpan | undefined;
  /** The parent's context, whether the parent is placed or stored. */
  above?: Context | undefined;
  /** Its own, and those of the ancestors that are placed with it. */
  labels?: Label[] | undefined;
  /** On a tool's span, the call that it ran. */
  ran?: Link | undefined;
  /** Whether it gives the events of a model call. */
  isCall?: boolean;
  /** It is made of log records that came after their model span was stored without them. */
  completesParent?: boolean;
  /** On an agent's span, how many failed calls have asked for its history. */
  historyUses?: number;
}

/** One customer's part of a session. No customer is the empty string. */
export interface SessionName {
  session_id: string;
  customer: string;
}

/**
 * Spans of a trace that are known to belong together. Those below a missing ancestor may be anyone's,
 * so they stay apart from all others until it has come.
 */
export interface Group extends SessionName {
  trace_id: string;
  /** That ancestor's ID, or empty. */
  awaits: string;
}

/** With no session ID, the trace ID serves. */
export function groupOf({ traceId: trace_id, context }: PlacedSpan): Group {
  const { session, customer = '' } = context;
  const awaits = session && customer ? '' : (context.awaits ?? '');
  return { trace_id, awaits, session_id: session ?? trace_id, customer };
}

export function sessionKey({ session_id, customer }: SessionName): string {
  return `${session_id}\n${customer}`;
}

export function groupKey(group: Group): string {
  return `${group.trace_id}\n${sessionKey(group)}\n${group.awaits}`;
}

/** An ID of a span's length, which is the same whenever the text is. */
export function idFrom(text: string): string {
  return textDigest(text).slice(0, 16);
}

/** Whether a span can give events. Any other is only a snapshot. */
export function givesEvents({ isCall, context, content }: PlacedSpan): boolean {
  return isCall || context.role === 'tool' || content.gaps?.includes('unread_dialect') === true;
}

/** An agent's span repeats the usage of the calls below it, so its own is never counted. */
export function tokensOf({ outline: { facts } }: PlacedSpan): Tokens {
  const { input_tokens, cached_tokens, cache_write_tokens, output_tokens, reasoning_tokens } =
    facts;
  if (facts.role !== 'model') return {};
  return { input_tokens, cached_tokens, cache_write_tokens, output_tokens, reasoning_tokens };
}
