import { setImmediate as nextTurn } from 'node:timers/promises';
import { vi } from 'vitest';

/** Lets all work end that waits for no timer. The intake and a commit can each take a turn. */
async function settle(): Promise<void> {
  for (let turn = 0; turn < 3; turn++) await nextTurn();
}

/** Runs timers until `performance.now()` reaches `untilMs`. */
export async function runUntil(untilMs: number): Promise<void> {
  await settle();
  setTimeout(() => {}, untilMs - performance.now());
  while (performance.now() < untilMs) {
    vi.advanceTimersToNextTimer();
    await settle();
  }
}

/** Runs `work` with nothing left to chance: time starts at 0, and `dice` stand in for randomness. */
export async function inVirtualTime<T>(dice: number[], work: () => Promise<T>): Promise<T> {
  vi.useFakeTimers({
    now: Date.UTC(2026, 0, 1),
    toFake: ['Date', 'performance', 'setTimeout', 'clearTimeout', 'setInterval', 'clearInterval'],
  });
  let throws = 0;
  vi.spyOn(Math, 'random').mockImplementation(() => dice[throws++ % dice.length] as number);
  try {
    return await work();
  } finally {
    vi.restoreAllMocks();
    vi.useRealTimers();
  }
}
