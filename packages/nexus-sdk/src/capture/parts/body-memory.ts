import { MAX_MEMORY_BYTES } from '../../recorder/conversations.js';
import { type Field, repeatsName } from './fields.js';
import { bodyDigest, lengthOf } from './pieces.js';
import { type Candidate, encodeWithReferences, isWorthReferring } from './references.js';

/** Side calls, such as a guardrail's, come between the turns of one conversation. */
const MAX_REQUESTS = 8;
/** Retention removes old events first, and with them what later ones refer to. */
const MAX_CHAIN_AGE_MS = 3_600_000;
/** What a runtime spends on one more string. */
const PART_BYTES = 40;

interface Remembered extends Candidate {
  /** The time of the oldest event that it rests on. */
  since: number;
  bytes: number;
}

export interface EncodedBody {
  /** Pass it through `storeInPieces`. */
  text: string;
  fields: Field[];
  since: number;
}

function contains(later: Map<string, Field>, earlier: Map<string, Field>): boolean {
  return [...earlier.values()].every(({ name, items, text }) => {
    const field = later.get(name);
    if (items) return items.every((item, at) => item === field?.items?.[at]);
    return text === field?.text || !isWorthReferring(text);
  });
}

/** The bodies of one conversation that later ones may refer to. */
export class BodyMemory {
  #requests: Remembered[] = [];
  #reply: Remembered[] = [];

  get bytes(): number {
    return [...this.#requests, ...this.#reply].reduce((sum, { bytes }) => sum + bytes, 0);
  }

  /** `now` is the event's time, in milliseconds. */
  encode(api: string, fields: Field[], now: number): EncodedBody {
    const candidates = [...this.#requests, ...this.#reply].filter(
      ({ since }) => now - since < MAX_CHAIN_AGE_MS,
    );
    const { text, used } = encodeWithReferences(api, fields, candidates);
    return { text, fields, since: Math.min(now, ...used.map(({ since }) => since)) };
  }

  /** Call it only once the event is stored, with `stored.text` as its body. */
  remember(
    kind: 'request' | 'reply',
    { fields, since }: EncodedBody,
    stored: { operation: string; span: string; text: string },
  ): void {
    if (repeatsName(fields)) return;
    const parts = fields.reduce((sum, { items }) => sum + 1 + (items?.length ?? 0), 0);
    const { operation, span, text } = stored;
    let digest: string | undefined;
    const body: Remembered = {
      // Most replies are never referred to, so nothing is hashed until it is.
      source() {
        digest ??= bodyDigest(text);
        return { operation, span, digest };
      },
      fields: new Map(fields.map((field) => [field.name, field])),
      since,
      bytes: lengthOf(fields) + text.length + parts * PART_BYTES,
    };
    if (kind === 'reply') this.#reply = [body];
    else {
      const others = this.#requests.filter((earlier) => !contains(body.fields, earlier.fields));
      this.#requests = [body, ...others].slice(0, MAX_REQUESTS);
    }
    while (this.#requests.length > 1 && this.bytes > MAX_MEMORY_BYTES / 2) this.#requests.pop();
  }
}
