// Logs that keep the role on each line, and the rest of the message in its `message` field.

import { isJsonObject, type JsonObject } from '@rainlib/nexus-sdk/internal';
import type { TranscriptFormat } from '../format.js';
import { readMessages } from './message-list.js';

function isNested({ role, content, message }: JsonObject): boolean {
  return role !== undefined && content == null && isJsonObject(message) && 'content' in message;
}

function translate(entry: JsonObject): unknown {
  const { message, ...outer } = entry;
  return isNested(entry) ? { ...outer, ...(message as JsonObject) } : entry;
}

export const nestedMessages: TranscriptFormat = {
  name: 'messages nested under "message"',
  recognises: isNested,
  read: (source, notes) => readMessages(source, notes, translate),
};
