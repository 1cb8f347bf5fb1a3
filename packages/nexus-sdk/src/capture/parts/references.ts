import { fitsUtf8 } from '../../protocol/utf8.js';
import { type Field, joinFields, repeatsName } from './fields.js';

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

/** An earlier body, as it is when rebuilt. */
export interface Candidate {
  source(): BodySource;
  fields: Map<string, Field>;
}

export function isWorthReferring(text: string): boolean {
  return !fitsUtf8(text, MIN_REFERRED_BYTES - 1);
}

function longestRun<Earlier extends Candidate>(
  name: string,
  items: string[],
  at: number,
  candidates: readonly Earlier[],
): { candidate: Earlier; from: number; count: number } | undefined {
  let best: ReturnType<typeof longestRun<Earlier>>;
  for (const candidate of candidates) {
    const earlier = candidate.fields.get(name)?.items ?? [];
    for (let from = 0; from + (best?.count ?? 0) < earlier.length; from++) {
      let count = 0;
      while (at + count < items.length && items[at + count] === earlier[from + count]) count++;
      if (count > (best?.count ?? 0)) best = { candidate, from, count };
      if (at + count === items.length) return best;
    }
  }
  return best;
}

/** Writes the body of a request or reply event, and says which candidates it rests on. */
export function encodeWithReferences<Earlier extends Candidate>(
  api: string,
  fields: readonly Field[],
  candidates: readonly Earlier[],
): { text: string; used: Earlier[] } {
  const used: Earlier[] = [];
  const refs: BodyReference[] = [];
  function refer(field: string, candidate: Earlier, run?: object): void {
    if (!used.includes(candidate)) used.push(candidate);
    refs.push({ field, source: used.indexOf(candidate), ...run });
  }

  function withoutKnown(field: Field): Field {
    const { name, key, items, text } = field;
    if (!items) {
      const holder = candidates.find((each) => each.fields.get(name)?.text === text);
      if (!holder || !isWorthReferring(text)) return field;
      refer(name, holder);
      return { name, key, text: 'null' };
    }
    const kept: string[] = [];
    for (let at = 0; at < items.length; ) {
      const run = longestRun(name, items, at, candidates);
      // No item is empty, so this many of them settle the question.
      const head = items.slice(at, at + Math.min(run?.count ?? 0, MIN_REFERRED_BYTES));
      if (run && isWorthReferring(head.reduce((all, item) => all + item, ''))) {
        refer(name, run.candidate, { from: run.from, count: run.count, at });
        at += run.count;
      } else kept.push(items[at++] as string);
    }
    return { name, key, items: kept };
  }

  const body = joinFields(repeatsName(fields) ? fields : fields.map(withoutKnown));
  const links = JSON.stringify({ sources: used.map((each) => each.source()), refs });
  const tail = refs.length > 0 ? `,${links.slice(1)}` : '}';
  return { text: `{"api":${JSON.stringify(api)},"body":${body}${tail}`, used };
}
