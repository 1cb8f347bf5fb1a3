import { mapAnthropicMessage } from '../mappers/anthropic.js';
import { chatEvent, listOf } from '../mappers/events.js';
import { assembleMessage } from '../streams/anthropic.js';
import type { CaptureOptions, SessionSource } from './model-call.js';
import { hasAssistantRole, type ProviderApi } from './provider-api.js';
import { wrapClient } from './wrap-client.js';

const messages: ProviderApi = {
  readPrompt: (request) => ({
    instructions: request.system ? [chatEvent('system', request.system)] : [],
    messages: listOf(request.messages, 'messages'),
    isFromModel: hasAssistantRole,
    map: mapAnthropicMessage,
  }),
  mapReply: mapAnthropicMessage,
  assemble: assembleMessage,
};

/** A view of an Anthropic client that records its messages, beta ones included, in a session. */
export function wrapAnthropic<Client extends { messages: object }>(
  client: Client,
  session: SessionSource,
  options: CaptureOptions = {},
): Client {
  return wrapClient(client, { messages, beta: { messages } }, session, options);
}
