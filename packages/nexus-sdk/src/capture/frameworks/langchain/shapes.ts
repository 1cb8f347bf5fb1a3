import { isJsonObject, type JsonObject } from '../../../protocol/json-object.js';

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
