import { JsonTokens } from '@rainlib/nexus-sdk/internal';
import { OtlpError, tooDeep, tooMany } from '../limits.js';

/** How many more values may be built. Each parse takes from it. */
interface Allowance {
  readonly limit: number;
  used: number;
}

/** Every integer with fewer digits is safe in a double. */
const LONG_INTEGER = /^-?\d{16,}$/;

/** Counts values and depth without building anything, and quotes the integers that would round. */
function prepare(text: string, allowance: Allowance, maxDepth: number): string {
  const tokens = new JsonTokens(text);
  let quoted = '';
  let copied = 0;
  let depth = 0;
  for (let kind = tokens.next(); kind; kind = tokens.next()) {
    const word = kind === 'word' ? tokens.token : '';
    if (kind === '}' || kind === ']') depth--;
    else if (kind === '{' || kind === '[' || kind === ',') {
      if (kind !== ',' && ++depth > maxDepth) throw tooDeep(maxDepth);
      allowance.used++;
    } else if (LONG_INTEGER.test(word) && !Number.isSafeInteger(Number(word))) {
      allowance.used++;
      quoted += `${text.slice(copied, tokens.start)}"${word}"`;
      copied = tokens.end;
    }
    if (allowance.used > allowance.limit) throw tooMany(allowance.limit, 'values');
  }
  return quoted + text.slice(copied);
}

/**
 * Parses JSON in bounded memory. An integer beyond 2^53, such as a time in nanoseconds, becomes a
 * string of its digits.
 * @throws OtlpError
 */
export function parseBoundedJson(text: string, allowance: Allowance, maxDepth: number): unknown {
  const prepared = prepare(text, allowance, maxDepth);
  try {
    return JSON.parse(prepared);
  } catch {
    throw new OtlpError('malformed', 'the request is not valid JSON');
  }
}
