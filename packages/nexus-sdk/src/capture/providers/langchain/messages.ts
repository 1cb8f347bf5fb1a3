import { isJsonObject, type JsonObject } from '../../../protocol/json-object.js';
import { mapToolBlock } from '../anthropic/messages.js';
import {
  fieldsOf,
  isEmpty,
  listOf,
  type MappedEvent,
  mapBlocks,
  roleOf,
  toolEvent,
  withDetails,
} from '../events.js';
import { mapOpenAIToolCall } from '../openai/chat-messages.js';

/** A LangChain message, whichever way it was written. */
export interface LangChainMessage {
  role: unknown;
  isChunk: boolean;
  fields: JsonObject;
}

/** By message type, or by class name without `Message`. A chat message names its own role. */
const ROLES = new Map([
  ['human', 'user'],
  ['ai', 'assistant'],
  ['system', 'system'],
  ['developer', 'developer'],
  ['tool', 'tool'],
  ['function', 'function'],
  ['chat', undefined],
  ['generic', undefined],
]);

function named(name: unknown, fields: unknown): LangChainMessage | undefined {
  if (typeof name !== 'string' || typeof fields !== 'object' || fields === null) return undefined;
  const type = name.replace(/Message(Chunk)?$/, '').toLowerCase();
  if (!ROLES.has(type)) return undefined;
  const known = fields as JsonObject;
  return { role: ROLES.get(type) ?? known.role, isChunk: name.endsWith('Chunk'), fields: known };
}

/**
 * Recognises a live message, the constructor form of `dumpd` and `toJSON`, the stored form of
 * `messages_to_dict`, Python's `model_dump`, and an entry of LangGraph's `messages` stream.
 */
export function readLangChainMessage(value: unknown): LangChainMessage | undefined {
  if (Array.isArray(value)) {
    // A stream gives [message, metadata], or with subgraphs [namespace, [message, metadata]].
    const pair = Array.isArray(value[1]) ? value[1] : value;
    const isEntry = pair.length === 2 && isJsonObject(pair[1]) && 'langgraph_node' in pair[1];
    return isEntry ? readLangChainMessage(pair[0]) : undefined;
  }
  if (typeof value !== 'object' || value === null) return undefined;
  const message = value as JsonObject;
  if (typeof message._getType === 'function') return named(message._getType(), message);
  if (message.type === 'constructor' && Array.isArray(message.id)) {
    return named(message.id.at(-1), message.kwargs);
  }
  if (isJsonObject(message.data)) return named(message.type, message.data);
  return 'content' in message ? named(message.type, message) : undefined;
}

/** Blocks in which a provider's content repeats a call that is also in `tool_calls`. */
const CALL_BLOCK_TYPES: readonly unknown[] = [
  'tool_use',
  'tool_call',
  'tool_call_chunk',
  'function_call',
];

function mapCall(call: unknown): MappedEvent {
  const { id, name, args, error } = fieldsOf(call, 'a tool call');
  return toolEvent('tool.called', { id, name, value: args, extra: { error } });
}

/** LangChain's parsed calls, or the provider's own where it parsed none. */
function mapCalls(fields: JsonObject, rawCalls: unknown, legacyCall: unknown): MappedEvent[] {
  const parsed = [
    ...listOf(fields.tool_calls, 'tool_calls'),
    ...listOf(fields.invalid_tool_calls, 'invalid_tool_calls'),
  ];
  if (parsed.length > 0) return parsed.map(mapCall);
  const hasLegacy = legacyCall && !isEmpty(legacyCall);
  const raw = hasLegacy ? [{ function: legacyCall }] : listOf(rawCalls, 'tool_calls');
  return raw.map(mapOpenAIToolCall);
}

function contentBesideCalls(content: unknown, calls: MappedEvent[]): unknown {
  if (calls.length === 0) return content;
  // LangChain writes an empty string where the provider sent no content.
  if (!Array.isArray(content)) return content === '' ? null : content;
  const ids = new Set(calls.map(({ payload }) => payload.call_id));
  const names = new Set(calls.map(({ payload }) => payload.name));
  function repeatsCall(block: unknown): boolean {
    if (!isJsonObject(block)) return false;
    // Gemini's block has no ID.
    if (isJsonObject(block.functionCall)) return names.has(block.functionCall.name);
    return CALL_BLOCK_TYPES.includes(block.type) && ids.has(block.call_id ?? block.id);
  }
  const others = content.filter((block) => !repeatsCall(block));
  return others.length > 0 ? others : null;
}

export function mapLangChainFields(role: unknown, fields: JsonObject): MappedEvent[] {
  const { content, name, id: messageId, usage_metadata: usage } = fields;
  const metadata = fieldsOf(fields.response_metadata ?? {}, '"response_metadata"');
  const additional = fieldsOf(fields.additional_kwargs ?? {}, '"additional_kwargs"');
  const { tool_calls: rawCalls, function_call: legacyCall, ...kwargs } = additional;
  const extra = { additional_kwargs: kwargs, response_metadata: metadata };

  if (role === 'tool' || role === 'function') {
    const result = toolEvent(fields.status === 'error' ? 'tool.failed' : 'tool.completed', {
      id: fields.tool_call_id,
      name,
      value: content,
      extra: { artifact: fields.artifact, ...extra },
    });
    return withDetails(role, [result], { messageId });
  }
  const calls = mapCalls(fields, rawCalls, legacyCall);
  const events = [
    ...mapBlocks(roleOf(role), contentBesideCalls(content, calls), mapToolBlock),
    ...calls,
  ];
  const model = metadata.model_name ?? metadata.model;
  return withDetails(role, events, { messageId, model, usage, extra: { name, ...extra } });
}

/**
 * Maps one whole LangChain message, live or serialised. A call that the message holds in several
 * places gets one event. For the chunks of a stream, use `mapTranscript`.
 */
export function mapLangChainMessage(message: unknown): MappedEvent[] {
  const read = readLangChainMessage(message);
  if (!read) throw new TypeError('a LangChain message must have a known type');
  return mapLangChainFields(read.role, read.fields);
}
