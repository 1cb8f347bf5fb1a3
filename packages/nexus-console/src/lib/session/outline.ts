import {
  findGaps,
  findModelCalls,
  type Gap,
  isHidden,
  type ModelCall,
  type ReplayStep,
  stepOf,
} from '@rainlib/nexus-replay-view';
import type { SessionEvent } from '@rainlib/nexus-sdk';

/** What is known of the events in view before any body is read. Numbers are indexes of `events`. */
export interface Outline {
  events: readonly SessionEvent[];
  steps: readonly ReplayStep[];
  calls: Map<number, ModelCall>;
  /** Whether the first event is the session's first. */
  fromStart: boolean;
  /** The failures of model calls that were tried again, which count as none. */
  retried: ReadonlySet<number | undefined>;
  /** Bookkeeping, which only the type filter or a link leads to. */
  hidden: ReadonlySet<number>;
  /** Each under the first event shown after it. */
  gaps: ReadonlyMap<number, Gap>;
}

export function outlineOf(events: readonly SessionEvent[], fromStart: boolean): Outline {
  const steps = events.map((event) => stepOf(event));
  const calls = findModelCalls(steps);
  const hidden = new Set(steps.flatMap((step, at) => (isHidden(step, at, calls) ? [at] : [])));
  const gaps = new Map<number, Gap>();
  for (const [index, gap] of findGaps(steps, fromStart)) {
    let shown = index;
    while (hidden.has(shown) && shown < steps.length - 1) shown += 1;
    gaps.set(shown, { from: gaps.get(shown)?.from ?? gap.from, to: gap.to });
  }
  const retried = new Set(
    [...calls.values()].flatMap((call) => (call.isRetried ? [call.ended] : [])),
  );
  return { events, steps, calls, fromStart, retried, hidden, gaps };
}

/** The event that is shown for a position: the nearest at or before it that is not hidden. */
export function nearestShown({ events, hidden }: Outline, index: number): number {
  const shown = [...events.keys()].filter((at) => !hidden.has(at));
  return shown.findLast((at) => at <= index) ?? shown[0] ?? index;
}
