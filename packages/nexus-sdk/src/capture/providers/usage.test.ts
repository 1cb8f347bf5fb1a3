import { expect, test } from 'vitest';
import { readUsage } from './usage.js';

test.each([
  {
    input_tokens: 3,
    cache_read_input_tokens: 80,
    cache_creation_input_tokens: 17,
    output_tokens: 9,
  },
  { prompt_tokens: 100, prompt_tokens_details: { cached_tokens: 80 }, completion_tokens: 9 },
  { prompt_tokens: 100, cache_read_input_tokens: 80, completion_tokens: 9 },
  { input_tokens: 100, input_tokens_details: { cached_tokens: 80 }, output_tokens: 9 },
  { input_tokens: 100, input_token_details: { cache_read: 80 }, output_tokens: 9 },
  { inputTokens: { total: 100, cacheRead: 80 }, outputTokens: { total: 9 } },
  { inputTokens: 100, cachedInputTokens: 80, outputTokens: 9 },
  { inputTokens: 20, cacheReadInputTokens: 80, outputTokens: 9 },
  {
    promptTokenCount: 100,
    cachedContentTokenCount: 80,
    candidatesTokenCount: 4,
    thoughtsTokenCount: 5,
  },
])('%j has the one meaning', (usage) => {
  expect(readUsage(usage)).toMatchObject({ inputTokens: 100, cachedTokens: 80, outputTokens: 9 });
});

test.each([null, 'many', { input_tokens: -1, output_tokens: 1.5, prompt_tokens: '3' }])(
  '%j holds no count',
  (usage) => expect(readUsage(usage)).toEqual({}),
);
