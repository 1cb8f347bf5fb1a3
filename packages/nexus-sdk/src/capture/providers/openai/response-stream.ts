import { isJsonObject, type JsonObject } from '../../../protocol/json-object.js';
import { type Assembler, appendText, entryOf } from '../assembler.js';

const WHOLE_EVENTS: readonly unknown[] = ['response.completed', 'response.incomplete'];

/** Where each kind of delta belongs in its item. They matter only if the item is never done. */
const DELTA_KEYS = new Map<unknown, string>([
  ['response.output_text.delta', 'content'],
  ['response.refusal.delta', 'refusal'],
  ['response.reasoning_summary_text.delta', 'summary'],
  ['response.function_call_arguments.delta', 'arguments'],
  ['response.mcp_call_arguments.delta', 'arguments'],
  ['response.custom_tool_call_input.delta', 'input'],
]);

export function assembleResponse(): Assembler {
  let response: JsonObject = {};
  let complete = false;
  const items = new Map<unknown, JsonObject>();
  return {
    add(event) {
      if (isJsonObject(event.response)) response = structuredClone(event.response);
      if (isJsonObject(event.item)) items.set(event.output_index, structuredClone(event.item));
      if (event.type === 'error') response.error = { code: event.code, message: event.message };
      complete ||= WHOLE_EVENTS.includes(event.type);
      const key = DELTA_KEYS.get(event.type);
      if (key !== undefined) {
        const item = entryOf(items, event.output_index, (): JsonObject => ({ role: 'assistant' }));
        appendText(item, key, event.delta);
      }
      return typeof event.type === 'string' && event.type.endsWith('.delta');
    },
    reply() {
      const isWhole = complete && Array.isArray(response.output) && response.output.length > 0;
      return isWhole ? response : { ...response, output: [...items.values()] };
    },
    isComplete: () => complete,
    isLast: ({ type }) => WHOLE_EVENTS.includes(type) || type === 'response.failed',
  };
}
