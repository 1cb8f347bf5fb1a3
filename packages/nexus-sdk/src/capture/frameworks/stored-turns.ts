import type { JsonObject } from '../../protocol/json-object.js';
import { Turns } from '../calls/turns.js';
import { PROVIDERS } from '../providers/index.js';
import { langChainApi } from './langchain/call.js';
import { generationApi } from './vercel/call.js';
import { mapVercelMessage } from './vercel/messages.js';

/** The conversation in a stored request, if its `api` is known. Throws if it has another shape. */
export function storedTurns(name: unknown, request: JsonObject): Turns | undefined {
  const vercel = generationApi('');
  const apis = [...PROVIDERS.flatMap((provider) => provider.apis), vercel, langChainApi('')];
  const api = apis.find((each) => each.name === name);
  const prompt = api?.readPrompt(request);
  // What is stored is JSON already, and converting it again would spoil a reader's exact numbers.
  return prompt && new Turns(api === vercel ? { ...prompt, map: mapVercelMessage } : prompt);
}
