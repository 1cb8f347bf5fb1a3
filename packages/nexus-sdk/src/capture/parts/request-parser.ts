import type { JsonObject } from '../../protocol/json-object.js';
import { type Field, joinFields, splitFields } from './fields.js';

/** A JSON object, as a value and as the parts of its text. */
interface Parsed {
  value: JsonObject;
  fields: Field[];
}

/** The items of each list in a request, by the list's name. */
type Lists = Map<string, { texts: string[]; values: unknown[] }>;

/**
 * Parses the requests of one conversation. Each repeats the messages of the last, so only the new
 * ones are parsed. The values share their items, and so must never reach the application.
 */
export class RequestParser {
  /** Weak, so that it need not count as memory. Without it, a request is only slower to parse. */
  #last: WeakRef<Lists> | undefined;

  /** Gives undefined unless the text is a JSON object with no space between its parts. */
  parse(text: string): Parsed | undefined {
    try {
      const fields = splitFields(text);
      // The whole is valid if each part is, and nothing else lies between them.
      return joinFields(fields) === text ? { value: this.#valueOf(fields), fields } : undefined;
    } catch {
      return undefined;
    }
  }

  #valueOf(fields: Field[]): JsonObject {
    const earlier = this.#last?.deref();
    const lists: Lists = new Map();
    const entries = fields.map(({ name, items, text }): [string, unknown] => {
      if (!items) return [name, JSON.parse(text)];
      const known = earlier?.get(name);
      const values = items.map((item, at) =>
        item === known?.texts[at] ? known.values[at] : JSON.parse(item),
      );
      lists.set(name, { texts: items, values });
      return [name, values];
    });
    if (typeof WeakRef === 'function') this.#last = new WeakRef(lists);
    return Object.fromEntries(entries);
  }
}
