// A plain call is one to a model's API that has no folder here. It is kept with its path, status and
// tokens, and no conversation is made of it.

import { OMITTED_MARKER } from '../../protocol/ai-events.js';
import { isJsonObject, type JsonObject } from '../../protocol/json-object.js';
import { givenFields, objectsIn } from './assembler.js';
import type { ModelApi, Provider, Route } from './provider.js';

const MODEL_IN_PATH =
  /\/(?:models|endpoints)\/([^/:]+):(?:embedContent|batchEmbedContents|predict|predictLongRunning|rawPredict|streamRawPredict)$/;
const AZURE_DEPLOYMENT = /\/openai\/deployments\/([^/]+)\//;
/** Only models have these paths. */
const MODEL_PATH =
  /\/(?:v1\/(?:completions|complete|embeddings|moderations)|audio\/(?:speech|transcriptions|translations)|images\/(?:generations|edits|variations)|(?:language|embedding|reranking|image|video|speech|transcription)-model)$/;
/** Other services have these too, so the request must name a model. */
const COMMON_PATH =
  /\/(?:completions|embeddings|embed|rerank|moderations|ocr|videos|interactions|(?:api|v1|v2)\/(?:chat|generate))$/;

const VECTOR = { [OMITTED_MARKER]: { reason: 'vector' } };

/** Gives the value itself if it holds no vector. One is a list of numbers, or those in base64. */
export function withoutVectors(value: unknown, name = '', isInside = false): unknown {
  if (typeof value === 'string')
    return /^(?:embeddings?|base64)$/.test(name) && isInside ? VECTOR : value;
  if (typeof value !== 'object' || value === null) return value;
  const isList = Array.isArray(value);
  if (isList && isInside && typeof value[0] === 'number') return VECTOR;
  const members = Object.entries(value);
  const kept = members.map(([key, member]): [string, unknown] => [
    key,
    withoutVectors(member, isList ? name : key, isInside || /embedding/i.test(key)),
  ]);
  if (kept.every(([, member], at) => member === members[at]?.[1])) return value;
  return isList ? kept.map(([, member]) => member) : Object.fromEntries(kept);
}

/** Gemini's interactions stream the whole under a name, and Bedrock adds its counts to a frame. */
function usageIn(body: JsonObject): unknown {
  const { usage, usageMetadata, meta, 'amazon-bedrock-invocationMetrics': metrics } = body;
  return [metrics, usage, usageMetadata, meta].find(isJsonObject);
}

const modelIn = ({ model, agent }: JsonObject): unknown => model ?? agent;

export const plainApi: ModelApi = {
  name: 'plain',
  readRequest: (request) => ({ model: modelIn(request), isStream: request.stream === true }),
  readPrompt: () => ({ messages: [], roleOf: () => undefined, map: () => [] }),
  mapReply: () => [],
  summarize(reply) {
    const frames = Array.isArray(reply.frames) ? objectsIn(reply.frames) : [reply];
    const bodies = frames.map((frame) => givenFields(frame.interaction ?? frame));
    // Ollama's counts stand in the body itself.
    const usage = givenFields(bodies.map(usageIn).findLast(Boolean) ?? bodies.at(-1));
    return {
      model: bodies.findLast(({ model }) => model)?.model,
      finish: undefined,
      // The AI SDK's gateway has one count for embeddings.
      usage: { input_tokens: usage.tokens, ...usage },
    };
  },
  assemble() {
    const frames: JsonObject[] = [];
    return {
      add: (frame) => frames.push(frame) > 0,
      reply: () => ({ frames }),
      isComplete: () => true,
    };
  },
  hasBareFrames: true,
  // A few requests for embeddings would displace the conversation's.
  isAside: (names) => !names.includes('messages'),
};

function route(method: string, path: string): Route | undefined {
  const named = MODEL_IN_PATH.exec(path)?.[1];
  const isSure = named !== undefined || MODEL_PATH.test(path);
  if (method !== 'POST' || !(isSure || COMMON_PATH.test(path))) return undefined;
  const model = named ?? AZURE_DEPLOYMENT.exec(path)?.[1];
  const fits = (request: JsonObject) => isSure || typeof (model ?? modelIn(request)) === 'string';
  return { kind: 'call', api: plainApi, fits, model, isCommonPath: true };
}

export const plain: Provider = {
  apis: [],
  route,
  // Of Ollama, Gemini's interactions, Cohere, and Bedrock's `invoke`.
  usage: {
    inputTokens: [
      'prompt_eval_count',
      'total_input_tokens',
      'billed_units.input_tokens',
      'inputTokenCount',
      'inputTextTokenCount',
      'prompt_token_count',
    ],
    cachedTokens: ['total_cached_tokens'],
    outputTokens: [
      'eval_count',
      'total_output_tokens',
      'billed_units.output_tokens',
      'outputTokenCount',
      'generation_token_count',
    ],
    reasoningTokens: ['total_thought_tokens'],
    leftOut: {
      total_input_tokens: ['total_tool_use_tokens'],
      total_output_tokens: ['total_thought_tokens'],
    },
  },
};
