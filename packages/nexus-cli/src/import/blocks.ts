// Each format translates its content into Anthropic's blocks, which can say all that the others
// can, and the capture mappers take it from there.

import type { JsonObject } from '@rainlib/nexus-sdk/internal';
import { fieldsIn, jsonIn } from './values.js';

interface ToolFields {
  id?: unknown;
  name?: unknown;
  /** The arguments, or the result. */
  value: unknown;
  failed?: boolean;
  /** Fields that have no place of their own. They are stored under `extra`. */
  extra?: JsonObject;
}

export function textBlock(text: unknown): JsonObject {
  return { type: 'text', text };
}

export function thinkingBlock(thinking: unknown): JsonObject {
  return { type: 'thinking', thinking };
}

export function callBlock({ id, name, value, extra }: ToolFields): JsonObject {
  return { ...extra, type: 'tool_use', id, name, input: value };
}

export function resultBlock({ id, name, value, failed, extra }: ToolFields): JsonObject {
  return { ...extra, type: 'tool_result', tool_use_id: id, name, content: value, is_error: failed };
}

/**
 * Makes the tool blocks of a format whose calls may have no ID. A result answers the oldest open
 * call, of its name if it has one. Calls in neighbouring messages are open together; a later call
 * closes them, so that one which was never answered does not take another's result.
 */
export class UnnamedCalls {
  #open: ToolFields[] = [];
  #lastCallAt = -1;
  #made = 0;

  /** `at` is the index of the message that holds the call. */
  call(at: number, tool: ToolFields): JsonObject {
    if (at > this.#lastCallAt + 1) this.#open = [];
    this.#lastCallAt = at;
    const call = { ...tool, id: tool.id || this.#newId() };
    this.#open.push(call);
    return callBlock(call);
  }

  /** The calls in JSON text that holds one `{name, arguments}` or a list, if it is such text. */
  callsInText(at: number, text: unknown): JsonObject[] | undefined {
    const calls = [jsonIn(text)].flat().map(fieldsIn);
    if (calls.length === 0 || calls.some(({ name }) => typeof name !== 'string')) return undefined;
    return calls.map(({ id, name, arguments: value, ...extra }) =>
      this.call(at, { id: typeof id === 'string' ? id : undefined, name, value, extra }),
    );
  }

  result(tool: ToolFields): JsonObject {
    const at = this.#open.findIndex(({ id, name }) =>
      tool.id ? id === tool.id : !tool.name || name === tool.name,
    );
    const [call] = at === -1 ? [] : this.#open.splice(at, 1);
    return resultBlock({ ...tool, id: call?.id ?? (tool.id || this.#newId()) });
  }

  #newId(): string {
    return `call-${++this.#made}`;
  }
}
