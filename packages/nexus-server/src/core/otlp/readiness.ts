import { stillToCome } from '@rainlib/nexus-otlp';
import { otherTracesOf, postponeTrace } from '../../store/otlp/waiting-traces.js';
import type { Db } from '../../store/tables.js';
import { MOST_WAITS, WAITS } from './limits.js';
import type { LoadedTrace } from './load-traces.js';

export interface Clock {
  now: number;
  waitMs: number;
  /** When this server started. Exporters could not reach it before, so every wait starts afresh. */
  since: number;
}

/**
 * Gives the traces that have waited enough, earliest first, and postpones the others. A trace also
 * waits for an earlier one of its session, so that their events do not depend on which came first.
 */
export async function readyTraces(tx: Db, traces: LoadedTrace[], { now, waitMs, since }: Clock) {
  const rows = traces.map(({ row }) => row);
  const waiting = await otherTracesOf(tx, rows);
  const ready: LoadedTrace[] = [];
  for (const trace of traces.toSorted((a, b) => a.row.started.localeCompare(b.row.started))) {
    const { id, session_id, started, first_at, last_at } = trace.row;
    const after = (waits: number) =>
      Math.min(
        Math.max(last_at, since) + waits * waitMs,
        Math.max(first_at, since) + MOST_WAITS * waitMs,
      );
    const missing = stillToCome(trace.spans);
    const own = after(missing ? WAITS[missing] : 1);
    const earlier = waiting.filter(
      (other) => other.session_id === session_id && other.started < started,
    );
    // One that is due is about to be stored, and one that is not may be a run that takes minutes.
    const turns = earlier.map(({ due_at }) =>
      due_at <= now ? now + 1 : Math.min(due_at + 1, now + waitMs, after(WAITS.parent)),
    );
    const due_at = Math.max(own, ...turns);
    if (due_at <= now) ready.push(trace);
    else {
      await postponeTrace(tx, id, due_at);
      if (session_id !== null) waiting.push({ session_id, started, due_at });
    }
  }
  return ready;
}
