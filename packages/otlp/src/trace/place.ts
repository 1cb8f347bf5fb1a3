import type { Part, Role } from '../part.js';
import { chooseCalls } from './choose-calls.js';
import { joinLogs, type WholeSpan } from './join-logs.js';

/** What a span passes down to those below it. A stored span keeps it, for children that come late. */
export interface Context {
  role?: Role | undefined;
  session?: string | undefined;
  customer?: string | undefined;
  agent?: string | undefined;
  workflow?: string | undefined;
  /** On a tool's span, the ID of the call that it ran. */
  call_id?: string | undefined;
  /** The call of the nearest tool above. */
  parent_call?: string | undefined;
  /** This span, or one that it is a second view of, gave the events of a model call. */
  recorded?: true | undefined;
}

/** A span of the trace that is in the store already. */
export interface StoredSpan {
  parentId: string | undefined;
  context: Context;
}

export interface PlacedSpan extends WholeSpan {
  start: bigint;
  end: bigint;
  context: Context;
  parent: PlacedSpan | undefined;
  /** The parent's context, whether the parent is placed or stored. */
  above: Context | undefined;
  /** Whether it gives the events of a model call. */
  isCall: boolean;
}

function byTime(a: PlacedSpan, b: PlacedSpan): number {
  return Number(a.start - b.start || a.end - b.end) || (a.id < b.id ? -1 : 1);
}

/** Parents before children. A span that is its own ancestor, or below one that is, has no parent. */
function topDown(spans: PlacedSpan[]): PlacedSpan[] {
  const children = new Map<PlacedSpan | undefined, PlacedSpan[]>();
  for (const span of spans) {
    if (children.get(span.parent)?.push(span) === undefined) children.set(span.parent, [span]);
  }
  const ordered = new Set(children.get(undefined));
  for (const span of ordered) for (const child of children.get(span) ?? []) ordered.add(child);
  for (const span of spans) {
    if (ordered.has(span)) continue;
    span.parent = undefined;
    span.outline.parentId = undefined;
    ordered.add(span);
  }
  return [...ordered];
}

/** Keeps the order of time, but that no span comes before its parent, as coarse clocks would have it. */
function parentsFirst(spans: PlacedSpan[]): PlacedSpan[] {
  const ordered = new Set<PlacedSpan>();
  for (const span of spans) {
    const line: PlacedSpan[] = [];
    for (let next: PlacedSpan | undefined = span; next && !ordered.has(next); next = next.parent) {
      line.push(next);
    }
    for (const next of line.reverse()) ordered.add(next);
  }
  return [...ordered];
}

function inherit(span: PlacedSpan, stored: ReadonlyMap<string, StoredSpan>): void {
  const { outline } = span;
  const { role, agent, workflow } = outline.facts;
  const above = span.parent?.context ?? stored.get(outline.parentId ?? '')?.context;
  span.above = above;
  Object.assign(span.context, {
    role,
    session: outline.session ?? above?.session,
    customer: outline.customer ?? above?.customer,
    agent: agent ?? above?.agent,
    workflow: workflow ?? above?.workflow,
  });
}

/** Where a trace names one session or one customer, it also serves for the spans that name none. */
function onlyOne(contexts: Context[], field: 'session' | 'customer'): string | undefined {
  const [only, ...others] = new Set(contexts.flatMap((context) => context[field] ?? []));
  return others.length === 0 ? only : undefined;
}

/**
 * Gives each new span of a trace its session, customer and agent, and decides which are model calls.
 * `stored` has the spans of the trace that were stored earlier. The result is in order of time.
 */
export function placeSpans(parts: Part[], stored: ReadonlyMap<string, StoredSpan>): PlacedSpan[] {
  const isKnown = ({ spanId, logId }: Part) => {
    const context = stored.get(spanId)?.context;
    return context !== undefined && (logId === '' || context.role === 'model');
  };
  const spans = joinLogs(parts.filter((part) => !isKnown(part)))
    .filter((span) => !stored.has(span.id))
    .map((span): PlacedSpan => {
      const times = { start: BigInt(span.outline.start), end: BigInt(span.outline.end) };
      return { ...span, ...times, context: {}, parent: undefined, above: undefined, isCall: false };
    })
    .sort(byTime);
  const byId = new Map(spans.map((span) => [span.id, span]));
  for (const span of spans) span.parent = byId.get(span.outline.parentId ?? '');

  const ordered = topDown(spans);
  for (const span of ordered) inherit(span, stored);
  const contexts = [...spans, ...stored.values()].map(({ context }) => context);
  const [session, customer] = [onlyOne(contexts, 'session'), onlyOne(contexts, 'customer')];
  for (const { context } of spans) {
    context.session ??= session;
    // A customer can read what is filed under it, so a model call does not take a sibling's.
    if (context.role !== 'model') context.customer ??= customer;
  }
  chooseCalls(ordered, stored);
  return parentsFirst(spans);
}
