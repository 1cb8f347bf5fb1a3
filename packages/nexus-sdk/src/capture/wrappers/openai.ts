import { chatEvent, listOf } from '../mappers/events.js';
import { mapCompletion, mapOpenAIMessage } from '../mappers/openai.js';
import { isModelItem, mapResponse, mapResponseItem } from '../mappers/openai-responses.js';
import { assembleCompletion } from '../streams/openai-chat.js';
import { assembleResponse } from '../streams/openai-responses.js';
import type { CaptureOptions, SessionSource } from './model-call.js';
import { hasAssistantRole, type ProviderApi } from './provider-api.js';
import { wrapClient } from './wrap-client.js';

const completions: ProviderApi = {
  readPrompt: ({ messages }) => ({
    messages: listOf(messages, 'messages'),
    isFromModel: hasAssistantRole,
    map: mapOpenAIMessage,
  }),
  mapReply: mapCompletion,
  assemble: assembleCompletion,
};

const responses: ProviderApi = {
  readPrompt: ({ input, instructions, previous_response_id: previous }) => ({
    instructions: instructions && !previous ? [chatEvent('system', instructions)] : [],
    messages:
      typeof input === 'string' ? [{ role: 'user', content: input }] : listOf(input, 'input'),
    isFromModel: isModelItem,
    map: mapResponseItem,
  }),
  mapReply: mapResponse,
  assemble: assembleResponse,
};

/** A view of an `openai` client that records its chat completions and responses in a session. */
export function wrapOpenAI<Client extends { chat: object } | { responses: object }>(
  client: Client,
  session: SessionSource,
  options: CaptureOptions = {},
): Client {
  return wrapClient(client, { chat: { completions }, responses }, session, options);
}
