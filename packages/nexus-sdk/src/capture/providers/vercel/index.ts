import { isJsonObject, type JsonObject } from '../../../protocol/json-object.js';
import { givenFields } from '../assembler.js';
import {
  fieldsOf,
  listOf,
  type MappedEvent,
  mapBlocks,
  toolEvent,
  withDetails,
} from '../events.js';
import { byRole, type ModelApi, type Provider } from '../provider.js';
import { assembleGeneration } from './stream.js';

/** Maps a part of the AI SDK that is a tool call or a result, in a prompt or in a reply. */
export function mapVercelToolPart(part: unknown): MappedEvent | undefined {
  if (!isJsonObject(part)) return undefined;
  const { type, toolCallId: id, toolName: name, ...fields } = part;
  if (typeof id !== 'string') return undefined;
  if (type === 'tool-call') {
    // Version 4 has `args`.
    const { input, args, ...extra } = fields;
    return toolEvent('tool.called', { id, name, value: input ?? args, extra });
  }
  if (type !== 'tool-result') return undefined;
  // A prompt wraps the result as `output: { type, value }`; a provider's own tool gives `result`.
  const { output, result, isError, ...extra } = fields;
  const wrapper = isJsonObject(output) ? output : {};
  const failed = isError === true || /^(error-|execution-denied)/.test(String(wrapper.type));
  const value = 'value' in wrapper ? wrapper.value : (output ?? result);
  return toolEvent(failed ? 'tool.failed' : 'tool.completed', { id, name, value, extra });
}

/** Maps a message of the Vercel AI SDK. Unknown parts are kept as they are. */
export function mapVercelMessage(message: unknown): MappedEvent[] {
  const { role, content } = fieldsOf(message, 'a message');
  return mapBlocks(role, content, mapVercelToolPart);
}

export function mapGeneration(generation: JsonObject, modelId?: string): MappedEvent[] {
  const { content, usage, finishReason, response } = generation;
  const { id: messageId, modelId: model = modelId } = givenFields(response);
  const parts = listOf(content, 'content');
  const events = parts.length > 0 ? mapVercelMessage({ role: 'assistant', content }) : [];
  return withDetails('assistant', events, { messageId, model, usage, extra: { finishReason } });
}

/** The AI SDK's gateway takes a call in the SDK's own form, and its model in a header. */
const gatewayApi: ModelApi = {
  name: 'vercel.gateway',
  readPrompt: ({ prompt }) => byRole(prompt, mapVercelMessage, 'prompt'),
  mapReply: (reply) => mapGeneration(reply),
  summarize: ({ response, finishReason, usage }) => ({
    model: givenFields(response).modelId,
    finish: givenFields(finishReason).unified ?? finishReason,
    usage,
  }),
  assemble: assembleGeneration,
};

export const GATEWAY_MODEL_HEADERS = ['ai-language-model-id', 'ai-model-id'];

/** The same form, as the SDK's middleware records it. */
export const generationApi: ModelApi = {
  ...gatewayApi,
  name: 'vercel.ai',
  readPrompt: ({ messages }) => byRole(messages, mapVercelMessage, 'prompt'),
};

export const vercel: Provider = {
  apis: [gatewayApi, generationApi],
  route: (method, path) =>
    method === 'POST' && path.endsWith('/language-model')
      ? { kind: 'call', api: gatewayApi, fits: ({ prompt }) => Array.isArray(prompt) }
      : undefined,
  usage: {
    inputTokens: ['inputTokens.total'],
    cachedTokens: ['inputTokens.cacheRead'],
    cacheWriteTokens: ['inputTokens.cacheWrite'],
    outputTokens: ['outputTokens.total'],
    reasoningTokens: ['outputTokens.reasoning'],
  },
};
