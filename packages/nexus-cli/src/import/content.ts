// What a format puts in a message's content: blocks, and the events of its tool calls and results.

import type { MappedEvent } from '@rainlib/nexus-sdk/capture';
import {
  fieldsIn,
  type JsonObject,
  mapBlocks,
  toolEvent,
  withDetails,
} from '@rainlib/nexus-sdk/internal';
import type { Notes } from './notes.js';
import { jsonIn } from './values.js';

interface ToolFields {
  id?: unknown;
  name?: unknown;
  /** The arguments, or the result. */
  value: unknown;
  failed?: boolean;
  /** The format says that the tool ended well. */
  succeeded?: boolean;
  /** Fields that have no place of their own. They are stored under `extra`. */
  extra?: JsonObject;
}

/** Marks the event of a result that its format calls a success. */
export const SUCCEEDED = Symbol();

export function textBlock(text: unknown): JsonObject {
  return { type: 'text', text };
}

export function thinkingBlock(thinking: unknown): JsonObject {
  return { type: 'thinking', thinking };
}

/** Holds an event's place among the blocks. No parsed value can pass for one. */
class ToolPart {
  constructor(
    readonly event: MappedEvent,
    /** Fields that are left out of `extra`, because an event must keep the bytes that it had. */
    readonly dropped: JsonObject,
  ) {}
}

/** Without an ID, a call or a result cannot be joined to the other, and stays a block. */
type Part = ToolPart | JsonObject;

export function toolCall({ id, name, value, extra: given }: ToolFields): Part {
  if (typeof id !== 'string') return { ...given, type: 'tool_use', id, name, input: value };
  const { type, id: otherId, name: otherName, input, ...extra } = given ?? {};
  const event = toolEvent('tool.called', { id, name, value, extra });
  return new ToolPart(event, { id: otherId, name: otherName, input });
}

export function toolResult({ id, name, value, failed, succeeded, extra: given }: ToolFields): Part {
  if (typeof id !== 'string') {
    return {
      ...given,
      type: 'tool_result',
      tool_use_id: id,
      name,
      content: value,
      is_error: failed,
    };
  }
  const { type, name: otherName, content, is_error, tool_use_id, ...extra } = given ?? {};
  const isError = failed || String(fieldsIn(value).type).endsWith('_error');
  const event = toolEvent(isError ? 'tool.failed' : 'tool.completed', { id, name, value, extra });
  if (succeeded) Object.assign(event, { [SUCCEEDED]: true });
  return new ToolPart(event, { name: otherName, content, is_error, tool_use_id });
}

/** The events of a message that holds such calls or results. Undefined for any other. */
export function mapWithTools(message: unknown, notes: Notes): MappedEvent[] | undefined {
  const { role, content, type, id: messageId, model, usage, ...extra } = fieldsIn(message);
  if (!Array.isArray(content) || !content.some((part) => part instanceof ToolPart))
    return undefined;
  const events = mapBlocks(role, content, (part) => {
    if (!(part instanceof ToolPart)) return undefined;
    notes.dropped(part.dropped);
    return part.event;
  });
  return withDetails(role, events, { messageId, model, usage, extra });
}

/**
 * Makes the tool events of a format whose calls may have no ID. A result answers the oldest open
 * call, of its name if it has one. Calls in neighbouring messages are open together; a later call
 * closes them, so that one which was never answered does not take another's result.
 */
export class UnnamedCalls {
  #open: ToolFields[] = [];
  #messagesSinceCall = 0;
  #made = 0;

  nextMessage(): void {
    this.#messagesSinceCall++;
  }

  call(tool: ToolFields): Part {
    if (this.#messagesSinceCall > 1) this.#open = [];
    this.#messagesSinceCall = 0;
    const call = { ...tool, id: tool.id || this.#newId() };
    this.#open.push(call);
    return toolCall(call);
  }

  /** The calls in JSON text that holds one `{name, arguments}` or a list, if it is such text. */
  callsInText(text: unknown): Part[] | undefined {
    const calls = [jsonIn(text)].flat().map(fieldsIn);
    if (calls.length === 0 || calls.some(({ name }) => typeof name !== 'string')) return undefined;
    return calls.map(({ id, name, arguments: value, ...extra }) =>
      this.call({ id: typeof id === 'string' ? id : undefined, name, value, extra }),
    );
  }

  result(tool: ToolFields): Part {
    const at = this.#open.findIndex(({ id, name }) =>
      tool.id ? id === tool.id : !tool.name || name === tool.name,
    );
    const [call] = at === -1 ? [] : this.#open.splice(at, 1);
    return toolResult({ ...tool, id: call?.id ?? (tool.id || this.#newId()) });
  }

  #newId(): string {
    return `call-${++this.#made}`;
  }
}
