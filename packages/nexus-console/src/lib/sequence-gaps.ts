import { NYLORUN_SCHEMA } from '@rainlib/nexus-replay-view';
import type { SessionEvent } from '@rainlib/nexus-sdk';

/** Sequence numbers of a trace that no listed event has, both ends included. */
export interface Gap {
  from: number;
  to: number;
}

/** Finds the gaps in each trace's sequence, and files each under the event that ends it. */
export function findGaps(events: readonly SessionEvent[]): Map<SessionEvent, Gap> {
  const gaps = new Map<SessionEvent, Gap>();
  const lastByTrace = new Map<string, number>();
  // Clock skew can list events out of sequence, which is no gap.
  for (const event of events.toSorted((a, b) => a.replay.sequence - b.replay.sequence)) {
    const { sequence, schema } = event.replay;
    const from = (lastByTrace.get(event.traceId) ?? 0) + 1;
    // Nylorun spends numbers on internal events that it never serves.
    if (sequence > from && schema !== NYLORUN_SCHEMA) gaps.set(event, { from, to: sequence - 1 });
    lastByTrace.set(event.traceId, sequence);
  }
  return gaps;
}

export function describeGap({ from, to }: Gap): string {
  return from === to
    ? `Possibly missing: sequence ${from}`
    : `Possibly missing: sequences ${from} to ${to}`;
}
