import type { JsonObject } from '../../../protocol/json-object.js';
import { messagesApi } from '../anthropic/index.js';
import { givenFields } from '../assembler.js';
import { isEmpty, withDetails } from '../events.js';
import { plainApi } from '../plain.js';
import { byRole, type ModelApi, type Provider, type Route } from '../provider.js';
import { mapBedrockMessage } from './messages.js';
import { assembleConverse } from './stream.js';

/** Not every client encodes the slash in an ARN. */
const PATH =
  /\/model\/([^/]+|arn[^/]+\/[^/]+)\/(converse|converse-stream|invoke|invoke-with-response-stream)$/;

const converse: ModelApi = {
  name: 'bedrock.converse',
  readPrompt: ({ system, messages }) => ({
    instructions: isEmpty(system) ? [] : mapBedrockMessage({ role: 'system', content: system }),
    ...byRole(messages, mapBedrockMessage),
  }),
  mapReply({ output, stopReason, usage }) {
    const { message } = givenFields(output);
    const events = mapBedrockMessage({ role: 'assistant', ...givenFields(message) });
    return withDetails('assistant', events, { usage, extra: { stop_reason: stopReason } });
  },
  summarize: ({ stopReason: finish, usage, trace }) => ({
    // Only a prompt router says which model answered.
    model: givenFields(givenFields(trace).promptRouter).invokedModelId,
    finish,
    usage,
  }),
  assemble: assembleConverse,
};

/** An ARN may not say whose model it is, and other models' bodies have `messages` too. */
function isForClaude({ anthropic_version: version, messages }: JsonObject): boolean {
  return typeof version === 'string' && Array.isArray(messages);
}

function decoded(id: string): string {
  try {
    return decodeURIComponent(id);
  } catch {
    return id;
  }
}

function route(method: string, path: string): Route | undefined {
  const [, id, action] = (method === 'POST' && PATH.exec(path)) || [];
  if (!id || !action) return undefined;
  const model = decoded(id);
  if (action.startsWith('converse'))
    return { kind: 'call', api: converse, fits: () => true, model };
  return { kind: 'call', api: messagesApi, fits: isForClaude, otherwise: plainApi, model };
}

export const bedrock: Provider = {
  apis: [converse],
  route,
  finishWords: { guardrail_intervened: 'filtered', content_filtered: 'filtered' },
  usage: {
    inputTokens: ['inputTokens'],
    cachedTokens: ['cacheReadInputTokens'],
    cacheWriteTokens: ['cacheWriteInputTokens'],
    outputTokens: ['outputTokens'],
    leftOut: { inputTokens: ['cacheReadInputTokens', 'cacheWriteInputTokens'] },
    total: ['totalTokens'],
  },
};
