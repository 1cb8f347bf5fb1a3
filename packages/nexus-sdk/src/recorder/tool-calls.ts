// Which tool calls a conversation has open, so that each call and each result is recorded once.

import { isJsonObject } from '../protocol/json-object.js';
import type { Conversation } from './conversations.js';

/** More than any model asks for in one turn. */
const MAX_TOOL_ENTRIES = 256;

export interface ToolEntry {
  id: unknown;
  /** The name and arguments, spelled so that equal calls have equal text. */
  signature: string;
  state: 'open' | 'running' | 'done';
  /** Set if `session.tool` recorded the call itself, perhaps ahead of the reply that asks for it. */
  own?: { at: number; hasRandomId: boolean } | undefined;
}

function sortKeys(_: string, value: unknown): unknown {
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

export function toolSignature(name: unknown, args: unknown): string {
  let value = args === '' ? {} : (args ?? {});
  try {
    if (typeof value === 'string') value = JSON.parse(value);
  } catch {
    // A custom tool's input is plain text.
  }
  try {
    return JSON.stringify([name, value], sortKeys);
  } catch {
    return '';
  }
}

export function addTool({ tools }: Conversation, entry: ToolEntry): ToolEntry {
  if (tools.push(entry) > MAX_TOOL_ENTRIES) tools.shift();
  return entry;
}

/** Models reuse call IDs, so a new call ends what was known under its ID. */
export function forgetTool(conversation: Conversation, id: unknown): void {
  conversation.tools = conversation.tools.filter((tool) => tool.id !== id);
}
