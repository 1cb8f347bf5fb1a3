import { type AiEvent, isResult } from '../protocol/ai-events.js';
import { isJsonObject } from '../protocol/json-object.js';
import { textDigest } from '../protocol/sha256.js';
import type { Conversation } from '../session/conversations.js';

/** More than any model asks for in one turn. */
const MAX_TOOL_ENTRIES = 256;
/** Covers an entry's object, its ID and its signature. */
const TOOL_ENTRY_BYTES = 192;

export interface ToolEntry {
  id: unknown;
  /** A digest of the name and arguments, which equal calls share. */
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
    return textDigest(JSON.stringify([name, value], sortKeys));
  } catch {
    return '';
  }
}

/** The tool calls of a conversation, so that each call and each result is recorded once. */
export class ToolCalls {
  #entries: ToolEntry[] = [];

  get bytes(): number {
    return this.#entries.length * TOOL_ENTRY_BYTES;
  }

  knows(id: unknown): boolean {
    return this.#entries.some((tool) => tool.id === id);
  }

  /** Models reuse call IDs, so a new call ends what was known under its ID. */
  start(entry: ToolEntry): ToolEntry {
    this.#entries = this.#entries.filter((tool) => tool.id !== entry.id);
    return this.#add(entry);
  }

  /** The open call that a run of a tool belongs to. With `isStrict`, its ID is not enough. */
  join(id: unknown, signature: string, isStrict = false): ToolEntry | undefined {
    const open = this.#entries.filter(
      (tool) => tool.state === 'open' && (!isStrict || tool.signature === signature),
    );
    return open.find((tool) => tool.id === id) ?? open.find((tool) => tool.signature === signature);
  }

  /** The call that a result recorded by hand ends. */
  unfinished(id: unknown): ToolEntry {
    const entry = this.#entries.find((tool) => tool.id === id && tool.state !== 'done');
    return entry ?? this.#add({ id, signature: '', state: 'running' });
  }

  /** A result is on its way to or from the model. Says whether it has yet to be recorded. */
  noteSent(id: unknown): boolean {
    this.#entries = this.#entries.filter((tool) => tool.id !== id || tool.state !== 'open');
    return !this.#entries.some((tool) => tool.id === id && tool.state === 'done');
  }

  /** Opens a reply's calls, and gives its events but for the calls that tools have recorded. */
  noteReply(events: AiEvent[], modelCalledAt: number): AiEvent[] {
    const ofThisReply = new Set<ToolEntry>();
    return events.filter((event) => {
      const { call_id: id, name, arguments: args } = event.payload;
      if (isResult(event)) this.noteSent(id);
      if (event.type !== 'tool.called') return true;
      const signature = toolSignature(name, args);
      const begun = this.#entries.find(
        (tool) =>
          tool.own &&
          tool.own.at >= modelCalledAt &&
          (tool.own.hasRandomId ? tool.signature === signature : tool.id === id),
      );
      const entry = begun ?? this.#add({ id, signature, state: 'open' });
      ofThisReply.add(Object.assign(entry, { id, own: undefined }));
      this.#entries = this.#entries.filter((tool) => tool.id !== id || ofThisReply.has(tool));
      return !begun;
    });
  }

  #add(entry: ToolEntry): ToolEntry {
    if (this.#entries.push(entry) > MAX_TOOL_ENTRIES) this.#entries.shift();
    return entry;
  }
}

export function toolsOf(conversation: Conversation): ToolCalls {
  conversation.tools ??= new ToolCalls();
  return conversation.tools as ToolCalls;
}
