import type { JsonObject } from '../../../protocol/json-object.js';
import { chatEvent } from '../events.js';
import { byRole, type ModelApi, type Provider, type Route } from '../provider.js';
import { mapAnthropicMessage } from './messages.js';
import { assembleMessage } from './stream.js';

const VERTEX_PATH = /\/publishers\/anthropic\/models\/([^/]+):(?:rawPredict|streamRawPredict)$/;

export const messagesApi: ModelApi = {
  name: 'anthropic.messages',
  readRequest: ({ model, stream }) => ({ model, isStream: stream === true }),
  readPrompt: ({ system, messages }) => ({
    ...byRole(messages, mapAnthropicMessage),
    instructions: system ? [chatEvent('system', system)] : [],
  }),
  mapReply: mapAnthropicMessage,
  summarize: ({ model, stop_reason: finish, usage }) => ({ model, finish, usage }),
  assemble: assembleMessage,
};

function hasMessages({ messages }: JsonObject): boolean {
  return Array.isArray(messages);
}

function route(method: string, path: string): Route | undefined {
  if (method !== 'POST') return undefined;
  if (path.endsWith('/messages')) {
    const fits = (request: JsonObject) => typeof request.model === 'string' && hasMessages(request);
    return { kind: 'call', api: messagesApi, fits, isCommonPath: true };
  }
  if (path.endsWith('/count-tokens:rawPredict')) return { kind: 'other' };
  const model = VERTEX_PATH.exec(path)?.[1];
  return model ? { kind: 'call', api: messagesApi, fits: hasMessages, model } : undefined;
}

export const anthropic: Provider = {
  apis: [messagesApi],
  route,
  finishWords: {
    end_turn: 'stop',
    stop_sequence: 'stop',
    tool_use: 'tool_calls',
    max_tokens: 'length',
    model_context_window_exceeded: 'length',
    refusal: 'filtered',
  },
  usage: {
    inputTokens: ['input_tokens'],
    cachedTokens: ['cache_read_input_tokens'],
    cacheWriteTokens: ['cache_creation_input_tokens'],
    outputTokens: ['output_tokens'],
    reasoningTokens: ['output_tokens_details.thinking_tokens'],
    // A gateway that repeats these beside `prompt_tokens` has already added them.
    leftOut: { input_tokens: ['cache_read_input_tokens', 'cache_creation_input_tokens'] },
    passes: 'iterations',
  },
};
