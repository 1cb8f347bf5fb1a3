import type { JsonObject } from '@rainlib/nexus-sdk/internal';
import { DATA_EVENTS, event, type Place, type ProviderApi } from './api.js';

function partFrames(part: Place, index: number): JsonObject[] {
  const type = part.at('type').value;
  if (type === 'text' || type === 'reasoning') {
    const id = String(index);
    return [
      { type: `${type}-start`, id, ...part.only('providerMetadata') },
      ...part
        .at('text')
        .pieces()
        .map((delta) => ({ type: `${type}-delta`, id, delta })),
      { type: `${type}-end`, id, ...part.only('providerMetadata') },
    ];
  }
  if (type !== 'tool-call') return [part.ref];
  const id = part.at('toolCallId').ref;
  return [
    { type: 'tool-input-start', id, ...part.only('toolName', 'providerExecuted', 'dynamic') },
    ...part
      .at('input')
      .pieces()
      .map((delta) => ({ type: 'tool-input-delta', id, delta })),
    { type: 'tool-input-end', id },
    part.ref,
  ];
}

/** The AI SDK's gateway, whose frames are the SDK's own parts. */
export const gateway: ProviderApi = {
  names: ['vercel.gateway'],
  fields: {
    cacheMarkers: ['cacheControl'],
    drawn: ['toolCallId', 'itemId', 'reasoningEncryptedContent'],
  },
  framing: () => ({
    ...DATA_EVENTS,
    failure: (body) => event({ type: 'error', ...body.only('error') }),
  }),
  frames: (reply) => [
    { type: 'stream-start', warnings: [] },
    { type: 'response-metadata', ...reply.at('response').without('type') },
    ...reply.at('content').items().flatMap(partFrames),
    { type: 'finish', ...reply.without('type', 'content', 'response') },
  ],
  begun: (text) => ({ content: [{ type: 'text', text }] }),
  errorBody: ({ message, code = null, type = code }) => ({ error: { message, type } }),
};
