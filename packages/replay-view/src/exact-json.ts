import {
  checkStrictJson,
  isJsonObject,
  isNumberWord,
  type JsonObject,
  JsonTokens,
} from '@rainlib/nexus-sdk/internal';
import { stringify } from 'lossless-json';

// lossless-json writes, but it does not read: its parser builds a string one character at a time,
// which takes thirty times the text's memory, and it reorders keys as `JSON.parse` does. So what
// the native parser would change passes through it as a marked string.

/** An object lists such keys first and in numeric order, wherever they were written. */
const INDEX_KEY = /^"\d+"$/;

const keyOrders = new WeakMap<object, string[]>();

/** A number that a double would change or respell, such as `9007199254740993` or `1.10`. */
export class SpelledNumber {
  constructor(readonly text: string) {}

  toString(): string {
    return this.text;
  }
}

const NUMBER_WRITERS = [
  { test: (value: unknown) => value instanceof SpelledNumber, stringify: String },
];

/** Random, so that no input can hold it. */
function drawMark(): string {
  return `#${crypto.getRandomValues(new Uint32Array(4)).join('-')}#`;
}

function unmarked(value: unknown, mark: string): unknown {
  if (typeof value === 'string' && value.startsWith(mark)) {
    return new SpelledNumber(value.slice(mark.length));
  }
  if (!isJsonObject(value) || !Object.keys(value).some((key) => key.startsWith(mark))) return value;
  const members = Object.entries(value).map(
    ([key, item]) => [key.replace(mark, ''), item] as const,
  );
  const object = Object.fromEntries(members);
  keyOrders.set(object, [...new Set(members.map(([key]) => key))]);
  return object;
}

/** `JSON.parse`, but a number that would not be written back as it came is a `SpelledNumber`. */
export function parseExactJson(text: string): unknown {
  // Also proves that the text is JSON, on which the marking relies.
  const plain: unknown = JSON.parse(text);
  const tokens = new JsonTokens(text);
  let [mark, marked, copied] = ['', '', 0];
  for (let kind = tokens.next(); kind; kind = tokens.next()) {
    if (kind === 'string' ? !tokens.isKey : kind !== 'word') continue;
    const { token } = tokens;
    const isRespelled = isNumberWord(token) && String(Number(token)) !== token;
    if (!isRespelled && !INDEX_KEY.test(token)) continue;
    mark ||= drawMark();
    marked += `${text.slice(copied, tokens.start)}"${mark}${isRespelled ? token : token.slice(1, -1)}"`;
    copied = tokens.end;
  }
  if (!mark) return plain;
  return JSON.parse(marked + text.slice(copied), (_, value: unknown) => unmarked(value, mark));
}

/** Providers pass a tool's arguments and results as JSON inside a string. */
export function parseEmbeddedJson(value: unknown): unknown[] | JsonObject | undefined {
  if (typeof value !== 'string' || !/^\s*[[{]/.test(value)) return undefined;
  try {
    // A lenient parse would silently drop a repeated key.
    checkStrictJson(value);
    return parseExactJson(value) as unknown[] | JsonObject;
  } catch {
    return undefined;
  }
}

/** A text that holds JSON stands for that value. */
export function withJsonParsed(value: unknown): unknown {
  return parseEmbeddedJson(value) ?? value;
}

/** Spells each UTF-16 unit that `which` finds as `\uXXXX`. */
export function escapeAll(text: string, which: RegExp): string {
  return text.replace(which, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** The keys of an object from `parseExactJson` in their written order: `"10"` may precede `"2"`. */
export function writtenKeys(object: JsonObject): string[] {
  return keyOrders.get(object) ?? Object.keys(object);
}

/**
 * `JSON.stringify`, but a `SpelledNumber` is written as it came. Keys are in the language's order,
 * which imported events depend on to keep their bytes.
 */
export function stringifyExactJson(value: unknown, indent?: number): string {
  return stringify(value, undefined, indent, NUMBER_WRITERS) as string;
}

/** `stringifyExactJson` for a reader: keys are in their written order too. */
export function displayJson(value: unknown, indent?: number): string {
  const inWrittenOrder = (_: string, member: unknown) => {
    const keys = isJsonObject(member) && keyOrders.get(member);
    return keys ? new Proxy(member, { ownKeys: () => keys }) : member;
  };
  return stringify(value, inWrittenOrder, indent, NUMBER_WRITERS) as string;
}
