import { isJsonObject, type JsonObject } from '../../protocol/json-object.js';
import { chatEvent, listOf } from '../mappers/events.js';
import { mapCompletion, mapOpenAIMessage } from '../mappers/openai.js';
import { isModelItem, mapResponse, mapResponseItem } from '../mappers/openai-responses.js';
import { assembleCompletion } from '../streams/openai-chat.js';
import { assembleResponse } from '../streams/openai-responses.js';
import { type ModelApi, roleField } from './model-api.js';

export const openAIChat: ModelApi = {
  name: 'openai.chat',
  readPrompt: ({ messages }) => ({
    messages: listOf(messages, 'messages'),
    roleOf: roleField,
    map: mapOpenAIMessage,
  }),
  mapReply: mapCompletion,
  summarize({ model, choices, usage }) {
    const first = Array.isArray(choices) ? (choices[0] as JsonObject | undefined) : undefined;
    return { model, finish: first?.finish_reason, usage };
  },
  assemble: assembleCompletion,
};

export const openAIResponses: ModelApi = {
  name: 'openai.responses',
  readPrompt: ({ input, instructions, prompt }) => ({
    instructions: [
      ...(instructions ? [chatEvent('system', instructions)] : []),
      // A stored prompt's variables often hold the user's question.
      ...(isJsonObject(prompt) ? [chatEvent('user', [{ type: 'prompt', ...prompt }])] : []),
    ],
    messages:
      typeof input === 'string' ? [{ role: 'user', content: input }] : listOf(input, 'input'),
    roleOf: (item) => (isModelItem(item) ? 'assistant' : roleField(item)),
    map: mapResponseItem,
  }),
  mapReply: mapResponse,
  summarize({ model, status, incomplete_details: details, usage }) {
    return { model, finish: (details as JsonObject | null)?.reason ?? status, usage };
  },
  assemble: assembleResponse,
};

/** Whether a background response has yet to bring its result. */
export function isPending({ status }: JsonObject): boolean {
  return status === 'queued' || status === 'in_progress';
}
