import { entryOf, SESSION_LABELED } from '@rainlib/nexus-sdk/internal';
import { Conversation } from './conversation.js';
import type { Draft } from './draft.js';
import { EventWriter, type MappedSpan } from './event-writer.js';
import { nearestLabels } from './place.js';
import type { SessionState } from './session-state.js';
import { type Group, givesEvents, groupKey, groupOf, type PlacedSpan } from './span.js';

/** A name that is forgotten costs only one more event. */
const MAX_REMEMBERED_LABELS = 64;

/**
 * An event for each change of a session's labels. A span that only encloses others speaks at its
 * end, so that it has the last word whether it comes with them or after them.
 */
function labelEvents(spans: PlacedSpan[], state: SessionState): Draft[] {
  const sayings = spans.map((from) =>
    givesEvents(from)
      ? { from, at: from.start, said: nearestLabels(from.labels, from.outline.resourceLabels) }
      : { from, at: from.end, said: from.outline.ownLabels ?? [] },
  );
  const known = new Map(state.labels);
  const drafts: Draft[] = [];
  for (const { from, at, said } of sayings.sort((a, b) => Number(a.at - b.at))) {
    // A later trace may have been stored first, with no event for a value that it only repeated.
    const current = said.filter(([name]) => at >= BigInt(known.get(name)?.at ?? 0));
    const changed = current.filter(([name, value]) => known.get(name)?.value !== value);
    for (const [name, value] of current) known.set(name, { value, at: String(at) });
    if (changed.length === 0) continue;
    drafts.push({ from, at, ...SESSION_LABELED, ai: {}, labels: Object.fromEntries(changed) });
  }
  if (known.size > 0) state.labels = [...known].slice(-MAX_REMEMBERED_LABELS);
  return drafts;
}

/** What the store knows of the sessions that a trace adds to. */
interface TraceSurroundings {
  /** The mapping updates it in place. */
  stateOf(group: Group): SessionState;
  /** The highest sequence number that the group has used, or 0. */
  lastSequence(group: Group): number;
  operationOf(span: PlacedSpan): string;
}

type Members = { group: Group; members: PlacedSpan[]; conversation?: Conversation };

/** The events of a trace's new spans, which must be as `placeSpans` gave them. */
export function mapTrace(spans: PlacedSpan[], surroundings: TraceSurroundings): MappedSpan[] {
  const { stateOf, lastSequence, operationOf } = surroundings;
  const groups = new Map<string, Members>();
  for (const span of spans) {
    // A tool's call ID is known once its span is joined, which is before the spans inside it start.
    span.context.parent_call = span.above?.call_id ?? span.above?.parent_call;
    if (!givesEvents(span) && !span.outline.ownLabels) continue;
    const group = groupOf(span);
    const entry = entryOf(groups, groupKey(group), (): Members => ({ group, members: [] }));
    entry.members.push(span);
    if (!givesEvents(span)) continue;
    entry.conversation ??= new Conversation(stateOf(group));
    entry.conversation.add(span);
  }
  const writers = [...groups.values()].flatMap(({ group, members, conversation }) => {
    // A label alone makes no session of a trace that names none.
    if (!conversation && lastSequence(group) === 0 && group.session_id === group.trace_id)
      return [];
    const drafts = [...labelEvents(members, stateOf(group)), ...(conversation?.finish() ?? [])];
    const writer = new EventWriter(group, lastSequence(group), operationOf);
    for (const draft of drafts.sort((a, b) => Number(a.at - b.at))) writer.write(draft);
    return writer;
  });
  // The span ID of a `tool.called` is known only once the event is written.
  for (const { above, context, ran } of spans) {
    context.called = ran?.span;
    context.parent = above?.call_id === undefined ? above?.parent : above.called;
  }
  return writers.flatMap((writer) => writer.finish());
}
