import { DIGEST_BYTES, sha256, textDigest } from '../../protocol/sha256.js';
import { fitsUtf8 } from '../../protocol/utf8.js';
import { MAX_CONVERSATIONS_BYTES } from '../../session/conversations.js';
import { type Field, joinFields, repeatsName } from './call-body.js';

/** A reference and its source take about this much themselves. */
const MIN_REFERRED_BYTES = 256;
/** Side calls, such as a guardrail's, come between the turns of one conversation. */
const MAX_REQUESTS = 8;
/** Retention removes old events first, and with them what later ones refer to. */
const MAX_CHAIN_AGE_MS = 3_600_000;
/** What a runtime spends on a field's or a span's own objects. */
const ENTRY_BYTES = 128;

/** Names the stored body of an earlier event. */
export interface BodySource {
  operation: string;
  span: string;
  digest: string;
}

/** A whole field of a source, or with `count`, a run of its items. */
export interface BodyReference {
  field: string;
  source: number;
  from?: number;
  count?: number;
  at?: number;
}

/** What is remembered of a field: the digests of its items end to end, or that of its text. */
interface FieldDigests {
  isList: boolean;
  digests: string;
  /** Where each item last stands. Weak, since it takes several times the room of the digests. */
  places?: WeakRef<Map<string, number>>;
}

/** An earlier body, as it is when rebuilt. */
interface Candidate {
  source: BodySource;
  fields: Map<string, FieldDigests>;
  /** The time of the oldest event that it rests on. */
  since: number;
  bytes: number;
}

function isWorthReferring(text: string): boolean {
  return !fitsUtf8(text, MIN_REFERRED_BYTES - 1);
}

/** Leaves out the fields that are too short to refer to. */
function digestFields(fields: readonly Field[]): Map<string, FieldDigests> {
  const digested = new Map<string, FieldDigests>();
  for (const { name, items, text } of fields) {
    if (!items && !isWorthReferring(text)) continue;
    const digests = (items ?? [text]).map((part) => sha256(part, 'latin1').slice(0, DIGEST_BYTES));
    digested.set(name, { isList: items !== undefined, digests: digests.join('') });
  }
  return digested;
}

function digestAt({ digests }: FieldDigests, at: number): string {
  return digests.slice(at * DIGEST_BYTES, (at + 1) * DIGEST_BYTES);
}

function lastPlace(list: FieldDigests, digest: string): number | undefined {
  let places = list.places?.deref();
  if (!places) {
    places = new Map();
    for (let at = 0; at < list.digests.length / DIGEST_BYTES; at++)
      places.set(digestAt(list, at), at);
    list.places = new WeakRef(places);
  }
  return places.get(digest);
}

/** Tries two places in each candidate, and so takes time in line with the run that it finds. */
function findRun(name: string, list: FieldDigests, at: number, candidates: Candidate[]) {
  let best: { candidate: Candidate; from: number; count: number } | undefined;
  const length = list.digests.length / DIGEST_BYTES;
  for (const candidate of candidates) {
    const earlier = candidate.fields.get(name);
    const last = earlier?.isList ? lastPlace(earlier, digestAt(list, at)) : undefined;
    if (!earlier || last === undefined) continue;
    const isSame = (its: number, own: number) => digestAt(earlier, its) === digestAt(list, own);
    for (const from of last === at ? [at] : [at, last]) {
      let count = 0;
      while (at + count < length && isSame(from + count, at + count)) count++;
      if (count > (best?.count ?? 0)) best = { candidate, from, count };
    }
  }
  return best;
}

