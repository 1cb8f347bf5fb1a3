// Two instrumentors give two spans for one model call, and only one of them may become events.
// They may not even be in one trace.

import { gist, textDigest } from '@rainlib/nexus-sdk/internal';
import type { Message } from '../part.js';
import { digestOfMessages, hasMessages, saidIn } from '../read/messages.js';
import { fillIn } from '../read/values.js';
import { type PlacedSpan, type Stored, tokensOf } from './span.js';

/** Each library rounds its times in its own way. */
const CLOCK_SLACK_MS = 2;
/** Enough to tell apart the few calls that run at one time. */
const DIGEST_LENGTH = 12;

/** What a span shows of a model call, in numbers and digests. What it did not export is left out. */
export interface CallView {
  /** The `call` of its events. */
  call: string;
  /** In milliseconds. */
  time: [start: number, end: number];
  /** The instrumentations that have described it, each of which does so once. */
  scopes: string[];
  failed?: true | undefined;
  id?: string | undefined;
  question?: string | undefined;
  reply?: string | undefined;
  /** Its output tokens. */
  tokens?: number | undefined;
}

function short(text: string): string {
  return textDigest(text).slice(0, DIGEST_LENGTH);
}

function gistOf(messages: Message[]): string {
  return gist(messages.flatMap(({ events }) => events)).slice(0, DIGEST_LENGTH);
}

export function viewOf({ id, start, end, outline, content }: PlacedSpan): CallView {
  const { input = [], output = [] } = content;
  const { response_id, output_tokens } = outline.facts;
  const hasReply = output.some(({ events }) =>
    events.some((event) => event.payload.name ?? saidIn(event) !== undefined),
  );
  return {
    call: id,
    time: [Number(start / 1_000_000n), Number(end / 1_000_000n)],
    scopes: [short(String(outline.labels['otel.scope.name']))],
    failed: outline.failed || undefined,
    id: response_id && short(response_id),
    question: hasMessages({ input }) ? gistOf(input.slice(-1)) : undefined,
    reply: hasReply ? gistOf(output) : undefined,
    tokens: output_tokens,
  };
}

function isWithin({ time: inner }: CallView, { time: outer }: CallView): boolean {
  return inner[0] >= outer[0] - CLOCK_SLACK_MS && inner[1] <= outer[1] + CLOCK_SLACK_MS;
}

/** Whether `view`, of one span, is another instrumentation's view of a known call. */
export function isSameCall(known: CallView, view: CallView): boolean {
  if (!isWithin(view, known) && !isWithin(known, view)) return false;
  if (known.failed !== view.failed || known.scopes.includes(view.scopes[0] as string)) return false;
  const agree = (field: 'id' | 'question' | 'reply' | 'tokens') =>
    known[field] === undefined || view[field] === undefined
      ? undefined
      : known[field] === view[field];
  // Libraries may spell one message differently, so the provider's ID decides where both have it.
  const byId = agree('id');
  if (byId !== undefined) return byId;
  if (agree('question') === false || agree('reply') === false) return false;
  if (view.failed) return agree('question') === true;
  return (agree('question') && agree('reply')) ?? agree('tokens') ?? false;
}

/** More calls than start between one instrumentor's span of a call and another's. */
const MAX_CALLS_BETWEEN = 64;

function isModel({ context }: PlacedSpan): boolean {
  return context.role === 'model';
}

/** No instrumentor's second view of a call is under another customer. */
function leavesCustomer({ above, context }: PlacedSpan): boolean {
  return above?.customer !== undefined && above.customer !== context.customer;
}

/** The span that is kept takes the numbers that only the other view has. */
function takeFacts({ outline: { facts } }: PlacedSpan, other: PlacedSpan): void {
  const { response_id, provider, model, first_token_ms } = other.outline.facts;
  fillIn(facts, { response_id, provider, model, first_token_ms });
  if (!facts.input_tokens && !facts.output_tokens && other.outline.facts.output_tokens) {
    Object.assign(facts, tokensOf(other));
  }
}

/** A model span around several others may hold their sum, so only one around a single call counts. */
function shareAmongNested(topDown: PlacedSpan[]): void {
  const only = new Map<PlacedSpan, PlacedSpan | undefined>();
  for (const span of topDown) {
    const { parent } = span;
    if (!parent || !isModel(parent) || !isModel(span) || leavesCustomer(span)) continue;
    only.set(parent, only.has(parent) ? undefined : span);
  }
  for (const [outer, inner] of only) if (inner && !outer.isCall) takeFacts(inner, outer);
  for (const [outer, inner] of [...only].reverse()) {
    if (inner && !inner.isCall) takeFacts(outer, inner);
  }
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
  for (const span of calls) {
    const outer = longestOpen.get(span.outline.parentId);
    if (!outer || outer.end < span.end) longestOpen.set(span.outline.parentId, span);
    else {
      const repeat = secondView(outer, span);
      if (!repeat) continue;
      repeat.isCall = false;
      takeFacts(repeat === span ? outer : span, repeat);
    }
  }
}

/** A framework's instrumentor may keep a tree of its own. Its span, the outer, knows the agent. */
function chooseAmongOthers(calls: PlacedSpan[]): void {
  const recent: { span: PlacedSpan; view: CallView }[] = [];
  for (const span of calls) {
    const view = viewOf(span);
    const { session, customer } = span.context;
    const known = recent.find(
      ({ span: { context }, view: other }) =>
        context.session === session && context.customer === customer && isSameCall(other, view),
    );
    if (!known) {
      if (recent.push({ span, view }) > MAX_CALLS_BETWEEN) recent.shift();
      continue;
    }
    const isBetter = hasMessages(span.content) && !hasMessages(known.span.content);
    const [kept, repeat] = isBetter ? [span, known.span] : [known.span, span];
    repeat.isCall = false;
    takeFacts(kept, repeat);
    known.span = kept;
    known.view.scopes.push(...view.scopes);
  }
}

/** Sets `isCall` on the spans that give the events of a model call. */
export function chooseCalls(topDown: PlacedSpan[], stored: Stored): void {
  chooseAmongNested(topDown, stored);
  shareAmongNested(topDown);
  const calls = topDown
    .filter((span) => span.isCall)
    .sort((a, b) => Number(a.start - b.start || b.end - a.end));
  chooseAmongSiblings(calls);
  chooseAmongOthers(calls.filter((span) => span.isCall && !span.completesParent));
  // An agent that runs elsewhere has no model spans, and its own messages are all there is.
  if (stored.size === 0 && !topDown.some(isModel)) {
    const agents = topDown.filter((span) => hasMessages(span.content));
    const outer = new Set(agents.map((span) => span.parent));
    for (const span of agents) span.isCall = !outer.has(span);
  }
  for (const span of topDown) if (span.isCall) span.context.recorded = true;
}
