import { skipSpace } from './json-tokens.js';
import { MAX_JSON_DEPTH } from './limits.js';
import { strictDecoder } from './utf8.js';

const FAULTS = {
  syntax: 'is not valid JSON',
  unicode: 'is not valid Unicode',
  depth: `nests more than ${MAX_JSON_DEPTH} containers`,
  duplicate_key: 'repeats an object key',
};

/** The message completes a sentence about the text ("... repeats an object key"), without quoting it. */
export class StrictJsonError extends Error {
  override readonly name = 'StrictJsonError';

  constructor(
    readonly fault: keyof typeof FAULTS,
    /** Where in the text, in UTF-16 units, if the fault has a place. */
    readonly offset?: number,
  ) {
    super(FAULTS[fault] + (offset === undefined ? '' : ` (at character ${offset})`));
  }
}

// The repeat is bounded because the regex engine keeps a backtracking entry for each turn.
const STRING_RUN =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: JSON forbids them in strings
  /(?:[^"\\\0-\x1f]+|\\(?:["\\/bfnrt]|u(?:(?![dD][89a-fA-F])[\da-fA-F]{4}|[dD][89abAB][\da-fA-F]{2}\\u[dD][c-fC-F][\da-fA-F]{2}))){0,1024}/y;
const UNICODE_ESCAPE = /\\u[\da-fA-F]{4}/y;
const SCALAR = /true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;

// Each function below takes an offset in the text, and returns the offset after what it read.

function match(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : at;
}

function expect(char: string, text: string, at: number): number {
  if (text[at] !== char) throw new StrictJsonError('syntax', at);
  return at + 1;
}

function readString(text: string, start: number): number {
  for (let at = expect('"', text, start); ; ) {
    const end = match(STRING_RUN, text, at);
    if (text[end] === '"') return end + 1;
    if (end === at) {
      const unpaired = match(UNICODE_ESCAPE, text, at) > at;
      throw new StrictJsonError(unpaired ? 'unicode' : 'syntax', at);
    }
    at = end;
  }
}

function readKey(text: string, at: number, seen: Set<string>): number {
  const end = readString(text, at);
  const raw = text.slice(at + 1, end - 1);
  const key: string = raw.includes('\\') ? JSON.parse(`"${raw}"`) : raw;
  if (seen.has(key)) throw new StrictJsonError('duplicate_key', at);
  seen.add(key);
  return skipSpace(text, expect(':', text, skipSpace(text, end)));
}

function readValue(text: string, start: number, depth: number): number {
  const first = text[start];
  if (first === '"') return readString(text, start);
  if (first !== '{' && first !== '[') {
    const end = match(SCALAR, text, start);
    if (end === start) throw new StrictJsonError('syntax', start);
    return end;
  }
  if (depth === MAX_JSON_DEPTH) throw new StrictJsonError('depth', start);
  const keys = first === '{' ? new Set<string>() : undefined;
  const closer = keys ? '}' : ']';
  let at = skipSpace(text, start + 1);
  if (text[at] === closer) return at + 1;
  for (;;) {
    if (keys) at = readKey(text, at, keys);
    at = skipSpace(text, readValue(text, at, depth + 1));
    if (text[at] === closer) return at + 1;
    at = skipSpace(text, expect(',', text, at));
  }
}

/** RFC 8259 with valid Unicode, no repeated key and bounded nesting. Throws for the first fault. */
export function checkStrictJson(text: string): void {
  if (!text.isWellFormed()) throw new StrictJsonError('unicode');
  const end = skipSpace(text, readValue(text, skipSpace(text, 0), 0));
  if (end < text.length) throw new StrictJsonError('syntax', end);
}

export function parseStrictJson(text: string): unknown {
  checkStrictJson(text);
  return JSON.parse(text);
}

export function decodeUtf8(bytes: Uint8Array): string {
  try {
    return strictDecoder().decode(bytes);
  } catch {
    throw new StrictJsonError('unicode');
  }
}
