import type { JsonObject } from '../../protocol/json-object.js';
import { endOfMember, endOfString, type Field } from './fields.js';

/** A JSON object, as a value and as the parts of its text. */
interface Parsed {
  value: JsonObject;
  fields: Field[];
}

/** The items of a list, as they were written and as they parse. */
interface Items {
  texts: string[];
  values: unknown[];
}

/** Reads JSON that has no space between its parts. It throws at anything else. */
class CompactReader {
  #at = 0;

  constructor(readonly text: string) {}

  get isAtEnd(): boolean {
    return this.#at === this.text.length;
  }

  /** Moves past `part` if it comes next. */
  takes(part: string): boolean {
    const isNext = this.text.slice(this.#at, this.#at + part.length) === part;
    if (isNext) this.#at += part.length;
    return isNext;
  }

  expect(part: string): void {
    if (!this.takes(part)) throw new SyntaxError();
  }

  key(): string {
    return this.#upTo(endOfString(this.text, this.#at) + 1);
  }

  member(): string {
    return this.#upTo(endOfMember(this.text, this.#at));
  }

  /** What follows a `[`. An item that `known` has in the same place is neither scanned nor parsed. */
  items(known: Items | undefined): Items {
    const items: Items = { texts: [], values: [] };
    if (this.takes(']')) return items;
    do {
      const place = items.texts.length;
      const guess = known?.texts[place];
      // Only an object shows by itself that it has ended: `1` is also the start of `12`.
      const isKnown = guess?.[0] === '{' && this.takes(guess);
      // A copy, since a slice would keep this whole request in memory for as long as the item is.
      const text = isKnown ? guess : structuredClone(this.member());
      items.texts.push(text);
      items.values.push(isKnown ? known?.values[place] : JSON.parse(text));
    } while (this.takes(','));
    this.expect(']');
    return items;
  }

  #upTo(end: number): string {
    const part = this.text.slice(this.#at, end);
    if (part !== part.trim()) throw new SyntaxError();
    this.#at = end;
    return part;
  }
}

/**
 * Parses the requests of one conversation. Each repeats the messages of the last, so only the new
 * ones are parsed. The values share their items, and so must never reach the application.
 */
export class RequestParser {
  /** By name. Weak, so that they need not count as memory: without them, parsing is only slower. */
  #lastLists: WeakRef<Map<string, Items>> | undefined;

  /** Gives undefined unless the text is a JSON object with no space between its parts. */
  parse(text: string): Parsed | undefined {
    try {
      return this.#read(new CompactReader(text));
    } catch {
      return undefined;
    }
  }

  #read(reader: CompactReader): Parsed | undefined {
    const known = this.#lastLists?.deref();
    const lists = new Map<string, Items>();
    const fields: Field[] = [];
    const entries: [string, unknown][] = [];
    reader.expect('{');
    do {
      const key = reader.key();
      const name: string = JSON.parse(key);
      reader.expect(':');
      if (reader.takes('[')) {
        const items = reader.items(known?.get(name));
        lists.set(name, items);
        fields.push({ name, key, items: items.texts });
        entries.push([name, items.values]);
      } else {
        const text = reader.member();
        fields.push({ name, key, text });
        entries.push([name, JSON.parse(text)]);
      }
    } while (reader.takes(','));
    reader.expect('}');
    if (!reader.isAtEnd) return undefined;
    this.#lastLists = new WeakRef(lists);
    return { value: Object.fromEntries(entries), fields };
  }
}
