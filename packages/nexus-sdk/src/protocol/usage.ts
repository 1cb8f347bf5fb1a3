import { isJsonObject } from './json-object.js';

/** One meaning for every provider: input includes cached, and output includes reasoning. */
export interface TokenCounts {
  inputTokens?: number;
  cachedTokens?: number;
  outputTokens?: number;
  reasoningTokens?: number;
}

/** Where providers and frameworks put each count. The first path that holds one is used. */
const PATHS: Record<keyof TokenCounts, string[]> = {
  inputTokens: [
    'prompt_tokens',
    'input_tokens',
    'inputTokens',
    'inputTokens.total',
    'promptTokens',
    'promptTokenCount',
  ],
  cachedTokens: [
    'prompt_tokens_details.cached_tokens',
    'input_tokens_details.cached_tokens',
    'input_token_details.cache_read',
    'cache_read_input_tokens',
    'cache_read_tokens',
    'inputTokens.cacheRead',
    'inputTokenDetails.cacheReadTokens',
    'cachedInputTokens',
    'cacheReadInputTokens',
    'cachedContentTokenCount',
  ],
  outputTokens: [
    'completion_tokens',
    'output_tokens',
    'outputTokens',
    'outputTokens.total',
    'completionTokens',
    'candidatesTokenCount',
  ],
  reasoningTokens: [
    'completion_tokens_details.reasoning_tokens',
    'output_tokens_details.reasoning_tokens',
    'output_tokens_details.thinking_tokens',
    'output_token_details.reasoning',
    'outputTokens.reasoning',
    'outputTokenDetails.reasoningTokens',
    'reasoningTokens',
    'thoughtsTokenCount',
  ],
};

/**
 * What Anthropic, Bedrock and Gemini leave out of a count, by that count's path. A gateway that
 * repeats Anthropic's cache fields beside `prompt_tokens` has already added them.
 */
const LEFT_OUT: Record<string, string[]> = {
  input_tokens: ['cache_read_input_tokens', 'cache_creation_input_tokens'],
  inputTokens: ['cacheReadInputTokens', 'cacheWriteInputTokens'],
  candidatesTokenCount: ['thoughtsTokenCount'],
};

export function isCount(value: unknown): value is number {
  return Number.isSafeInteger(value) && (value as number) >= 0;
}

/** Reads the `usage` of a body, in any provider's shape. What is not a count is left out. */
export function readUsage(usage: unknown): TokenCounts {
  const countAt = (path: string): number | undefined => {
    const value = path
      .split('.')
      .reduce((holder, key) => (isJsonObject(holder) ? holder[key] : undefined), usage);
    return isCount(value) ? value : undefined;
  };
  const counts: TokenCounts = {};
  for (const [name, paths] of Object.entries(PATHS)) {
    const path = paths.find((each) => countAt(each) !== undefined);
    if (path === undefined) continue;
    const terms = [path, ...(LEFT_OUT[path] ?? [])];
    counts[name as keyof TokenCounts] = terms.reduce((sum, term) => sum + (countAt(term) ?? 0), 0);
  }
  return counts;
}
