import { isCount } from '../../protocol/ai-events.js';
import { isJsonObject } from '../../protocol/json-object.js';
import { PROVIDERS } from './index.js';
import type { TokenCounts, UsagePaths } from './provider.js';

/** What frameworks, imported logs and users' own events hold, beside the providers' shapes. */
const OTHER_PATHS: UsagePaths = {
  inputTokens: ['inputTokens', 'inputTokens.total', 'promptTokens', 'promptTokenCount'],
  cachedTokens: [
    'input_token_details.cache_read',
    'cache_read_tokens',
    'inputTokens.cacheRead',
    'inputTokenDetails.cacheReadTokens',
    'cachedInputTokens',
    'cacheReadInputTokens',
    'cachedContentTokenCount',
  ],
  outputTokens: ['outputTokens', 'outputTokens.total', 'completionTokens', 'candidatesTokenCount'],
  reasoningTokens: [
    'output_token_details.reasoning',
    'outputTokens.reasoning',
    'outputTokenDetails.reasoningTokens',
    'reasoningTokens',
    'thoughtsTokenCount',
  ],
  leftOut: {
    inputTokens: ['cacheReadInputTokens', 'cacheWriteInputTokens'],
    candidatesTokenCount: ['thoughtsTokenCount'],
  },
};

const COUNTS = ['inputTokens', 'cachedTokens', 'outputTokens', 'reasoningTokens'] as const;

/** Reads a `usage` of any known shape. The first path that holds a count gives it. */
export function readUsage(usage: unknown): TokenCounts {
  if (!isJsonObject(usage)) return {};
  const countAt = (path: string): number | undefined => {
    const value = path
      .split('.')
      .reduce<unknown>((holder, key) => (isJsonObject(holder) ? holder[key] : undefined), usage);
    return isCount(value) ? value : undefined;
  };
  const shapes = [...PROVIDERS.map((provider) => provider.usage), OTHER_PATHS];
  const counts: TokenCounts = {};
  for (const name of COUNTS) {
    const paths = shapes.flatMap((shape) => shape[name]);
    const path = paths.find((each) => countAt(each) !== undefined);
    if (path === undefined) continue;
    const terms = [path, ...shapes.flatMap(({ leftOut }) => leftOut?.[path] ?? [])];
    counts[name] = terms.reduce((sum, term) => sum + (countAt(term) ?? 0), 0);
  }
  return counts;
}
