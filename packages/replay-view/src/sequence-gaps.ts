import { NYLORUN_SCHEMA } from './nylorun.js';
import type { ReplayStep } from './view.js';

/** Sequence numbers of a trace that no step has, both ends included. */
export interface Gap {
  from: number;
  to: number;
}

/**
 * Finds the gaps in each trace's sequence, and files each under the index of the step that ends it.
 * Unless the steps are `fromStart` of their session, a trace may have begun before them.
 */
export function findGaps(steps: readonly ReplayStep[], fromStart = true): Map<number, Gap> {
  const gaps = new Map<number, Gap>();
  const lastByTrace = new Map<string, number>();
  // Clock skew can list events out of sequence, which is no gap.
  const inSequence = [...steps.entries()].sort(([, a], [, b]) => a.sequence - b.sequence);
  for (const [index, { customer, traceId, sequence, schema }] of inSequence) {
    const trace = traceId + customer;
    const from = (lastByTrace.get(trace) ?? (fromStart ? 0 : sequence)) + 1;
    // Nylorun spends numbers on internal events that it never serves.
    if (sequence > from && schema !== NYLORUN_SCHEMA) gaps.set(index, { from, to: sequence - 1 });
    lastByTrace.set(trace, sequence);
  }
  return gaps;
}

export function describeGap({ from, to }: Gap): string {
  return from === to
    ? `Possibly missing: sequence ${from}`
    : `Possibly missing: sequences ${from} to ${to}`;
}
