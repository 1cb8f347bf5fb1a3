import { OtlpError, tooDeep, tooMany } from './errors.js';

/** How many more values may be built. Each parse takes from it. */
export interface Allowance {
  readonly limit: number;
  used: number;
}

const NUMBER = /-?\d+(\.\d+)?([eE][+-]?\d+)?/y;
/** Every integer with fewer digits is safe in a double. */
const UNSAFE_DIGITS = 16;

/** The offset of the quote that closes the string opened at `start`, or the text's length. */
function stringEnd(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end !== -1; end = text.indexOf('"', end + 1)) {
    let before = end - 1;
    while (text[before] === '\\') before--;
    if ((end - before) % 2 === 1) return end;
  }
  return text.length;
}

/** Counts values and depth without building anything, and quotes the integers that would round. */
function prepare(text: string, allowance: Allowance, maxDepth: number): string {
  let quoted = '';
  let copied = 0;
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    const char = text[at] as string;
    if (char === '"') at = stringEnd(text, at);
    else if (char === '}' || char === ']') depth--;
    else if (char === '{' || char === '[' || char === ',') {
      if (char !== ',' && ++depth > maxDepth) throw tooDeep(maxDepth);
      if (++allowance.used > allowance.limit) throw tooMany(allowance.limit, 'values');
    } else if (char === '-' || (char >= '0' && char <= '9')) {
      NUMBER.lastIndex = at;
      const [number = char, fraction, exponent] = NUMBER.exec(text) ?? [];
      const isLongInteger = number.length >= UNSAFE_DIGITS && !fraction && !exponent;
      if (isLongInteger && !Number.isSafeInteger(Number(number))) {
        if (++allowance.used > allowance.limit) throw tooMany(allowance.limit, 'values');
        quoted += `${text.slice(copied, at)}"${number}"`;
        copied = at + number.length;
      }
      at += number.length - 1;
    }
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
