import { Conversation } from './conversation.js';
import { type Draft, gapNotice } from './draft.js';
import { EventWriter, type MappedSpan } from './event-writer.js';
import type { SessionMemory } from './memory.js';
import type { PlacedSpan } from './place.js';

/** One customer's part of a session. No customer is the empty string. */
export interface SessionName {
  sessionId: string;
  customer: string;
}

/** What the store knows of the sessions that a trace adds to. */
export interface TraceSurroundings {
  /** The mapping updates it in place. */
  memoryOf(session: SessionName): SessionMemory;
  /** The highest sequence number that the trace has used in the session, or 0. */
  lastSequence(session: SessionName): number;
  operationOf(span: PlacedSpan): string;
  /** Whether earlier events of the trace are filed under its ID, for want of a session. */
  filedUnderTrace: boolean;
}

export function sessionKey({ sessionId, customer }: SessionName): string {
  return `${sessionId}\n${customer}`;
}

/** With no session ID, the trace ID serves. */
export function sessionOf(traceId: string, { context }: PlacedSpan): SessionName {
  return { sessionId: context.session ?? traceId, customer: context.customer ?? '' };
}

/** Whether a span can give events. Any other is only a snapshot. */
export function givesEvents({ isCall, context, content }: PlacedSpan): boolean {
  return isCall || context.role === 'tool' || content.gaps?.includes('unread_dialect') === true;
}

/** A tool's call ID is known once its span is joined, which is before the spans inside it start. */
function findParentCall({ above, context }: PlacedSpan): void {
  context.parent_call = above?.call_id ?? above?.parent_call;
}

/** The events of a trace's new spans, which must be as `placeSpans` gave them. */
export function mapTrace(
  traceId: string,
  spans: PlacedSpan[],
  surroundings: TraceSurroundings,
): MappedSpan[] {
  const sessions = new Map<string, { name: SessionName; conversation: Conversation }>();
  const notices = new Map<string, Draft>();
  for (const span of spans) {
    findParentCall(span);
    const name = sessionOf(traceId, span);
    const key = sessionKey(name);
    const isLate = surroundings.filedUnderTrace && span.context.session !== undefined;
    if (!givesEvents(span) && !isLate) continue;
    let session = sessions.get(key);
    if (!session) {
      session = { name, conversation: new Conversation(surroundings.memoryOf(name)) };
      sessions.set(key, session);
      if (isLate && surroundings.lastSequence(name) === 0) {
        notices.set(key, gapNotice(span, span.start, 'late_session'));
      }
    }
    session.conversation.add(span);
  }
  return [...sessions].flatMap(([key, { name, conversation }]) => {
    const { sessionId } = name;
    const lastSequence = surroundings.lastSequence(name);
    const writer = new EventWriter({ ...surroundings, traceId, sessionId, lastSequence });
    const notice = notices.get(key);
    if (notice) writer.write(notice);
    for (const draft of conversation.finish()) writer.write(draft);
    return writer.events;
  });
}
