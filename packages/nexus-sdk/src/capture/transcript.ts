import { mapAnthropicMessage, mapToolBlock } from './providers/anthropic/messages.js';
import { fieldsOf, type MappedEvent } from './providers/events.js';
import { isGeminiMessage, mapGeminiMessage } from './providers/gemini/messages.js';
import { gatherChunks, mapChunks } from './providers/langchain/chunks.js';
import { mapLangChainFields, readLangChainMessage } from './providers/langchain/messages.js';
import { mapOpenAIMessage } from './providers/openai/chat-messages.js';
import { isResponseItem, mapResponseItem } from './providers/openai/responses.js';
import { mapVercelMessage, mapVercelToolPart } from './providers/vercel/index.js';

/** Maps a message of OpenAI, Anthropic, Gemini, LangChain or the AI SDK, as its shape tells. */
export function mapMessage(message: unknown): MappedEvent[] {
  const langChain = readLangChainMessage(message);
  if (langChain) return mapLangChainFields(langChain.role, langChain.fields);
  if (isResponseItem(message)) return mapResponseItem(message);
  const fields = fieldsOf(message, 'a message');
  if (isGeminiMessage(fields)) return mapGeminiMessage(message);
  const { type, content, tool_calls: calls } = fields;
  if (Array.isArray(content) && content.some(mapVercelToolPart)) return mapVercelMessage(message);
  const isAnthropic = type === 'message' || (Array.isArray(content) && content.some(mapToolBlock));
  // A message without tools reads the same either way.
  return isAnthropic && !calls ? mapAnthropicMessage(message) : mapOpenAIMessage(message);
}

/**
 * Maps a conversation, giving the events of each message at that message's index. The chunks of a
 * LangChain stream become one message. Throws a TypeError that numbers the message at fault.
 */
export function mapTranscript(messages: readonly unknown[]): MappedEvent[][] {
  const chunksAt = gatherChunks(messages);
  return messages.map((message, index) => {
    try {
      const chunks = chunksAt.get(index);
      return chunks ? mapChunks(chunks) : mapMessage(message);
    } catch (cause) {
      if (!(cause instanceof TypeError)) throw cause;
      throw new TypeError(`message ${index + 1}: ${cause.message}`, { cause });
    }
  });
}
