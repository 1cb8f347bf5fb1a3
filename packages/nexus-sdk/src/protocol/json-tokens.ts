// Finds the tokens of a JSON text without building its values, so that each keeps its spelling.
// Nothing here checks the grammar: any text is walked in linear time, and to its end.

/** A string, or a word such as a number or `true`, or else the punctuation mark itself. */
type JsonTokenKind = 'string' | 'word' | '{' | '}' | '[' | ']' | ',' | ':';

const WORD = /[^"{}[\],: \n\r\t]+/y;

/** The offset of the first character from `at` on that is not JSON's white space. */
export function skipSpace(text: string, at: number): number {
  for (let end = at; ; end++) {
    const code = text.charCodeAt(end);
    if (code !== 0x20 && code !== 0x0a && code !== 0x0d && code !== 0x09) return end;
  }
}

/** The offset after the string that opens at `start`, or the text's length if it never closes. */
function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let escapes = 0;
    while (text[end - 1 - escapes] === '\\') escapes++;
    if (escapes % 2 === 0) return end + 1;
  }
  return text.length;
}

/** A cursor over the tokens of a text. After `next`, the token is from `start` up to `end`. */
export class JsonTokens {
  start = 0;
  end = 0;

  constructor(readonly text: string) {}

  /** Moves to the next token and gives its kind, or undefined at the end of the text. */
  next(): JsonTokenKind | undefined {
    const { text } = this;
    const start = skipSpace(text, this.end);
    const first = text[start];
    this.start = start;
    switch (first) {
      case undefined:
        this.end = start;
        return undefined;
      case '"':
        this.end = endOfString(text, start);
        return 'string';
      case '{':
      case '}':
      case '[':
      case ']':
      case ',':
      case ':':
        this.end = start + 1;
        return first;
      default:
        WORD.lastIndex = start;
        WORD.test(text);
        this.end = WORD.lastIndex;
        return 'word';
    }
  }

  /** Makes the token the whole value that it opens, and gives that as it is written. */
  value(): string {
    const { text, start } = this;
    let depth = text[start] === '{' || text[start] === '[' ? 1 : 0;
    let at = this.end;
    while (depth > 0 && at < text.length) {
      const char = text[at];
      at = char === '"' ? endOfString(text, at) : at + 1;
      if (char === '{' || char === '[') depth++;
      else if (char === '}' || char === ']') depth--;
    }
    this.end = at;
    return this.token;
  }

  /** The token as it is written. */
  get token(): string {
    return this.text.slice(this.start, this.end);
  }

  /** Whether the token is the name of an object's member. */
  get isKey(): boolean {
    return this.text[skipSpace(this.text, this.end)] === ':';
  }
}

/** Whether a word is meant as a number. */
export function isNumberWord(word: string): boolean {
  return /^-?\d/.test(word);
}

/** The members of a valid JSON object or list, each as its text. */
export function* jsonMembers(text: string): Generator<string> {
  const tokens = new JsonTokens(text);
  let depth = 0;
  let start = 0;
  for (let kind = tokens.next(); kind; kind = tokens.next()) {
    if (kind === '{' || kind === '[') {
      if (depth++ === 0) start = tokens.end;
    } else if (kind === '}' || kind === ']' ? --depth === 0 : kind === ',' && depth === 1) {
      const member = text.slice(start, tokens.start).trim();
      if (member !== '') yield member;
      start = tokens.end;
    }
  }
}

/**
 * About how many values a text holds: `[{},{},…]` takes twenty times its size once it is parsed.
 * Every value but the first follows a comma or opens with its container.
 */
export function countJsonValues(text: string): number {
  const tokens = new JsonTokens(text);
  let values = 1;
  for (let kind = tokens.next(); kind; kind = tokens.next()) {
    if (kind === ',' || kind === '[' || kind === '{') values++;
  }
  return values;
}
