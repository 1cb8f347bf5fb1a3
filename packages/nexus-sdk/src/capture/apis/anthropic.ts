import { mapAnthropicMessage } from '../mappers/anthropic.js';
import { chatEvent, listOf } from '../mappers/events.js';
import { assembleMessage } from '../streams/anthropic.js';
import { type ModelApi, roleField } from './model-api.js';

export const anthropicMessages: ModelApi = {
  name: 'anthropic.messages',
  readPrompt: (request) => ({
    instructions: request.system ? [chatEvent('system', request.system)] : [],
    messages: listOf(request.messages, 'messages'),
    roleOf: roleField,
    map: mapAnthropicMessage,
  }),
  mapReply: mapAnthropicMessage,
  summarize: ({ model, stop_reason: finish, usage }) => ({ model, finish, usage }),
  assemble: assembleMessage,
};
