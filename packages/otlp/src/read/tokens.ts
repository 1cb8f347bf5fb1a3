import type { Findings } from '../dialects/dialect.js';
import type { Tokens } from '../part.js';

/** Makes input and output come to what is billed, where a library counts some of either apart. */
export function billedTokens(findings: Findings): Tokens {
  const { input_tokens: input, output_tokens: output, total_tokens: total } = findings;
  if (input === undefined || output === undefined) return {};
  const cache = (findings.cached_tokens ?? 0) + (findings.cache_write_tokens ?? 0);
  const leavesOutCache = input < cache || total === input + cache + output;
  const input_tokens = leavesOutCache ? input + cache : input;
  return { input_tokens, output_tokens: Math.max(output, (total ?? 0) - input_tokens) };
}
