import { DIGEST_BYTES, sha256 } from '../../protocol/sha256.js';
import { fitsUtf8 } from '../../protocol/utf8.js';
import { type Field, joinFields } from './fields.js';

/** A reference and its source take about this much themselves. */
const MIN_REFERRED_BYTES = 256;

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
export interface FieldDigests {
  isList: boolean;
  digests: string;
  /** Where each item last stands. Weak, since it takes several times the room of the digests. */
  places?: WeakRef<Map<string, number>>;
}

/** An earlier body, as it is when rebuilt. */
export interface Candidate {
  source: BodySource;
  fields: Map<string, FieldDigests>;
}

function isWorthReferring(text: string): boolean {
  return !fitsUtf8(text, MIN_REFERRED_BYTES - 1);
}

/** Leaves out the fields that are too short to refer to. */
export function digestFields(fields: readonly Field[]): Map<string, FieldDigests> {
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
function findRun<Earlier extends Candidate>(
  name: string,
  list: FieldDigests,
  at: number,
  candidates: readonly Earlier[],
): { candidate: Earlier; from: number; count: number } | undefined {
  let best: ReturnType<typeof findRun<Earlier>>;
  const length = list.digests.length / DIGEST_BYTES;
  for (const candidate of candidates) {
    const earlier = candidate.fields.get(name);
    const last = earlier?.isList ? lastPlace(earlier, digestAt(list, at)) : undefined;
    if (!earlier || last === undefined) continue;
    for (const from of last === at ? [at] : [at, last]) {
      let count = 0;
      while (
        at + count < length &&
        digestAt(list, at + count) === digestAt(earlier, from + count)
      ) {
        count++;
      }
      if (count > (best?.count ?? 0)) best = { candidate, from, count };
    }
  }
  return best;
}

/** Writes the body of a request or reply event, and says which candidates it rests on. */
export function encodeWithReferences<Earlier extends Candidate>(
  api: string,
  fields: readonly Field[],
  digested: Map<string, FieldDigests>,
  candidates: readonly Earlier[],
): { text: string; used: Earlier[] } {
  const used: Earlier[] = [];
  const refs: BodyReference[] = [];
  function refer(field: string, candidate: Earlier, run?: object): void {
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
      if (run && isWorthReferring(head.reduce((all, item) => all + item, ''))) {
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
