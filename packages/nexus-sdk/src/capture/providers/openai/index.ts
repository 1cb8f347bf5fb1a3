import { isJsonObject, type JsonObject } from '../../../protocol/json-object.js';
import { givenFields, objectsIn } from '../assembler.js';
import { chatEvent, listOf } from '../events.js';
import { byRole, type ModelApi, type Provider, type Route } from '../provider.js';
import { mapCompletion, mapOpenAIMessage } from './chat-messages.js';
import { assembleCompletion } from './chat-stream.js';
import { assembleResponse, mapResponse, mapResponseItem, speakerOf } from './responses.js';

const chat: ModelApi = {
  name: 'openai.chat',
  readRequest: ({ model, stream }) => ({ model, isStream: stream === true }),
  readPrompt: ({ messages }) => byRole(messages, mapOpenAIMessage),
  mapReply: mapCompletion,
  summarize: ({ model, choices, usage }) => ({
    model,
    finish: objectsIn(choices)[0]?.finish_reason,
    usage,
  }),
  assemble: assembleCompletion,
  // A gateway that has answered 200 reports a later failure of its host in the choice.
  failingPart: ({ choices }) =>
    objectsIn(choices).find((choice) => choice.error != null || choice.finish_reason === 'error'),
};

const responses: ModelApi = {
  name: 'openai.responses',
  readRequest: chat.readRequest,
  readPrompt: ({ input, instructions, prompt, previous_response_id, conversation }) => ({
    instructions: [
      ...(instructions ? [chatEvent('system', instructions)] : []),
      // A stored prompt's variables often hold the user's question.
      ...(isJsonObject(prompt) ? [chatEvent('user', [{ type: 'prompt', ...prompt }])] : []),
    ],
    messages:
      typeof input === 'string' ? [{ role: 'user', content: input }] : listOf(input, 'input'),
    follows: previous_response_id ?? givenFields(conversation).id ?? conversation,
    roleOf: speakerOf,
    map: mapResponseItem,
  }),
  mapReply: mapResponse,
  summarize({ id, model, status, incomplete_details: details, usage }) {
    return { id, model, finish: givenFields(details).reason ?? status, usage };
  },
  assemble: assembleResponse,
  readProgress({ id, status, background, output }) {
    if (typeof status !== 'string') return undefined;
    const isPending = status === 'queued' || status === 'in_progress';
    return { id, isPending, isBackground: background === true && Array.isArray(output) };
  },
};

const compact: ModelApi = {
  ...responses,
  name: 'openai.compact',
  // The reply repeats the messages that it keeps, and only its other items are new.
  mapReply: (reply) =>
    mapResponse({ ...reply, output: objectsIn(reply.output).filter(({ role }) => !role) }),
  summarize: (reply) => responses.summarize({ status: 'completed', ...reply }),
};

function isResponsesRequest(request: JsonObject): boolean {
  const { model, input, prompt, agent, agent_reference: reference } = request;
  const namesModel =
    typeof model === 'string' ||
    typeof givenFields(prompt).id === 'string' ||
    [agent, reference].some((each) => givenFields(each).type === 'agent_reference');
  const others = [prompt, request.instructions, request.conversation, request.previous_response_id];
  const hasInput =
    typeof input === 'string' || Array.isArray(input) || others.some((each) => each != null);
  const [first] = objectsIn(input);
  const hasItems = typeof first?.role === 'string' || /_(call|output)$/.test(String(first?.type));
  return (namesModel && hasInput) || hasItems;
}

function route(method: string, path: string): Route | undefined {
  const retrieval = method === 'GET' ? /\/responses\/[^/]+$/ : /\/responses\/[^/]+\/cancel$/;
  if (retrieval.test(path)) return { kind: 'retrieval', api: responses };
  if (method !== 'POST') return undefined;
  if (path.endsWith('/chat/completions')) {
    return { kind: 'call', api: chat, fits: ({ messages }) => Array.isArray(messages) };
  }
  if (path.endsWith('/responses')) {
    return { kind: 'call', api: responses, fits: isResponsesRequest, isCommonPath: true };
  }
  if (path.endsWith('/responses/compact')) return { kind: 'call', api: compact, fits: () => true };
  return /\/threads\/[^/]+\/messages$/.test(path) ? { kind: 'other' } : undefined;
}

export const openAI: Provider = {
  apis: [chat, responses, compact],
  route,
  finishWords: {
    stop: 'stop',
    completed: 'stop',
    tool_calls: 'tool_calls',
    function_call: 'tool_calls',
    length: 'length',
    max_output_tokens: 'length',
    content_filter: 'filtered',
  },
  usage: {
    inputTokens: ['prompt_tokens', 'input_tokens'],
    cachedTokens: ['prompt_tokens_details.cached_tokens', 'input_tokens_details.cached_tokens'],
    cacheWriteTokens: [
      'prompt_tokens_details.cache_write_tokens',
      'input_tokens_details.cache_write_tokens',
    ],
    outputTokens: ['completion_tokens', 'output_tokens'],
    reasoningTokens: [
      'completion_tokens_details.reasoning_tokens',
      'output_tokens_details.reasoning_tokens',
    ],
    total: ['total_tokens'],
  },
};
