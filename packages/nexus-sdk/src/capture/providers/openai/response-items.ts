import { isJsonObject } from '../../../protocol/json-object.js';
import {
  chatEvent,
  fieldsOf,
  listOf,
  type MappedEvent,
  toolEvent,
  withDetails,
} from '../events.js';
import { mapOpenAIMessage } from './chat-messages.js';

/** Whether the model wrote this item of a Responses API input. A reference stands for such an item. */
export function isModelItem(item: unknown): boolean {
  const { role, type } = fieldsOf(item, 'an item');
  if (role !== undefined) return role === 'assistant';
  return !/_(output|response)$/.test(String(type));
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
  if (status !== undefined && status !== 'completed') return [call];
  const value = output ?? outputs ?? result ?? results;
  return [call, toolEvent('tool.completed', { id, name, value })];
}

/** Maps an item of the Responses API, input or output. One of an unknown type is kept as a block. */
export function mapResponseItem(item: unknown): MappedEvent[] {
  const { type, status, ...fields } = fieldsOf(item, 'an item');
  if (fields.role !== undefined) return mapOpenAIMessage(fields);
  const kind = String(type);
  const extraType = kind.startsWith('function_call') ? undefined : type;
  const { call_id: callId, name, ...rest } = fields;
  // Some servers leave `call_id` empty, and join a result to its call by the item's own ID.
  const id = callId === undefined ? undefined : callId || (rest.id ?? callId);
  if (id !== undefined && kind.endsWith('_output')) {
    const { output, ...extra } = rest;
    const result = { id, name, value: output, extra: { type: extraType, ...extra } };
    return [toolEvent(status === 'failed' ? 'tool.failed' : 'tool.completed', result)];
  }
  if (id !== undefined) {
    const { arguments: args, input, action, operation, ...extra } = rest;
    const value = args ?? input ?? action ?? operation;
    const call = { id, name: name ?? type, value, extra: { type: extraType, ...extra } };
    return [toolEvent('tool.called', call)];
  }
  if (kind.endsWith('_call')) return mapBuiltInCall(item);
  return [chatEvent(isModelItem(item) ? 'assistant' : 'user', [item])];
}

/** Whether a value is an item that only the Responses API has, as against a plain message. */
export function isResponseItem(value: unknown): boolean {
  if (!isJsonObject(value) || 'role' in value || typeof value.type !== 'string') return false;
  return value.type === 'reasoning' || /_call(_output)?$/.test(value.type);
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
