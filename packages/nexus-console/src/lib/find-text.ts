import type { Body, LoadedBody } from './body.js';
import { isContainer } from './json-value.js';

const lastAnswers = new WeakMap<LoadedBody, { pattern: RegExp; found: boolean }>();

/** Matches `query` literally, in any case. The group makes `split` keep the matches. */
export function findPattern(query: string): RegExp | undefined {
  return query ? new RegExp(`(${query.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')})`, 'iu') : undefined;
}

function holds(value: unknown, pattern: RegExp): boolean {
  if (!isContainer(value)) return pattern.test(String(value));
  if (Array.isArray(value)) return value.some((item) => holds(item, pattern));
  return Object.entries(value).some(([key, item]) => pattern.test(key) || holds(item, pattern));
}

/** Looks in the parsed value as well as the text, where `é` may be spelled `\u00e9`. */
export function bodyMatches(body: Body | undefined, pattern: RegExp): boolean {
  if (body?.state !== 'loaded') return false;
  const last = lastAnswers.get(body);
  if (last?.pattern === pattern) return last.found;
  const found = pattern.test(body.text) || (body.text.includes('\\') && holds(body.value, pattern));
  lastAnswers.set(body, { pattern, found });
  return found;
}
