import { type MappedEvent, mapMessage } from '@rainlib/nexus-sdk/capture';
import { isJsonObject } from '@rainlib/nexus-sdk/internal';
import type { Message } from '../part.js';
import {
  blockEvent,
  callEvent,
  mappedMessages,
  messagesOf,
  resultEvent,
  roleName,
} from '../read/messages.js';
import { fieldsOrNone, textOf } from '../read/values.js';

function readPart(part: unknown): MappedEvent {
  if (typeof part === 'string') return blockEvent({ type: 'text', text: part });
  const fields = fieldsOrNone(part);
  const { type, id, name, content } = fields;
  if (type === 'tool_call' || type === 'server_tool_call') {
    return callEvent(id, name, fields.arguments ?? fields.server_tool_call);
  }
  if (type === 'tool_call_response' || type === 'server_tool_call_response') {
    const key = ['response', 'result', 'server_tool_call_response'].find((key) => key in fields);
    return resultEvent(id, name, key && fields[key], fields.is_error === true);
  }
  if ((type === 'text' || type === 'reasoning') && typeof content === 'string') {
    return blockEvent({ type, text: content });
  }
  const mediaType = fields.mime_type ?? fields.media_type;
  if (typeof content === 'string' && textOf(mediaType)?.startsWith('image/')) {
    const url = content.startsWith('data:') ? content : `data:${mediaType};base64,${content}`;
    return blockEvent({ type: 'image_url', image_url: { url } });
  }
  return blockEvent(part);
}

/** With content off, some libraries still list each part, with its type alone. */
function isBareText(part: unknown): boolean {
  const { type, content, text } = fieldsOrNone(part);
  return type === 'text' && (content ?? text) === undefined;
}

/** Reads a `{role, parts}` message. Some libraries put the provider's own message there instead. */
export function readPartsMessage(message: unknown): Message[] {
  if (!isJsonObject(message) || !Array.isArray(message.parts)) {
    return mappedMessages(mapMessage(message));
  }
  const items = message.parts.filter((part) => !isBareText(part)).map(readPart);
  return messagesOf(roleName(message.role), items);
}

/** Reads `gen_ai.system_instructions`: a list of parts, or a library's plain text. */
export function readInstructions(value: unknown): Message[] | undefined {
  if (value === undefined || value === null || value === '') return undefined;
  const parts = Array.isArray(value) ? value : [value];
  if (parts.length === 0) return undefined;
  const isMessage = (part: unknown) => fieldsOrNone(part).role !== undefined;
  if (parts.every(isMessage)) return parts.flatMap(readPartsMessage);
  return readPartsMessage({ role: 'system', parts });
}
