import { entryOf, MAX_LABELS_PER_EVENT } from '@rainlib/nexus-sdk/internal';
import { MAX_EVENTS_PER_TURN } from '../limits.js';
import type { Content, Label, Part } from '../part.js';
import { chooseCalls } from './choose-calls.js';
import { joinLogs } from './join-logs.js';
import type { Context, PlacedSpan, Stored } from './span.js';

type Names = Pick<Context, 'session' | 'customer'>;

function byTime(a: PlacedSpan, b: PlacedSpan): number {
  return Number(a.start - b.start || a.end - b.end) || (a.id < b.id ? -1 : 1);
}

/** Parents before children. A span that is its own ancestor, or below one that is, has no parent. */
function topDown(spans: PlacedSpan[]): PlacedSpan[] {
  const children = new Map<PlacedSpan | undefined, PlacedSpan[]>();
  for (const span of spans) entryOf(children, span.parent, () => []).push(span);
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

/** An agent's span that is right inside one of the same agent is a step of that run. */
function runOf({ id, outline: { facts, parentId }, above }: PlacedSpan): string | undefined {
  const isStep = above?.role === 'agent' && (facts.agent ?? above.agent) === above.agent;
  if (facts.role === 'agent' && !isStep) return id;
  return above?.role === 'tool' ? parentId : above?.run;
}

/** The first value of each name, as far as one event holds them. */
export function nearestLabels(...lists: (Label[] | undefined)[]): Label[] {
  const labels = new Map<string, string>();
  for (const [name, value] of lists.flatMap((list) => list ?? [])) {
    if (!labels.has(name) && labels.size < MAX_LABELS_PER_EVENT) labels.set(name, value);
  }
  return [...labels];
}

function inherit(span: PlacedSpan, stored: Stored): void {
  const { outline, context } = span;
  const { role, agent, workflow } = outline.facts;
  const above = span.parent?.context ?? stored.get(outline.parentId ?? '')?.context;
  span.above = above;
  const inherited = span.parent?.labels;
  span.labels = outline.ownLabels ? nearestLabels(outline.ownLabels, inherited) : inherited;
  Object.assign(context, {
    role,
    session: outline.session ?? context.session ?? above?.session,
    customer: outline.customer ?? context.customer ?? above?.customer,
    agent: agent ?? above?.agent,
    workflow: workflow ?? above?.workflow,
    run: runOf(span),
    awaits: above ? above.awaits : outline.parentId,
  });
}

function areSame(a: Names, b: Names): boolean {
  return a.session === b.session && a.customer === b.customer;
}

/** The tool calls that a model asked for or was told the results of, as far as a skeleton has them. */
function callIdsOf({ input = [], output = [] }: Content): unknown[] {
  const results = input.slice(input.findLastIndex(({ role }) => role === 'assistant') + 1);
  const messages = [
    ...results.slice(-MAX_EVENTS_PER_TURN),
    ...output.slice(0, MAX_EVENTS_PER_TURN),
  ];
  return messages
    .flatMap(({ events }) => events.slice(0, MAX_EVENTS_PER_TURN))
    .flatMap(({ payload }) => payload.call_id ?? []);
}

/**
 * The conventions name a session on a model's span, and not on a tool's. So a tool goes with the
 * model call beside it that has its call ID, once their parent has come and said no more.
 */
function joinToolsToCalls(spans: PlacedSpan[]): void {
  const askers = new Map<string, Names | 'several'>();
  for (const { context, outline, content, above } of spans) {
    if (context.role !== 'model' || !above) continue;
    for (const id of callIdsOf(content)) {
      const key = `${outline.parentId} ${id}`;
      const other = askers.get(key) ?? context;
      askers.set(key, other !== 'several' && areSame(other, context) ? context : 'several');
    }
  }
  for (const { context, outline } of spans) {
    const id = context.role === 'tool' && outline.facts.call_id;
    const asker = id ? askers.get(`${outline.parentId} ${id}`) : undefined;
    if (!asker || asker === 'several') continue;
    const { session = asker.session, customer = asker.customer } = context;
    if (areSame({ session, customer }, asker)) Object.assign(context, { session, customer });
  }
}

/** Where a whole trace names one session, under one customer, that customer's other spans join it. */
function joinOnlySession(spans: PlacedSpan[], elsewhere: Names[]): void {
  const contexts = spans.map(({ context }) => context);
  if (contexts.some(({ awaits }) => awaits)) return;
  const named = contexts.filter(({ session }) => session);
  const [only] = named;
  if (!only || !named.every((each) => areSame(each, only))) return;
  const differs = ({ session = only.session, customer = only.customer }: Names) =>
    !areSame({ session, customer }, only);
  if (elsewhere.some(differs)) return;
  for (const context of contexts) {
    if (context.customer === only.customer) context.session = only.session;
  }
}

/** What a part adds to the stored span with its ID: all of it, some messages, or nothing. */
function newPart(part: Part, stored: Stored): Part[] {
  const context = stored.get(part.spanId)?.context;
  if (!context) return [part];
  if (part.logId === '') return [];
  if (context.role !== 'model') return [part];
  const { without } = context;
  const content = { ...part.content };
  if (without !== 'input' && without !== 'both') content.input = undefined;
  if (without !== 'output' && without !== 'both') content.output = undefined;
  return content.input || content.output ? [{ ...part, content }] : [];
}

function messagesMissing({ content, outline }: PlacedSpan): Context['without'] {
  const needsOutput = !content.output && !outline.failed;
  if (!content.input) return needsOutput ? 'both' : 'input';
  return needsOutput ? 'output' : undefined;
}

/**
 * Gives each new span of a trace its session, customer and agent, and decides which are model calls.
 * `stored` has their neighbours that were stored earlier, and `elsewhere` what the trace's other
 * waiting parts name. The result is in order of time.
 */
export function placeSpans(
  parts: Part[],
  stored: Stored = new Map(),
  elsewhere: Names[] | 'unknown' = [],
): PlacedSpan[] {
  const joined = joinLogs(parts.flatMap((part) => newPart(part, stored)));
  const spans = joined.filter((span) => !stored.has(span.id));
  for (const span of spans) {
    const model = stored.get(span.partsId);
    if (model?.context.role !== 'model') continue;
    Object.assign(span, { start: model.start, end: model.end, completesParent: true });
  }
  spans.sort(byTime);
  const byId = new Map(spans.map((span) => [span.id, span]));
  for (const span of spans) span.parent = byId.get(span.outline.parentId ?? '');

  const ordered = topDown(spans);
  for (const span of ordered) inherit(span, stored);
  joinToolsToCalls(spans);
  // Again, for what is inside those tools.
  for (const span of ordered) inherit(span, stored);
  if (elsewhere !== 'unknown') joinOnlySession(spans, elsewhere);
  chooseCalls(ordered, stored);
  for (const span of spans) {
    if (span.isCall && span.id === span.partsId) span.context.without = messagesMissing(span);
  }
  return parentsFirst(spans);
}

/** What may still be on its way, as far as the spans that have come can show. */
export function stillToCome(spans: PlacedSpan[]): 'content' | 'parent' | undefined {
  const calls = spans.filter((span) => span.isCall);
  const orphans = spans.filter((span) => span.outline.parentId && !span.above);
  // A parent in another process may not be exported here at all.
  const isLocal = orphans.some((span) => !span.outline.remoteParent);
  const isUnplaced = ({ context }: PlacedSpan) => !context.session || (isLocal && !context.agent);
  const isFromLogs = ({ outline, above }: PlacedSpan) => outline.source !== 'span' && !above;
  const needsName = calls.length === 0 ? isLocal : calls.some(isUnplaced);
  if ((orphans.length > 0 && needsName) || calls.some(isFromLogs)) return 'parent';
  const isShort = ({ content, outline, context }: PlacedSpan) =>
    context.role === 'agent' ||
    (!content.gaps?.length && !(content.input && (content.output || outline.failed)));
  return isLocal || calls.some(isShort) ? 'content' : undefined;
}
