import { anthropicMessages } from './anthropic.js';
import type { ModelApi } from './model-api.js';
import { openAIChat, openAIResponses } from './openai.js';

export type Route =
  /** `isAmbiguous`: other services have this path too, so the body must confirm it. */
  | { kind: 'call'; api: ModelApi; model?: string | undefined; isAmbiguous?: boolean }
  /** A look at a background response. */
  | { kind: 'look' }
  | { kind: 'unreadable' };

const VERTEX_CLAUDE = /\/publishers\/anthropic\/models\/([^/]+):(?:rawPredict|streamRawPredict)$/;
const UNREADABLE =
  /(?:\/completions|\/v1\/complete|:(?:generateContent|streamGenerateContent|rawPredict|streamRawPredict)|\/model\/[^/]+\/(?:invoke|invoke-with-response-stream|converse|converse-stream))$/;

/** Knows a model call by the end of its path, whatever the host. Anything else is undefined. */
export function findRoute(method: string, url: string): Route | undefined {
  const path = url.replace(/\/?(?:[?#].*)?$/s, '');
  if (method === 'GET') return /\/responses\/[^/]+$/.test(path) ? { kind: 'look' } : undefined;
  if (method !== 'POST') return undefined;
  if (path.endsWith('/chat/completions')) return { kind: 'call', api: openAIChat };
  if (path.endsWith('/responses')) return { kind: 'call', api: openAIResponses };
  if (/\/responses\/[^/]+\/cancel$/.test(path)) return { kind: 'look' };
  if (/\/threads\/[^/]+\/messages$|\/count-tokens:rawPredict$/.test(path)) return undefined;
  if (path.endsWith('/messages'))
    return { kind: 'call', api: anthropicMessages, isAmbiguous: true };
  const model = VERTEX_CLAUDE.exec(path)?.[1];
  if (model) return { kind: 'call', api: anthropicMessages, model };
  return UNREADABLE.test(path) ? { kind: 'unreadable' } : undefined;
}
