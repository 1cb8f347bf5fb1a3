import { contentParts, stringifyExactJson } from '@rainlib/nexus-replay-view';
import { mapMessage, mapTranscript } from '@rainlib/nexus-sdk/capture';
import {
  type AiAttribute,
  type AiEvent,
  fieldsIn,
  isJsonObject,
  maskCredentials,
  maskKeyShapes,
  modelFailedEvent,
} from '@rainlib/nexus-sdk/internal';
import { mapWithTools } from './content.js';
import type { Conversation, Turn } from './format.js';
import { KNOWN_FORMATS, UNKNOWN_FORMAT } from './formats/index.js';
import { messageTimes } from './message-times.js';
import type { Notes } from './notes.js';
import { contentName, ownName } from './session-ids.js';
import { type ToolLink, ToolLinks, withOutcomes } from './tool-links.js';
import { noteUnreadBlocks, withVisibleContent } from './unread-content.js';

export interface ImportFlags {
  session?: string;
  customer?: string;
  errorPrefix?: string;
}

interface DraftEvent extends ToolLink {
  type: string;
  schema: string;
  eventId: string;
  occurredAt: string;
  body: string;
  /** The number of its message, from 1. 0 is a system prompt kept beside the messages. */
  message: number;
  /** Of a `tool.called`. */
  callId: string | undefined;
  outcome: AiAttribute['outcome'];
  rewind: Turn['rewind'];
}

/** A conversation as events, checked as a whole but not yet one by one. */
export interface Draft extends Omit<Conversation, 'turns' | 'system'> {
  /** Where the input has it. */
  place: string;
  sessionId: string;
  /** The session among whose main agent's events an earlier release put it, if that was elsewhere. */
  formerSession: string | undefined;
  events: DraftEvent[];
  /** How many events the conversation's earlier pieces had. */
  offset: number;
}

/** Adds the counts that only Codex or Pydantic AI spell so, under names that every reader knows. */
function withCommonCounts(payload: AiEvent['payload']): AiEvent['payload'] {
  const { usage } = payload;
  if (!isJsonObject(usage)) return payload;
  const details = fieldsIn(usage.details);
  const counts = Object.entries({
    prompt_tokens: usage.request_tokens,
    completion_tokens: usage.response_tokens,
    cachedInputTokens: usage.cached_input_tokens ?? details.cached_tokens,
    cache_write_tokens: usage.cache_write_input_tokens,
    reasoningTokens:
      usage.reasoning_output_tokens ??
      usage.output_reasoning_tokens ??
      details.reasoning_tokens ??
      details.thoughts_tokens,
  }).filter(([name, count]) => count != null && !(name in usage));
  return { ...payload, usage: { ...usage, ...Object.fromEntries(counts) } };
}

/** A turn's details go on its first event, so that usage is counted once. */
function completeTurn(events: AiEvent[], { details, isModelError }: Turn): AiEvent[] {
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
export function draftEvents(
  conversation: Conversation,
  place: string,
  flags: ImportFlags,
  notes: Notes,
): Draft {
  const { turns, system, ...about } = conversation;
  const { id, agent, progress, formerly } = about;
  const { messages: earlier = 0, events: offset = 0 } = progress ?? {};
  const messages = turns.map(({ message }) => withVisibleContent(message, notes));
  const prompt = earlier === 0 ? system : undefined;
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
  const tools = progress?.tools ?? new ToolLinks();
  const events = groups.flatMap((group, index) => {
    const turn = turns[index - 1] ?? { message: prompt };
    const message = earlier + index;
    const judged = withOutcomes(completeTurn(group, turn), turn, flags.errorPrefix);
    return judged.map((event, at): DraftEvent => {
      const { type, schema, payload, outcome } = event;
      // By place, because models reuse call IDs. A longer copy of the file then adds only its end.
      const eventId = `${agent ? `${agent}.` : ''}m${message}.${at + 1}`;
      const occurredAt = times[Math.max(0, index - 1)] as string;
      const body = bodyOf(withCommonCounts(payload));
      const callId = type === 'tool.called' ? String(payload.call_id) : undefined;
      const facts = { ...tools.add(event, eventId), callId, outcome, rewind: turn.rewind };
      return { type, schema, eventId, occurredAt, body, message, ...facts };
    });
  });
  if (progress) {
    progress.messages += turns.length;
    progress.events += events.length;
    progress.time = times.at(-1);
    progress.tools = tools;
  }
  const sessionId = flags.session ?? ownName(id) ?? contentName(conversation, groups);
  let formerSession = formerly === 'in main' ? sessionId : undefined;
  if (formerly === 'unnamed' && !flags.session) formerSession = contentName(conversation, groups);
  return { ...about, place, sessionId, formerSession, events, offset };
}
