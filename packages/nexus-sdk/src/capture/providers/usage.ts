import { isCount } from '../../protocol/ai-events.js';
import { isJsonObject, type JsonObject } from '../../protocol/json-object.js';
import { objectsIn } from './assembler.js';
import { PROVIDERS } from './index.js';
import type { TokenCounts, UsagePaths } from './provider.js';

/** What frameworks, imported logs and users' own events hold, beside the providers' shapes. */
const OTHER_PATHS: UsagePaths = {
  inputTokens: ['promptTokens'],
  cachedTokens: ['cache_read_tokens', 'inputTokenDetails.cacheReadTokens', 'cachedInputTokens'],
  cacheWriteTokens: ['cache_write_tokens', 'inputTokenDetails.cacheWriteTokens'],
  outputTokens: ['completionTokens'],
  reasoningTokens: ['outputTokenDetails.reasoningTokens', 'reasoningTokens'],
};

const COUNTS = [
  'inputTokens',
  'cachedTokens',
  'cacheWriteTokens',
  'outputTokens',
  'reasoningTokens',
] as const;

const SHAPES = [...PROVIDERS.map((provider) => provider.usage), OTHER_PATHS];

const keysOf = (path: string): string[] => path.split('.');

/** For each count, where it may stand, and what must then be added to it. */
const PLACES = COUNTS.map((name) => ({
  name,
  places: SHAPES.flatMap((shape) => shape[name] ?? []).map((path) => ({
    keys: keysOf(path),
    leftOut: SHAPES.flatMap(({ leftOut }) => leftOut?.[path] ?? []).map(keysOf),
  })),
}));
const TOTALS = SHAPES.flatMap(({ total = [] }) => total).map(keysOf);
const PASSES = SHAPES.flatMap(({ passes }) => passes ?? []);

/** Reads a `usage` of any known shape, so that input and output come to what is billed. */
export function readUsage(usage: unknown): TokenCounts {
  if (!isJsonObject(usage)) return {};
  const sums: TokenCounts = {};
  for (const pass of PASSES.flatMap((name) => objectsIn(usage[name])).map(readPass)) {
    for (const name of COUNTS) {
      if (pass[name] !== undefined) sums[name] = (sums[name] ?? 0) + pass[name];
    }
  }
  return Object.assign(readPass(usage), sums);
}

/** The first path that holds a count gives it. */
function readPass(usage: JsonObject): TokenCounts {
  function countAt(keys: string[]): number | undefined {
    let value: unknown = usage;
    for (const key of keys) value = isJsonObject(value) ? value[key] : undefined;
    return isCount(value) ? value : undefined;
  }
  const counts: TokenCounts = {};
  for (const { name, places } of PLACES) {
    const place = places.find(({ keys }) => countAt(keys) !== undefined);
    if (!place) continue;
    const terms = [place.keys, ...place.leftOut];
    counts[name] = terms.reduce((sum, keys) => sum + (countAt(keys) ?? 0), 0);
  }
  const { inputTokens, outputTokens } = counts;
  // Some hosts count reasoning apart, so that only their total holds it.
  if (inputTokens !== undefined && outputTokens !== undefined) {
    const total = TOTALS.map(countAt).find(Boolean) ?? 0;
    counts.outputTokens = Math.max(outputTokens, total - inputTokens);
  }
  return counts;
}
