import { isJsonObject, type JsonObject } from '../../../protocol/json-object.js';
import { type Assembler, appendText, entryOf } from '../assembler.js';
import {
  chatEvent,
  fieldsOf,
  listOf,
  type MappedEvent,
  toolEvent,
  withDetails,
} from '../events.js';
import { mapOpenAIMessage } from './chat-messages.js';

/** Items in which the application or the platform steers the model. */
const SYSTEM_ITEMS =
  /^(?:configuration_update|compaction_trigger|current_time_reminder|reasoning_deadline)$/;
/** Results that only the provider gives, within a reply. */
const HOSTED_RESULTS = /^(?:program_output|clock_call_output|multi_agent_call_output)$/;
const ARGUMENT_KEYS = ['arguments', 'input', 'action', 'actions', 'operation', 'code'];
const RESULT_KEYS = ['output', 'result', 'tools'];

/** Whose voice an item of the Responses API is in. A reference stands for an item of the model's. */
export function speakerOf(item: unknown): unknown {
  const { role, type, execution } = fieldsOf(item, 'an item');
  const kind = String(type);
  if (role !== undefined) return role;
  if (SYSTEM_ITEMS.test(kind)) return 'system';
  const isHosted = execution === 'server' || HOSTED_RESULTS.test(kind);
  return /_(output|response)$/.test(kind) && !isHosted ? 'user' : 'assistant';
}

/** Takes out the first of these members that has a value. */
function take(fields: JsonObject, keys: string[]): { value: unknown; others: JsonObject } {
  const key = keys.find((each) => fields[each] !== undefined && fields[each] !== null) ?? '';
  const { [key]: value, ...others } = fields;
  return { value, others };
}

/** A built-in tool runs at the provider, so its one item holds both the call and the outcome. */
function mapBuiltInCall(item: unknown): MappedEvent[] {
  const { type, id, name = type, status, ...fields } = fieldsOf(item, 'an item');
  const { arguments: args, action, queries, code, error, ...rest } = fields;
  const { output, outputs, result, results, ...extra } = rest;
  const call = toolEvent('tool.called', {
    id,
    name,
    value: args ?? action ?? queries ?? code,
    extra: { type, ...extra },
  });
  if (error || status === 'failed') {
    return [call, toolEvent('tool.failed', { id, name, value: error ?? status })];
  }
  const value = output ?? outputs ?? result ?? results;
  // An image comes with the status `generating`.
  if (status !== undefined && status !== 'completed' && !result) return [call];
  return [call, toolEvent('tool.completed', { id, name, value })];
}

/** Maps an item of the Responses API, input or output. One of an unknown type is kept as a block. */
export function mapResponseItem(item: unknown): MappedEvent[] {
  const { type, status, ...fields } = fieldsOf(item, 'an item');
  if (fields.role !== undefined) return mapOpenAIMessage(fields);
  const kind = String(type);
  const extraType = kind.startsWith('function_call') ? undefined : type;
  const { call_id: callId, name, ...rest } = fields;
  const isResult = kind.endsWith('_output');
  // A search that the provider runs has no call ID, and its two items have different IDs. Other
  // servers and tools join a result to its call by the item's own ID.
  const ownId = kind.startsWith('tool_search_') ? 'tool_search' : (rest.id ?? callId);
  const id = callId || ownId;
  if (isResult) {
    const { value, others } = take(rest, RESULT_KEYS);
    const result = { id, name, value, extra: { type: extraType, ...others } };
    return [toolEvent(status === 'failed' ? 'tool.failed' : 'tool.completed', result)];
  }
  if (callId !== undefined || kind === 'tool_search_call') {
    const { value, others } = take(rest, ARGUMENT_KEYS);
    // A tool with no such member has its arguments among the item's own.
    const { id: itemId, execution, ...given } = others;
    const extra = {
      type: extraType,
      ...(value === undefined ? { id: itemId, execution } : others),
    };
    return [toolEvent('tool.called', { id, name: name ?? type, value: value ?? given, extra })];
  }
  if (kind.endsWith('_call')) return mapBuiltInCall(item);
  return [chatEvent(speakerOf(item), [item])];
}

/** Whether a value is an item that only the Responses API has, as against a plain message. */
export function isResponseItem(value: unknown): boolean {
  if (!isJsonObject(value) || 'role' in value || typeof value.type !== 'string') return false;
  return value.type === 'reasoning' || /_(call|output)$/.test(value.type);
}

/** Maps a whole reply of the Responses API. */
export function mapResponse(response: unknown): MappedEvent[] {
  const { id, model, usage, output, status, incomplete_details } = fieldsOf(response, 'a response');
  return withDetails('assistant', listOf(output, 'output').flatMap(mapResponseItem), {
    messageId: id,
    model,
    usage,
    extra: { status, incomplete_details },
  });
}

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
