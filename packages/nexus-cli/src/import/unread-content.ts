// What the mappers would pass over in silence is kept where a reader sees it, and counted.

import { contentParts } from '@rainlib/nexus-replay-view';
import { type MappedEvent, mapMessage } from '@rainlib/nexus-sdk/capture';
import { fieldsIn, isJsonObject, type JsonObject } from '@rainlib/nexus-sdk/internal';
import { splitTime } from './message-times.js';
import type { Notes } from './notes.js';
import { isGiven } from './values.js';

/** Fields that the mappers or the viewers read, or that say nothing of what was said. */
const UNDERSTOOD_FIELDS = new Set([
  ...['role', 'content', 'type', 'id', 'name', 'model', 'usage', 'status', 'finish_reason'],
  ...['tool_calls', 'function_call', 'tool_call_id'],
  ...['refusal', 'reasoning', 'reasoning_content', 'audio'],
]);
const NAMES_TOOL_CALLS = /^(tool|function)_?(call|use|invocation|result|response)s?$/i;
/** Blocks that are not text, and are still what a message is expected to hold. */
const EXPECTED_BLOCK = /thinking|reasoning|refusal|image|audio|video|file|document|binary/i;

export function isReadable(message: JsonObject): boolean {
  try {
    mapMessage(message);
    return true;
  } catch {
    return false;
  }
}

/** Gives a message that would be a blank turn its other fields as its content. */
export function withVisibleContent(message: unknown, notes: Notes): unknown {
  if (!isJsonObject(message)) return message;
  if (message.role === undefined) {
    const isUnknownItem = typeof message.type === 'string' && !('content' in message);
    return isUnknownItem && !isReadable(message) ? { role: 'other', content: [message] } : message;
  }
  if (isGiven(message.tool_calls) || isGiven(message.function_call)) return message;
  const unread = Object.entries(splitTime(message).rest).filter(
    ([name, value]) => !UNDERSTOOD_FIELDS.has(name) && isGiven(value),
  );
  const callField = unread.find(([name]) => NAMES_TOOL_CALLS.test(name))?.[0];
  if (isGiven(message.content)) {
    if (callField) notes.add(`has tool calls in "${callField}"; they are kept only under "extra"`);
    return message;
  }
  if (unread.length === 0 || (message.content !== undefined && !callField)) return message;
  const rest = Object.entries(message).filter(([name]) => !unread.some(([key]) => key === name));
  return { ...Object.fromEntries(rest), content: [Object.fromEntries(unread)] };
}

/** What to call a block in a note, or undefined if it is one that needs no note. */
function unreadKind(block: unknown): string | undefined {
  const { type, ...fields } = fieldsIn(block);
  const kind = typeof type === 'string' ? type : Object.keys(fields).join('+') || typeof block;
  return EXPECTED_BLOCK.test(kind) ? undefined : kind;
}

/** Counts the blocks that a viewer can only show as JSON. Gives false if there is nothing else. */
export function noteUnreadBlocks(events: readonly MappedEvent[], notes: Notes): boolean {
  let [understood, unread] = [0, 0];
  for (const { payload } of events) {
    if ('call_id' in payload) understood++;
    for (const part of contentParts(payload.content)) {
      const kind = part.kind === 'json' ? unreadKind(part.value) : undefined;
      if (kind === undefined) understood++;
      else {
        notes.keptAsJson(kind);
        unread++;
      }
    }
  }
  return understood > 0 || unread === 0;
}
