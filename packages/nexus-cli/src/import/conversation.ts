import { contentParts, stringifyExactJson } from '@rainlib/nexus-replay-view';
import { NexusError, type Span } from '@rainlib/nexus-sdk';
import { type MappedEvent, mapMessage, mapTranscript } from '@rainlib/nexus-sdk/capture';
import {
  type AiEvent,
  addAiAttribute,
  maskCredentials,
  maskKeyShapes,
  modelFailedEvent,
  replaySpanFromText,
} from '@rainlib/nexus-sdk/internal';
import type { Problems } from '../client/problems.js';
import type { UploadEvent } from '../client/upload.js';
import { mapWithTools } from './content.js';
import type { Conversation, Turn } from './format.js';
import { KNOWN_FORMATS, UNKNOWN_FORMAT } from './formats/index.js';
import { messageTimes } from './message-times.js';
import type { Notes } from './notes.js';
import type { ImportIds } from './session-ids.js';
import { contentName, ownName } from './session-name.js';
import { noteUnreadBlocks, withVisibleContent } from './unread-content.js';

export interface ImportFlags {
  session?: string;
  customer?: string;
  errorPrefix?: string;
}

interface DraftEvent {
  type: string;
  schema: string;
  eventId: string;
  occurredAt: string;
  body: string;
  /** The number of its message, from 1. 0 is a system prompt kept beside the messages. */
  message: number;
}

/** A conversation as events, checked as a whole but not yet one by one. */
export interface Draft {
  sessionId: string;
  /** The name that an earlier release gave the session, if it was another. */
  formerId: string | undefined;
  agent: string | undefined;
  events: DraftEvent[];
  /** How many events the conversation's earlier pieces had. */
  offset: number;
}

/** Transcripts have no flag for a failed tool, only a habit such as "Error: ...". */
function markFailure(event: MappedEvent, prefix: string | undefined): MappedEvent {
  if (!prefix || event.type !== 'tool.completed') return event;
  const [first] = contentParts(event.payload.result);
  if (first?.kind !== 'text' || !first.text.startsWith(prefix)) return event;
  const fields = Object.entries(event.payload).map(([key, value]) => [
    key === 'result' ? 'error' : key,
    value,
  ]);
  return { ...event, type: 'tool.failed', payload: Object.fromEntries(fields) };
}

/** A turn's details go on its first event, so that usage is counted once. */
function completeTurn(events: MappedEvent[], { details, isModelError }: Turn): AiEvent[] {
  return events.map((event, at) => {
    if (isModelError) {
      const error = contentParts(event.payload.content)
        .map((part) => (part.kind === 'text' ? part.text : ''))
        .join('');
      return modelFailedEvent({ error: maskKeyShapes(error) });
    }
    return at === 0 ? { ...event, payload: { ...event.payload, ...details } } : event;
  });
}

/** A message may hold the settings of a tool or a server, as it may in a request. */
function bodyOf(payload: unknown): string {
  return stringifyExactJson(maskCredentials({ messages: payload }, []).messages);
}

/** @throws TypeError that names the message or the field at fault. */
export function draftEvents(conversation: Conversation, flags: ImportFlags, notes: Notes): Draft {
  const { id, agent, turns, progress } = conversation;
  const { messages: earlier = 0, events: offset = 0 } = progress ?? {};
  const messages = turns.map(({ message }) => withVisibleContent(message, notes));
  const prompt = earlier === 0 ? conversation.system : undefined;
  const groups = [
    mapMessage({ role: 'system', content: prompt }),
    ...mapTranscript(messages).map((events, at) => mapWithTools(messages[at], notes) ?? events),
  ];
  const mapped = groups.flat();
  const isReadable = noteUnreadBlocks(mapped, notes);
  if (!progress) {
    if (turns.length === 0 || mapped.length === 0) throw new TypeError('has no messages');
    if (!isReadable) throw new TypeError(`${UNKNOWN_FORMAT}. ${KNOWN_FORMATS}`);
  }
  const times = messageTimes(conversation, notes);
  const events = groups.flatMap((group, index) => {
    const marked = group.map((event) => markFailure(event, flags.errorPrefix));
    const turn = turns[index - 1];
    const message = earlier + index;
    return (turn ? completeTurn(marked, turn) : marked).map(
      ({ type, schema, payload }, at): DraftEvent => {
        // By place, because models reuse call IDs. A longer copy of the file then adds only its end.
        const eventId = `${agent ? `${agent}.` : ''}m${message}.${at + 1}`;
        const occurredAt = times[Math.max(0, index - 1)] as string;
        return { type, schema, eventId, occurredAt, body: bodyOf(payload), message };
      },
    );
  });
  if (progress) {
    progress.messages += turns.length;
    progress.events += events.length;
    progress.time = times.at(-1);
  }
  const byContent = () => contentName([undefined, ...messages], groups, times);
  const sessionId = flags.session ?? ownName(id) ?? byContent();
  const formerId = conversation.wasUnnamed && !flags.session ? byContent() : undefined;
  return { sessionId, formerId, agent, events, offset };
}

/** Gives the events that can be stored, and reports the others. */
export function* finishDraft(
  { agent, events, offset }: Draft,
  ids: ImportIds,
  place: string,
  problems: Problems,
): Generator<UploadEvent> {
  const { operationId, traceId, sessionId, customerAccountId } = ids;
  for (const [at, { body, message, ...event }] of events.entries()) {
    const origin = `${place}: ${message === 0 ? '"system"' : `message ${message}`}`;
    // A refused event keeps its sequence, so that it fits in once the file is mended.
    const names = {
      sessionId,
      traceId,
      spanId: ids.spanIdOf(event.eventId),
      sequence: offset + at + 1,
    };
    let span: Span;
    try {
      span = replaySpanFromText({ ...event, ...names, contentCapture: 'FULL' }, body);
    } catch (error) {
      if (!(error instanceof NexusError)) throw error;
      problems.add(origin, error.message, 1);
      continue;
    }
    addAiAttribute(span, { agent });
    yield { operationId, customerAccountId, sessionId, span, origin };
  }
}