/** Writes the body of a request or reply event, and says which candidates it rests on. */
function encodeWithReferences(
  api: string,
  fields: readonly Field[],
  digested: Map<string, FieldDigests>,
  candidates: Candidate[],
): { text: string; used: Candidate[] } {
  const used: Candidate[] = [];
  const refs: BodyReference[] = [];
  function refer(field: string, candidate: Candidate, run?: object): void {
    if (!used.includes(candidate)) used.push(candidate);
    refs.push({ field, source: used.indexOf(candidate), ...run });
  }

  function withoutKnown(field: Field): Field {
    const { name, key, items } = field;
    const own = digested.get(name);
    if (!own) return field;
    if (!items) {
      const holder = candidates.find(({ fields }) => {
        const earlier = fields.get(name);
        return earlier?.digests === own.digests && !earlier.isList;
      });
      if (!holder) return field;
      refer(name, holder);
      return { name, key, text: 'null' };
    }
    const kept: string[] = [];
    for (let at = 0; at < items.length; ) {
      const run = findRun(name, own, at, candidates);
      const count = run?.count ?? 1;
      // No item is empty, so this many of them settle the question.
      const head = items.slice(at, at + Math.min(count, MIN_REFERRED_BYTES));
      if (run && isWorthReferring(head.join(''))) {
        refer(name, run.candidate, { from: run.from, count, at });
      } else kept.push(...head);
      at += count;
    }
    return { name, key, items: kept };
  }

  const body = joinFields(fields.map(withoutKnown));
  const links = JSON.stringify({ sources: used.map(({ source }) => source), refs });
  const tail = refs.length > 0 ? `,${links.slice(1)}` : '}';
  return { text: `{"api":${JSON.stringify(api)},"body":${body}${tail}`, used };
}

/** A body as it will be remembered. `fields` is unset if it will not be. */
interface EncodedBody {
  text: string;
  fields: Map<string, FieldDigests> | undefined;
  since: number;
}

function contains(later: Candidate, earlier: Candidate): boolean {
  return [...earlier.fields].every(([name, { isList, digests }]) => {
    const field = later.fields.get(name);
    return digests === '' || (field?.isList === isList && field.digests.startsWith(digests));
  });
}

/** The bodies of one conversation that later ones may refer to. It holds digests, and no text. */
export class BodyMemory {
  #requests: Candidate[] = [];
  #reply: Candidate[] = [];
  /** The events that a reference may still rest on, with their times, oldest first. */
  readonly #spans = new Map<string, number>();

  get bytes(): number {
    const bodies = [...this.#requests, ...this.#reply];
    return bodies.reduce((sum, { bytes }) => sum + bytes, this.#spans.size * ENTRY_BYTES);
  }

  /**
   * `now` is the event's time, in milliseconds. Pass the text through `storeInPieces`. A body that
   * `isAside` refers to none, and will not be remembered.
   */
  encode(api: string, fields: Field[], now: number, isAside?: boolean): EncodedBody {
    const candidates = [...this.#requests, ...this.#reply].filter(
      ({ since }) => now - since < MAX_CHAIN_AGE_MS,
    );
    const digested = isAside || repeatsName(fields) ? undefined : digestFields(fields);
    const { text, used } = encodeWithReferences(api, fields, digested ?? new Map(), candidates);
    return { text, fields: digested, since: Math.min(now, ...used.map(({ since }) => since)) };
  }

  /** Call it only once the event is stored, with `stored.text` as its body. */
  remember(
    kind: 'request' | 'reply',
    { fields, since }: EncodedBody,
    { operation, span, text }: { operation: string; span: string; text: string },
  ): void {
    if (!fields) return;
    let bytes = ENTRY_BYTES;
    for (const [name, { digests }] of fields) bytes += ENTRY_BYTES + name.length + digests.length;
    const body = { source: { operation, span, digest: textDigest(text) }, fields, since, bytes };
    if (kind === 'reply') this.#reply = [body];
    else {
      const others = this.#requests.filter((earlier) => !contains(body, earlier));
      this.#requests = [body, ...others].slice(0, MAX_REQUESTS);
    }
    while (this.#requests.length > 1 && this.bytes > MAX_CONVERSATIONS_BYTES / 2) {
      this.#requests.pop();
    }
  }

  /** Notes the span ID of a body or of a piece. */
  noteSpan(span: string, now: number): void {
    this.#spans.set(span, now);
    for (const [oldest, at] of this.#spans) {
      if (now - at < MAX_CHAIN_AGE_MS) break;
      this.#spans.delete(oldest);
    }
  }

  restsOn(isMeant: (span: string) => boolean): boolean {
    return [...this.#spans.keys()].some(isMeant);
  }
}
