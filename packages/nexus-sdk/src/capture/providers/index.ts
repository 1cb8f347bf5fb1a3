import type { Finish } from '../../protocol/ai-events.js';
import { anthropic } from './anthropic/index.js';
import { bedrock } from './bedrock/index.js';
import { gemini } from './gemini/index.js';
import { langChain } from './langchain/index.js';
import { openAI } from './openai/index.js';
import { plain } from './plain.js';
import type { CallRoute, ModelApi, Provider, Route } from './provider.js';
import { GATEWAY_MODEL_HEADERS, vercel } from './vercel/index.js';

/** The first that knows a path decides, so `plain` has what the others leave. */
export const PROVIDERS: Provider[] = [openAI, anthropic, gemini, bedrock, vercel, plain, langChain];

/** The reader of a stored call, by its `api`. */
export function storedApi(name: unknown): ModelApi | undefined {
  return PROVIDERS.flatMap(({ apis }) => apis).find((api) => api.name === name);
}

export function pathOf(url: string): string {
  return url.replace(/\/?(?:[?#].*)?$/s, '');
}

export function findRoute(method: string, url: string): Route {
  const path = pathOf(url);
  for (const provider of PROVIDERS) {
    const route = provider.route?.(method, path);
    if (route) return route;
  }
  return { kind: 'other' };
}

/** The end of a path that names the model, and whether it streams, which the body then does not. */
export function endpointOf({ model }: CallRoute, url: string): string | undefined {
  return model && `/${model}${/[:/][^:/]*$/.exec(pathOf(url))?.[0]}`;
}

export function modelInHeaders(headers: Headers): string | undefined {
  return GATEWAY_MODEL_HEADERS.map((name) => headers.get(name)).find(Boolean) ?? undefined;
}

/** Hosts whose operator is known, by the end of their name. The names are those of price lists. */
const HOSTS: [RegExp, string][] = [
  [/\.api\.openai\.com$/, 'openai'],
  [/\.(?:openai|cognitiveservices|services\.ai)\.azure\.com$/, 'azure'],
  [/\.api\.anthropic\.com$/, 'anthropic'],
  [/[.-](?:generativelanguage|aiplatform)\.googleapis\.com$/, 'google'],
  [/\.bedrock-runtime(?:-fips)?\.[^.]+\.(?:vpce\.)?amazonaws\.com$/, 'aws'],
  [/\.openrouter\.ai$/, 'openrouter'],
  [/\.api\.groq\.com$/, 'groq'],
  [/\.api\.mistral\.ai$/, 'mistral'],
  [/\.api\.deepseek\.com$/, 'deepseek'],
  [/\.api\.x\.ai$/, 'x-ai'],
  [/\.api\.together\.(?:xyz|ai)$/, 'together'],
  [/\.api\.fireworks\.ai$/, 'fireworks'],
  [/\.api\.cerebras\.ai$/, 'cerebras'],
];

export function providerOf(url: string): string | undefined {
  const host = URL.canParse(url) ? `.${new URL(url).hostname}` : '';
  return HOSTS.find(([ending]) => ending.test(host))?.[1];
}

/** Takes any provider's word, since gateways and frameworks pass them on. */
export function finishOf(word: unknown, hasOpenCalls: boolean): Finish {
  // The AI SDK spells OpenAI's words with a hyphen.
  const key = typeof word === 'string' ? word.replaceAll('-', '_') : '';
  const knowing = PROVIDERS.find(({ finishWords = {} }) => Object.hasOwn(finishWords, key));
  const finish = knowing?.finishWords?.[key] ?? 'other';
  return finish === 'stop' && hasOpenCalls ? 'tool_calls' : finish;
}
