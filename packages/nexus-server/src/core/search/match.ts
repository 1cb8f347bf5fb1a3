import { isNumberWord, JsonTokens } from '@rainlib/nexus-sdk/internal';

/** On each side of the match, in characters. */
const SNIPPET_CONTEXT = 60;
const DATA_URL = /^data:[^,]{0,200};base64,/;
/** Shorter runs of base64's alphabet are IDs and tokens, which people do look for. */
const MIN_BASE64_LENGTH = 512;
/** Keeps the search for a match's place short in a long text. */
const FOLD_BLOCK = 4096;
const NON_ASCII = /[^\0-\x7f]/;
/** A model's tool arguments are JSON in a string, which a gateway may wrap once more. */
const MAX_NESTED_JSON = 2;

/** Makes texts equal that differ only in letter case, or in how an accent or a width is encoded. */
export function fold(text: string): string {
  if (!NON_ASCII.test(text)) return text.toUpperCase();
  // Through lower case, so that ẞ meets ß and SS. That leaves Turkish İ with a separate dot.
  return text.normalize('NFKC').toLowerCase().toUpperCase().replaceAll('I\u0307', 'I');
}

/** The strings and numbers of a valid JSON text, without its field names. Nothing else is built. */
function* valuesOf(json: string): Generator<string> {
  const tokens = new JsonTokens(json);
  for (let kind = tokens.next(); kind; kind = tokens.next()) {
    if (kind === 'string' && !tokens.isKey) yield JSON.parse(tokens.token);
    else if (kind === 'word' && isNumberWord(tokens.token)) yield tokens.token;
  }
}

/** Any short text turns up in an image's base64 by chance. */
function isEncodedData(text: string): boolean {
  if (DATA_URL.test(text)) return !/\s/.test(text);
  if (text.length < MIN_BASE64_LENGTH || /[^\w+/=-]/.test(text)) return false;
  const start = text.slice(0, MIN_BASE64_LENGTH);
  return [/[a-z]/, /[A-Z]/, /\d/].every((kind) => kind.test(start));
}

export function isJsonContainer(text: string): boolean {
  if (!/^\s*[[{]/.test(text)) return false;
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** The length of the longest start of `text` that folds to at most `length` units. */
function unfoldOffset(text: string, length: number): number {
  if (!NON_ASCII.test(text)) return length;
  let start = 0;
  let left = length;
  for (; start < text.length; start += FOLD_BLOCK) {
    const folded = fold(text.slice(start, start + FOLD_BLOCK)).length;
    if (folded > left) break;
    left -= folded;
  }
  let [low, high] = [start, Math.min(text.length, start + FOLD_BLOCK)];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fold(text.slice(start, middle)).length <= left) low = middle;
    else high = middle - 1;
  }
  return low;
}

function snippetOf(text: string, foldedStart: number, foldedLength: number): string {
  const start = unfoldOffset(text, foldedStart);
  const end = unfoldOffset(text, foldedStart + foldedLength);
  // By code points, so that no character is cut in two.
  const before = [...text.slice(Math.max(0, start - 2 * SNIPPET_CONTEXT - 2), start)];
  const after = [...text.slice(end, end + 2 * SNIPPET_CONTEXT + 2)];
  const parts = [
    before.length > SNIPPET_CONTEXT ? '…' : '',
    ...before.slice(-SNIPPET_CONTEXT),
    text.slice(start, end),
    ...after.slice(0, SNIPPET_CONTEXT),
    after.length > SNIPPET_CONTEXT ? '…' : '',
  ];
  return parts.join('').toWellFormed();
}

/** Finds one text in JSON bodies. */
export interface Matcher {
  /** A quick test. False means that the body has no match. */
  mayHold(json: string): boolean;
  /** The first match, with the text around it. */
  snippet(json: string): string | undefined;
  /** Each value that matches. JSON in a string gives its own values, however it is spelled. */
  textsIn(json: string): string[];
}

export function matcherFor(text: string): Matcher {
  const wanted = fold(text);
  // Only these have short escapes, so without one the body's raw text shows whether it can match.
  const isPlain = !/["\\/\p{Cc}]/u.test(wanted);
  const mayHold = (json: string) => !isPlain || json.includes('\\u') || fold(json).includes(wanted);

  function* matches(json: string, opens: (value: string) => boolean, depth = 0): Generator<string> {
    for (const value of valuesOf(json)) {
      if (isEncodedData(value) || !mayHold(value)) continue;
      let isFound = false;
      if (depth < MAX_NESTED_JSON && opens(value)) {
        for (const inner of matches(value, opens, depth + 1)) {
          isFound = true;
          yield inner;
        }
      }
      if (!isFound && fold(value).includes(wanted)) yield value;
    }
  }

  return {
    mayHold,
    snippet(json) {
      // JSON without escapes reads well as it is, and its names give the match a context.
      const [value] = matches(json, (each) => each.includes('\\') && isJsonContainer(each));
      return value && snippetOf(value, fold(value).indexOf(wanted), wanted.length);
    },
    textsIn: (json) => [...new Set(matches(json, isJsonContainer))],
  };
}
