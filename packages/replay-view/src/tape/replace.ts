import { isJsonObject, JsonTokens } from '@rainlib/nexus-sdk/internal';
import { escapeAll, parseExactJson, SpelledNumber, writtenKeys } from '../exact-json.js';

const NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/;

/** How a text is spelled inside JSON, by JavaScript, by Python and by Go. */
const SPELLINGS = [
  (text: string) => JSON.stringify(text).slice(1, -1),
  (text: string) => escapeAll(JSON.stringify(text).slice(1, -1), /[\u0080-\uffff]/g),
  (text: string) => escapeAll(JSON.stringify(text).slice(1, -1), /[<>&]/g),
];

/** How it is spelled in a URL, in a form, and with its accents joined or apart. */
const OTHER_SPELLINGS = [
  (text: string) => new URLSearchParams({ _: text }).toString().slice('_='.length),
  encodeURIComponent,
  encodeURI,
  (text: string) => text.normalize('NFD'),
  (text: string) => text.normalize('NFC'),
];

function holdsJson(text: string): boolean {
  try {
    return /^\s*[[{"]/.test(text) && JSON.parse(text) !== undefined;
  } catch {
    return false;
  }
}

/** Changes texts wherever they stand in JSON values: in strings, keys and numbers, and in JSON within strings. */
export class Replacer {
  /** The old texts that have not been met. */
  readonly unused: Set<string>;
  readonly #pairs = new Map<string, { old: string; text: string }>();
  readonly #pattern: RegExp | undefined;
  /** Requests share their messages, and each is gone through once. */
  readonly #done = new WeakMap<object, unknown>();

  constructor(pairs: readonly (readonly [string, string])[]) {
    this.unused = new Set(pairs.map(([old]) => old));
    for (const spell of [...OTHER_SPELLINGS, ...SPELLINGS, (text: string) => text]) {
      for (const [old, text] of pairs) this.#pairs.set(spell(old), { old, text: spell(text) });
    }
    // One pass, longest first, so that no new text is replaced in its turn.
    const sought = [...this.#pairs.keys()].sort((a, b) => b.length - a.length);
    const source = sought.map((text) => escapeAll(text, /\W/g)).join('|');
    this.#pattern = pairs.length > 0 ? new RegExp(source, 'g') : undefined;
  }

  value<Value>(value: Value): Value {
    if (!this.#pattern) return value;
    if (typeof value === 'string') return this.#string(value) as Value;
    if (typeof value === 'number' || value instanceof SpelledNumber) {
      const text = this.#number(String(value));
      return text === undefined ? value : (parseExactJson(text) as Value);
    }
    if (!Array.isArray(value) && !isJsonObject(value)) return value;
    if (!this.#done.has(value)) this.#done.set(value, this.#members(value));
    return this.#done.get(value) as Value;
  }

  #members(holder: object): unknown {
    if (Array.isArray(holder)) return holder.map((item) => this.value(item));
    const before = writtenKeys(holder as never).map((key) => [key, holder[key as never]]);
    return Object.fromEntries(before.map((member) => member.map((each) => this.value(each))));
  }

  #take(found: string): string {
    const { old, text } = this.#pairs.get(found) as { old: string; text: string };
    this.unused.delete(old);
    return text;
  }

  /** The JSON that takes the place of a number, if that is one of the old texts as a whole. */
  #number(spelled: string): string | undefined {
    if (!NUMBER.test(spelled) || !this.#pairs.has(spelled)) return undefined;
    const text = this.#take(spelled);
    return NUMBER.test(text) ? text : JSON.stringify(text);
  }

  #string(text: string): string {
    if (!holdsJson(text))
      return text.replace(this.#pattern as RegExp, (found) => this.#take(found));
    // Token by token, so that a tool's arguments stay valid JSON in their own layout.
    const tokens = new JsonTokens(text);
    let [result, copied] = ['', 0];
    for (let kind = tokens.next(); kind; kind = tokens.next()) {
      const { token } = tokens;
      const changed = kind === 'string' ? this.#literal(token) : this.#number(token);
      result += text.slice(copied, tokens.start) + (changed ?? token);
      copied = tokens.end;
    }
    return result + text.slice(copied);
  }

  #literal(token: string): string | undefined {
    const before: string = JSON.parse(token);
    const after = this.#string(before);
    const spell = SPELLINGS.find((each) => `"${each(before)}"` === token) ?? SPELLINGS[0];
    return after === before ? undefined : `"${spell?.(after)}"`;
  }
}
