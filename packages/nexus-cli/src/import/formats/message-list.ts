import { fieldsIn, isIdentifier, isJsonObject, type JsonObject } from '@rainlib/nexus-sdk/internal';
import { UnnamedCalls } from '../content.js';
import { type Conversation, listUnder, type Source, type TranscriptFormat } from '../format.js';
import { splitTime } from '../message-times.js';
import type { Notes } from '../notes.js';
import { isReadable } from '../unread-content.js';
import { isGiven, isNumber } from '../values.js';

/** Beside `type`, one of these marks a LangChain message or an item of the Responses API. */
const TYPED_MESSAGE_KEYS = ['content', 'data', 'kwargs', 'call_id'];

/** An entry of LangGraph's `messages` stream: [message, metadata], perhaps after a namespace. */
export function isStreamEntry(value: unknown): boolean {
  if (!Array.isArray(value) || value.length !== 2) return false;
  return isJsonObject(value[1]) ? 'langgraph_node' in value[1] : isStreamEntry(value[1]);
}

/** Reads a list of messages and the fields beside it. */
export function readMessages(
  { entries, fields }: Source,
  notes: Notes,
  translate: TranscriptFormat['translate'] = (message) => message,
): Conversation {
  const { time, rest } = splitTime(fields);
  const { id, system, system_prompt: snakeCase, systemPrompt: camelCase, ...unused } = rest;
  const calls = new UnnamedCalls();
  const turns = entries.map((entry) => {
    calls.nextMessage();
    const message = isJsonObject(entry) ? translate(entry, calls, notes) : entry;
    return { message, time: splitTime(fieldsIn(entry)).time };
  });
  const prompt = snakeCase ?? camelCase;
  const usesPrompt = !isGiven(system) && isGiven(prompt) && fieldsIn(entries[0]).role !== 'system';
  const { session_id: sessionId, ...others } = unused;
  const usesSessionId = !isGiven(id) && (isIdentifier(sessionId) || isNumber(sessionId));
  notes.dropped({
    ...(usesSessionId ? others : unused),
    system_prompt: usesPrompt ? undefined : prompt,
  });
  const formerly = usesPrompt && id !== '' ? undefined : ('unnamed' as const);
  const name = usesSessionId ? { id: sessionId, formerly } : { id };
  return { ...name, system: usesPrompt ? prompt : system, time, turns };
}

/** Other programs' logs have a `type` and its `data` or `content` too, but no speaker that we know. */
export function onlyResemblesMessage(entry: unknown): boolean {
  return (
    isJsonObject(entry) && !('role' in entry) && messageList.recognises(entry) && !isReadable(entry)
  );
}

/** The shapes that the capture mappers read as they are. */
export const messageList: TranscriptFormat = {
  name: 'OpenAI, Anthropic or LangChain messages',
  recognises: (entry) =>
    'role' in entry || ('type' in entry && TYPED_MESSAGE_KEYS.some((key) => key in entry)),
  unwrap: listUnder('messages'),
};

function isNested({ role, content, message }: JsonObject): boolean {
  return role !== undefined && content == null && isJsonObject(message) && 'content' in message;
}

function translate(entry: JsonObject): unknown {
  const { message, ...outer } = entry;
  return isNested(entry) ? { ...outer, ...(message as JsonObject) } : entry;
}

/** Logs that keep the role on each line, and the rest of the message in its `message` field. */
export const nestedMessages: TranscriptFormat = {
  name: 'messages nested under "message"',
  recognises: isNested,
  translate,
};
