import { isJsonObject, type JsonObject } from '../../../protocol/json-object.js';
import { toJsonWithin } from '../../../protocol/to-json-value.js';
import { MAX_CALL_BODY_BYTES } from '../../parts/call-body.js';
import { givenFields } from '../assembler.js';
import {
  fieldsOf,
  listOf,
  type MappedEvent,
  mapBlocks,
  toolEvent,
  withDetails,
} from '../events.js';
import { type ModelApi, type Provider, roleField } from '../provider.js';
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
export const gatewayApi: ModelApi = {
  name: 'vercel.gateway',
  readRequest: () => ({ model: undefined }),
  readPrompt: ({ prompt }) => ({
    messages: listOf(prompt, 'prompt'),
    roleOf: roleField,
    map: mapVercelMessage,
  }),
  mapReply: (reply) => mapGeneration(reply),
  summarize: ({ response, finishReason, usage }) => ({
    model: givenFields(response).modelId,
    finish: givenFields(finishReason).unified ?? finishReason,
    usage,
  }),
  assemble: assembleGeneration,
};

export const vercel: Provider = {
  apis: [gatewayApi],
  route: (method, path) =>
    method === 'POST' && path.endsWith('/language-model')
      ? { kind: 'call', api: gatewayApi, fits: ({ prompt }) => Array.isArray(prompt) }
      : undefined,
  finishWords: {},
  usage: {
    inputTokens: ['inputTokens.total'],
    cachedTokens: ['inputTokens.cacheRead'],
    cacheWriteTokens: ['inputTokens.cacheWrite'],
    outputTokens: ['outputTokens.total'],
    reasoningTokens: ['outputTokens.reasoning'],
  },
};

/** The AI SDK's own form of a call, as its middleware sees it. */
export function generationApi(modelId: string): ModelApi {
  return {
    ...gatewayApi,
    name: 'vercel.ai',
    readRequest: () => ({ model: modelId }),
    readPrompt: ({ messages }) => ({
      messages: listOf(messages, 'prompt'),
      roleOf: roleField,
      // A file is given as bytes.
      map: (message) => mapVercelMessage(toJsonWithin(message, MAX_CALL_BODY_BYTES)),
    }),
    mapReply: (reply) => mapGeneration(reply, modelId),
  };
}
