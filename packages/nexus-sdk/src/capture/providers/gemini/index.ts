import { isJsonObject } from '../../../protocol/json-object.js';
import { givenFields, objectsIn } from '../assembler.js';
import { type ModelApi, type Provider, type Route, roleField } from '../provider.js';
import { geminiRole, mapGeminiMessage, mapGeminiReply, respelled } from './messages.js';
import { assembleContent } from './stream.js';

/** Before the model stands `models`, `tunedModels` or, on Vertex, `endpoints`. */
const PATH = /\/([^/:]+):(generateContent|streamGenerateContent)$/;

const api: ModelApi = {
  name: 'gemini.generate',
  readPrompt(request) {
    const { systemInstruction: system, contents = [], continuationToken } = respelled(request);
    const parts = isJsonObject(system) ? system.parts : system;
    return {
      instructions: mapGeminiMessage({ role: 'system', parts }),
      // The API takes one value for a list of one.
      messages: [contents].flat(),
      follows: continuationToken,
      resumes: Boolean(continuationToken),
      roleOf: (message) => geminiRole(roleField(message)),
      map: mapGeminiMessage,
    };
  },
  mapReply: mapGeminiReply,
  summarize({ modelVersion: model, candidates, promptFeedback, usageMetadata: usage }) {
    const { finishReason, continuationToken: id } = objectsIn(candidates)[0] ?? {};
    const finish = givenFields(promptFeedback).blockReason ? 'SAFETY' : finishReason;
    return { id, model, finish, usage };
  },
  assemble: assembleContent,
  hasBareFrames: true,
};

function route(method: string, path: string): Route | undefined {
  const [, model, action] = (method === 'POST' && PATH.exec(path)) || [];
  if (!model) return undefined;
  return { kind: 'call', api, fits: () => true, model, isStream: action !== 'generateContent' };
}

export const gemini: Provider = {
  apis: [api],
  route,
  finishWords: {
    STOP: 'stop',
    MAX_TOKENS: 'length',
    CONTINUATION: 'length',
    SAFETY: 'filtered',
    RECITATION: 'filtered',
    BLOCKLIST: 'filtered',
    PROHIBITED_CONTENT: 'filtered',
    SPII: 'filtered',
    MODEL_ARMOR: 'filtered',
    IMAGE_SAFETY: 'filtered',
    IMAGE_PROHIBITED_CONTENT: 'filtered',
    IMAGE_RECITATION: 'filtered',
  },
  usage: {
    inputTokens: ['promptTokenCount'],
    cachedTokens: ['cachedContentTokenCount'],
    // A reply that ran out of tokens while it thought has only the second.
    outputTokens: ['candidatesTokenCount', 'thoughtsTokenCount'],
    reasoningTokens: ['thoughtsTokenCount'],
    leftOut: {
      promptTokenCount: ['toolUsePromptTokenCount'],
      candidatesTokenCount: ['thoughtsTokenCount'],
    },
    total: ['totalTokenCount'],
  },
};
