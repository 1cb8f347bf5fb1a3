import { imageIn } from './embedded-image.js';
import { isContainer, parseEmbeddedJson } from './json-value.js';

/** Matches `query` literally, in any case. The group makes `split` keep the matches. */
export function findPattern(query: string): RegExp | undefined {
  return query ? new RegExp(`(${query.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')})`, 'iu') : undefined;
}

/** The keys and values that a tree would show, with escapes undone and images left out. */
export function* shownTexts(value: unknown): Generator<string> {
  const container = isContainer(value) ? value : parseEmbeddedJson(value);
  if (!container) {
    if (!imageIn(value)) yield String(value);
    return;
  }
  for (const [key, item] of Object.entries(container)) {
    if (!Array.isArray(container)) yield key;
    yield* shownTexts(item);
  }
}

export function holdsMatch(value: unknown, pattern: RegExp): boolean {
  for (const text of shownTexts(value)) if (pattern.test(text)) return true;
  return false;
}
