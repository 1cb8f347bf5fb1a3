import type { JsonObject } from '../../protocol/json-object.js';
import { Turns } from '../calls/new-events.js';
import { PROVIDERS } from '../providers/index.js';
import { langChainApi } from '../providers/langchain/index.js';
import type { ModelApi } from '../providers/provider.js';
import { generationApi, mapVercelMessage } from '../providers/vercel/index.js';

/** The reader of a stored call, by its `api`. */
export function storedApi(name: unknown): ModelApi | undefined {
  const vercel = generationApi('');
  // What is stored is JSON already, and converting it again would spoil a reader's exact numbers.
  const readPrompt: ModelApi['readPrompt'] = (request) => ({
    ...vercel.readPrompt(request),
    map: mapVercelMessage,
  });
  const frameworks = [{ ...vercel, readPrompt }, langChainApi('')];
  return [...PROVIDERS.flatMap(({ apis }) => apis), ...frameworks].find((api) => api.name === name);
}

/** The conversation in a stored request, if its `api` is known. Throws if it has another shape. */
export function storedTurns(name: unknown, request: JsonObject): Turns | undefined {
  const prompt = storedApi(name)?.readPrompt(request);
  return prompt && new Turns(prompt);
}
