import type { Finish } from '../../protocol/ai-events.js';
import { anthropic } from './anthropic/index.js';
import { openAI } from './openai/index.js';
import type { Provider, Route } from './provider.js';

export const PROVIDERS: Provider[] = [openAI, anthropic];

/** Model calls of providers that have no folder here: Gemini, Vertex's others and Bedrock. */
const UNREADABLE =
  /(?::(?:generateContent|streamGenerateContent|rawPredict|streamRawPredict)|\/model\/[^/]+\/(?:invoke|invoke-with-response-stream|converse|converse-stream))$/;

export function findRoute(method: string, url: string): Route {
  const path = url.replace(/\/?(?:[?#].*)?$/s, '');
  for (const provider of PROVIDERS) {
    const route = provider.route(method, path);
    if (route) return route;
  }
  return { kind: method === 'POST' && UNREADABLE.test(path) ? 'unreadable' : 'other' };
}

/** Takes any provider's word, since gateways and frameworks pass them on. */
export function finishOf(word: unknown, hasOpenCalls: boolean): Finish {
  // The AI SDK spells OpenAI's words with a hyphen.
  const key = typeof word === 'string' ? word.replaceAll('-', '_') : '';
  const words = PROVIDERS.find(({ finishWords }) => Object.hasOwn(finishWords, key))?.finishWords;
  const finish = words?.[key] ?? 'other';
  return finish === 'stop' && hasOpenCalls ? 'tool_calls' : finish;
}
