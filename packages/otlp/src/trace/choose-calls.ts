// Two instrumentors give two spans for one model call, and only one of them may become events.

import { hasMessages } from '../read/messages.js';
import { digestOfMessages } from './new-messages.js';
import type { PlacedSpan, StoredSpan } from './span.js';

type Stored = ReadonlyMap<string, StoredSpan>;

function isModel({ context }: PlacedSpan): boolean {
  return context.role === 'model';
}

/** No instrumentor's second view of a call is under another customer. */
function leavesCustomer({ above, context }: PlacedSpan): boolean {
  return above?.customer !== undefined && above.customer !== context.customer;
}

/** Of nested spans, the innermost with messages. A tool or an agent between two makes them separate calls. */
function chooseAmongNested(topDown: PlacedSpan[], stored: Stored): void {
  const spans = topDown.filter((span) => !span.context.role || isModel(span));
  const modelBelow = new Set<string | undefined>();
  const messagesBelow = new Set<string | undefined>();
  for (const { parentId, context } of stored.values()) {
    if (context.recorded) messagesBelow.add(parentId);
  }
  for (const span of spans.toReversed()) {
    if (leavesCustomer(span)) continue;
    const { parentId } = span.outline;
    if (isModel(span) || modelBelow.has(span.id)) modelBelow.add(parentId);
    if (hasMessages(span.content) || messagesBelow.has(span.id)) messagesBelow.add(parentId);
  }
  const messagesAbove = new Set<PlacedSpan | undefined>();
  for (const span of spans) {
    const hasOwn = hasMessages(span.content);
    if (messagesAbove.has(span.parent) || hasOwn) messagesAbove.add(span);
    const isRepeat =
      !span.parent && span.above?.recorded && !span.completesParent && !leavesCustomer(span);
    const isBest = hasOwn || !(messagesAbove.has(span) || modelBelow.has(span.id));
    span.isCall = isModel(span) && isBest && !isRepeat && !messagesBelow.has(span.id);
  }
}

/** Of two siblings, one within the time of the other, the one that is only a second view, if either is. */
function secondView(outer: PlacedSpan, inner: PlacedSpan): PlacedSpan | undefined {
  const [a, b] = [outer, inner].map((span) => span.context.customer);
  if (a && b && a !== b) return undefined;
  const [outerId, innerId] = [outer, inner].map((span) => span.outline.facts.response_id);
  if (outerId && innerId && outerId !== innerId) return undefined;
  const [outerHas, innerHas] = [outer, inner].map((span) => hasMessages(span.content));
  if (outerHas && !innerHas) return inner;
  if (!outerId || !innerId) return undefined;
  const [outerAsks, innerAsks] = [outer, inner].map((span) =>
    digestOfMessages(span.content.input?.slice(-1) ?? []),
  );
  return !outerHas || outerAsks === innerAsks ? outer : undefined;
}

/** An instrumentor that does not make its span the active one gets a sibling, and not a child. */
function chooseAmongSiblings(calls: PlacedSpan[]): void {
  const longestOpen = new Map<string | undefined, PlacedSpan>();
  for (const span of calls.sort((a, b) => Number(a.start - b.start || b.end - a.end))) {
    const outer = longestOpen.get(span.outline.parentId);
    if (!outer || outer.end < span.end) longestOpen.set(span.outline.parentId, span);
    else {
      const repeat = secondView(outer, span);
      if (repeat) repeat.isCall = false;
    }
  }
}

/** Sets `isCall` on the spans that give the events of a model call. */
export function chooseCalls(topDown: PlacedSpan[], stored: Stored): void {
  chooseAmongNested(topDown, stored);
  chooseAmongSiblings(topDown.filter((span) => span.isCall));
  // An agent that runs elsewhere has no model spans, and its own messages are all there is.
  if (stored.size === 0 && !topDown.some(isModel)) {
    const agents = topDown.filter((span) => hasMessages(span.content));
    const outer = new Set(agents.map((span) => span.parent));
    for (const span of agents) span.isCall = !outer.has(span);
  }
  for (const span of topDown) if (span.isCall) span.context.recorded = true;
}
