import { isJsonObject, type JsonObject } from '../../../protocol/json-object.js';
import { listOf, type MappedEvent } from '../events.js';
import { type LangChainMessage, mapLangChainFields, readLangChainMessage } from './messages.js';

/** Strings that a stream sends piece by piece. Any other string is repeated whole, or sent once. */
const STREAMED_KEYS = new Set([
  'content',
  'text',
  'args',
  'arguments',
  'input',
  'partial_json',
  'thinking',
  'signature',
  'reasoning',
  'reasoning_content',
  'refusal',
]);

function asBlocks(content: unknown): unknown[] {
  if (Array.isArray(content)) return content;
  return content === '' ? [] : [{ type: 'text', text: content }];
}

/** Pieces of one block or call share an `index`. */
function mergeLists(earlier: unknown[], later: unknown[]): unknown[] {
  const merged = [...earlier];
  for (const piece of later) {
    const index = isJsonObject(piece) ? piece.index : undefined;
    const at =
      typeof index === 'number'
        ? merged.findIndex((item) => isJsonObject(item) && item.index === index)
        : -1;
    if (at === -1) merged.push(piece);
    else merged[at] = mergeValues('', merged[at], piece);
  }
  return merged;
}

function mergeValues(key: string, earlier: unknown, later: unknown): unknown {
  if (earlier === undefined || earlier === null) return later;
  if (later === undefined || later === null) return earlier;
  if (typeof earlier === 'string' && typeof later === 'string') {
    return STREAMED_KEYS.has(key) ? earlier + later : earlier || later;
  }
  if (key === 'content') return mergeLists(asBlocks(earlier), asBlocks(later));
  if (Array.isArray(earlier) && Array.isArray(later)) return mergeLists(earlier, later);
  if (isJsonObject(earlier) && isJsonObject(later)) return mergeObjects(earlier, later);
  // Each chunk counts only its own tokens.
  if (key.endsWith('_tokens') && typeof earlier === 'number' && typeof later === 'number') {
    return earlier + later;
  }
  return later;
}

function mergeObjects(earlier: JsonObject, later: JsonObject): JsonObject {
  const merged = new Map(Object.entries(earlier));
  for (const [key, value] of Object.entries(later)) {
    merged.set(key, mergeValues(key, merged.get(key), value));
  }
  return Object.fromEntries(merged);
}

/** Gathers each streamed LangChain message at the index of its first chunk; later ones get none. */
export function gatherChunks(messages: readonly unknown[]): Map<number, LangChainMessage[]> {
  const byIndex = new Map<number, LangChainMessage[]>();
  const open = new Map<unknown, LangChainMessage[]>();
  messages.forEach((message, index) => {
    const read = readLangChainMessage(message);
    const id = read?.fields.id ?? undefined;
    const group = open.get(id);
    if (!read?.isChunk) open.delete(id);
    // Chunks without an ID belong together only while nothing comes between them.
    if (!read?.isChunk || id !== undefined) open.delete(undefined);
    if (read?.isChunk) {
      const chunks = group ?? [];
      chunks.push(read);
      open.set(id, chunks);
      byIndex.set(index, group ? [] : chunks);
    } else if (group && id !== undefined) {
      // The whole message follows its chunks, and stands for them.
      group.length = 0;
    }
  });
  return byIndex;
}

/** Maps the chunks of a streamed message as the whole message. */
export function mapChunks(chunks: LangChainMessage[]): MappedEvent[] {
  if (!chunks[0]) return [];
  const merged = chunks.map(({ fields }) => fields).reduce(mergeObjects, {});
  const calls = listOf(merged.tool_call_chunks, 'tool_call_chunks');
  // A chunk's own `tool_calls` are guesses made from a fragment of the arguments.
  if (calls.length > 0) Object.assign(merged, { tool_calls: calls, invalid_tool_calls: [] });
  return mapLangChainFields(chunks[0].role, merged);
}
