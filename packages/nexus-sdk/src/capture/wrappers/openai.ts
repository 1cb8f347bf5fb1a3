import { openAIChat, openAIResponses } from '../apis/openai.js';
import type { CaptureOptions, SessionSource } from '../calls/options.js';
import { type Resources, wrapClient } from './wrap-client.js';

const responses: Resources = { create: openAIResponses, retrieve: 'retrieve', cancel: 'cancel' };

const RESOURCES: Resources = {
  chat: { completions: { create: openAIChat } },
  responses,
  // Version 4 keeps its helpers under `beta.chat`, and they call `chat.completions.create`.
  beta: { responses, chat: { completions: {} } },
  completions: { create: 'unreadable' },
};

/** A view of an `openai` client that records its chat completions and responses in a session. */
export function wrapOpenAI<Client extends { chat: object } | { responses: object }>(
  client: Client,
  session: SessionSource,
  options: CaptureOptions = {},
): Client {
  return wrapClient(client, RESOURCES, session, options);
}
