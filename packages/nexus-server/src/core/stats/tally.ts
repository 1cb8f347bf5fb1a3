import * as z from 'zod';
import type { Part, ScannedCall } from '../../store/lists/session-scan.js';
import { dollars } from './prices.js';

const count = z.int().nullable();

export const figuresSchema = z.object({
  sessions: z.int(),
  unrecorded_sessions: z.int().describe('Sessions with calls that were stored without details'),
  calls: count,
  failures: count,
  retried: count.describe('Calls that failed and were retried, which are not failures'),
  unknown: z.int().optional().describe('Tool runs whose outcome nobody saw'),
  input_tokens: count,
  cached_tokens: count,
  output_tokens: count,
  cost_usd: z.number().nullable().describe('An estimate, which leaves out unpriced_calls'),
  unpriced_calls: count,
  p50_ms: count,
  p95_ms: count,
  scores: z.record(z.string(), z.object({ count: z.int(), mean: z.number() })),
});

export type Figures = z.infer<typeof figuresSchema>;

/** A session as it is counted. */
export interface CountedSession extends Pick<Part, 'id' | 'customer' | 'unrecorded'> {
  scores: [name: string, value: number][];
  /** Its value of the label that the rows are for. */
  label?: string;
}

function plus(sum: number | null, term: number | null): number | null {
  return term === null ? sum : (sum ?? 0) + term;
}

/** Adds up one row. What no call gives stays null. */
export class Tally {
  readonly scores = new Map<string, { count: number; sum: number }>();
  readonly #durations: number[] = [];
  readonly #counts = { sessions: 0, unrecorded: 0, calls: 0, failures: 0, retried: 0, unknown: 0 };
  readonly #sums: Record<'input' | 'cached' | 'output' | 'cost', number | null> = {
    input: null,
    cached: null,
    output: null,
    cost: null,
  };
  #priced = 0;
  #lastSession = 0;

  /** A session may be given again, until the next one is. */
  addSession({ id, unrecorded, scores }: CountedSession): void {
    if (id === this.#lastSession) return;
    this.#lastSession = id;
    this.#counts.sessions++;
    this.#counts.unrecorded += unrecorded;
    for (const [name, value] of scores) {
      const { count, sum } = this.scores.get(name) ?? { count: 0, sum: 0 };
      this.scores.set(name, { count: count + 1, sum: sum + value });
    }
  }

  addCall(call: ScannedCall, cost: number | undefined): void {
    const [counts, sums] = [this.#counts, this.#sums];
    counts.calls++;
    if (call.outcome === 'failed') counts[call.failure ? 'failures' : 'retried']++;
    if (call.outcome === 'unknown') counts.unknown++;
    if (call.duration_ms !== null) this.#durations.push(call.duration_ms);
    sums.input = plus(sums.input, call.input_tokens);
    sums.cached = plus(sums.cached, call.cached_tokens);
    sums.output = plus(sums.output, call.output_tokens);
    sums.cost = plus(sums.cost, cost ?? null);
    if (cost !== undefined) this.#priced++;
  }

  figures(kind: 'model' | 'tool', scoreNames: string[]): Figures {
    const { sessions, calls, failures, retried, unknown } = this.#counts;
    const { input, cached, output, cost } = this.#sums;
    // Every tool's outcome has always been an event of its own, so none is lost.
    const unrecorded = kind === 'tool' ? 0 : this.#counts.unrecorded;
    const known = (figure: number) => (calls === 0 && unrecorded > 0 ? null : figure);
    const durations = Float64Array.from(this.#durations).sort();
    const percentile = (rank: number) =>
      durations[Math.ceil((rank * durations.length) / 100) - 1] ?? null;
    const scores = scoreNames.flatMap((name) => {
      const score = this.scores.get(name);
      return score ? [[name, { count: score.count, mean: score.sum / score.count }]] : [];
    });
    return {
      sessions,
      unrecorded_sessions: unrecorded,
      calls: known(calls),
      failures: known(failures),
      retried: known(retried),
      unknown: kind === 'tool' ? unknown : undefined,
      input_tokens: input,
      cached_tokens: cached,
      output_tokens: output,
      cost_usd: cost && dollars(cost),
      unpriced_calls: kind === 'tool' ? null : known(calls - this.#priced),
      p50_ms: percentile(50),
      p95_ms: percentile(95),
      scores: Object.fromEntries(scores),
    };
  }
}
