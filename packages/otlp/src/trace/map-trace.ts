import { Conversation } from './conversation.js';
import { EventWriter, type MappedSpan } from './event-writer.js';
import type { SessionState } from './session-state.js';
import { type Group, givesEvents, groupKey, groupOf, type PlacedSpan } from './span.js';

/** What the store knows of the sessions that a trace adds to. */
export interface TraceSurroundings {
  /** The mapping updates it in place. */
  stateOf(group: Group): SessionState;
  /** The highest sequence number that the group has used, or 0. */
  lastSequence(group: Group): number;
  operationOf(span: PlacedSpan): string;
}

/** A tool's call ID is known once its span is joined, which is before the spans inside it start. */
function findParentCall({ above, context }: PlacedSpan): void {
  context.parent_call = above?.call_id ?? above?.parent_call;
}

/** The span ID of a `tool.called` is known only once the event is written. */
function findParentEvent({ above, context, ran }: PlacedSpan): void {
  context.called = ran?.span;
  context.parent = above?.call_id === undefined ? above?.parent : above.called;
}

/** The events of a trace's new spans, which must be as `placeSpans` gave them. */
export function mapTrace(
  traceId: string,
  spans: PlacedSpan[],
  surroundings: TraceSurroundings,
): MappedSpan[] {
  const groups = new Map<string, { group: Group; conversation: Conversation }>();
  for (const span of spans) {
    findParentCall(span);
    if (!givesEvents(span)) continue;
    const group = groupOf(traceId, span.context);
    const open = groups.get(groupKey(group)) ?? {
      group,
      conversation: new Conversation(surroundings.stateOf(group)),
    };
    groups.set(groupKey(group), open);
    open.conversation.add(span);
  }
  const writers = [...groups.values()].map(({ group, conversation }) => {
    const { sessionId } = group;
    const lastSequence = surroundings.lastSequence(group);
    const writer = new EventWriter({ ...surroundings, traceId, sessionId, lastSequence });
    for (const draft of conversation.finish()) writer.write(draft);
    return writer;
  });
  for (const span of spans) findParentEvent(span);
  return writers.flatMap((writer) => writer.finish());
}
