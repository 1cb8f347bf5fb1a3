import { anthropicMessages as messages } from '../apis/anthropic.js';
import type { CaptureOptions, SessionSource } from '../calls/options.js';
import { type Resources, wrapClient } from './wrap-client.js';

const RESOURCES: Resources = {
  messages: { create: messages },
  beta: { messages: { create: messages } },
  completions: { create: 'unreadable' },
};

/** A view of an Anthropic client that records its messages, beta ones included, in a session. */
export function wrapAnthropic<Client extends { messages: object }>(
  client: Client,
  session: SessionSource,
  options: CaptureOptions = {},
): Client {
  return wrapClient(client, RESOURCES, session, options);
}
