import type { Label, Part, Role, Tokens } from '../part.js';

/** A span, with what its log records say of it. */
export interface WholeSpan extends Pick<Part, 'outline' | 'content' | 'lost'> {
  id: string;
  /** The span ID that its parts came under. It differs from `id` for a call known only from logs. */
  partsId: string;
  parts: Part[];
}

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

export interface PlacedSpan extends WholeSpan {
  start: bigint;
  end: bigint;
  context: Context;
  parent: PlacedSpan | undefined;
  /** The parent's context, whether the parent is placed or stored. */
  above: Context | undefined;
  /** Its own, and those of the ancestors that are placed with it. */
  labels?: Label[] | undefined;
  /** On a tool's span, the call that it ran. */
  ran?: Link | undefined;
  /** Whether it gives the events of a model call. */
  isCall: boolean;
  /** It is made of log records that came after their model span was stored without them. */
  completesParent: boolean;
}

/** One customer's part of a session. No customer is the empty string. */
export interface SessionName {
  sessionId: string;
  customer: string;
}

/**
 * Spans of a trace that are known to belong together. Those below a missing ancestor may be anyone's,
 * so they stay apart from all others until it has come.
 */
export interface Group extends SessionName {
  awaits: string | undefined;
}

/** With no session ID, the trace ID serves. */
export function groupOf(traceId: string, { session, customer = '', awaits }: Context): Group {
  return {
    sessionId: session ?? traceId,
    customer,
    awaits: session && customer ? undefined : awaits,
  };
}

export function sessionKey({ sessionId, customer }: SessionName): string {
  return `${sessionId}\n${customer}`;
}

export function groupKey(group: Group): string {
  return `${sessionKey(group)}\n${group.awaits ?? ''}`;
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
