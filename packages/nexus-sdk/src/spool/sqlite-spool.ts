import {
  appendOne,
  type BuiltInSpool,
  handBuiltRow,
  NO_DESTINATION,
} from '../delivery/spool-rules.js';
import { invalidConfig, numberSetting } from '../transport/settings.js';
import { isLocked, LOCK_TIMEOUT_MS } from './database.js';
import { SpoolFile } from './file.js';
import { Steps } from './steps.js';

/** Days of outage for most applications, and little of most disks. */
const DEFAULT_MAX_BYTES = 1_073_741_824;
/** The pause doubles up to this. Commits take about a millisecond, so the first tries come soon. */
const MAX_PAUSE_MS = 16;

/** Waits for the file's lock on timers, where SQLite would block the event loop. */
class LockWait {
  /** Counts closings, each of which ends the waits that began before it. */
  #round = 0;

  /** Gives the step's result at once if the lock is free, and otherwise a promise of it. */
  run<T>(step: () => T): T | Promise<T> {
    try {
      return step();
    } catch (error) {
      if (!isLocked(error)) throw error;
      return this.#retry(step, error);
    }
  }

  giveUp(): void {
    this.#round++;
  }

  async #retry<T>(step: () => T, locked: unknown): Promise<T> {
    const round = this.#round;
    const deadline = performance.now() + LOCK_TIMEOUT_MS;
    for (let pauseMs = 1; ; pauseMs = Math.min(MAX_PAUSE_MS, pauseMs * 2)) {
      await new Promise((resolve) => setTimeout(resolve, pauseMs));
      if (round !== this.#round) throw locked;
      try {
        return step();
      } catch (error) {
        if (!isLocked(error) || performance.now() > deadline) throw error;
      }
    }
  }
}

export interface SpoolOptions {
  /** The most bytes of events that it holds. 1 GiB unless given. */
  maxBytes?: number | undefined;
  /** Waits for the disk on every commit, so that events survive a power loss too. */
  fsync?: boolean | undefined;
  /** For a tool that drains a file: flushes wait for and count running recorders' events too. */
  countAll?: boolean | undefined;
}

/**
 * Opens a spool file, or makes it. Several processes, in any of the SDKs' languages, may share it.
 * @throws NexusError `SPOOL_DAMAGED`, `SPOOL_VERSION_UNSUPPORTED`, `SPOOL_FULL` or `SPOOL_UNAVAILABLE`.
 */
export function openSpool(path: string, options: SpoolOptions = {}): BuiltInSpool {
  const { maxBytes = DEFAULT_MAX_BYTES, fsync = false, countAll = false } = options;
  if (!path || path === ':memory:')
    throw invalidConfig('path', 'must name a file; see memorySpool');
  numberSetting('maxBytes', maxBytes, 1, Infinity);
  const steps = new Steps(new SpoolFile(path, { role: 'recorder', fsync }), maxBytes, countAll);
  try {
    // Opens now, so that a bad file is refused at start-up and not at the first event.
    steps.mark();
  } catch (error) {
    if (!isLocked(error)) throw error;
  }

  const lock = new LockWait();
  let attached = NO_DESTINATION;
  const spool: BuiltInSpool = {
    durable: true,
    attach(destination, adopt) {
      attached = destination;
      return lock.run(() => steps.attach(destination, adopt));
    },
    adoptFrom: (destination, former) => lock.run(() => steps.adoptFrom(destination, former)),
    enqueue: async (...event) => appendOne(spool, attached, handBuiltRow(...event)),
    append: (destination, rows) => lock.run(() => steps.append(destination, rows)),
    claim: (destination, limitFor, maxBytes) =>
      lock.run(() => steps.claim({ destination, limitFor, maxBytes })),
    renew: (token) => lock.run(() => steps.renew(token)),
    settle: (token, verdicts) => lock.run(() => steps.settle(token, verdicts)),
    mark: () => lock.run(() => steps.mark()),
    hasPending: (destination, mark) => lock.run(() => steps.hasPending(destination, mark)),
    counts: (destination) => lock.run(() => steps.counts(destination)),
    collect: (destination) => lock.run(() => steps.collect(destination)),
    upkeep: () => lock.run(() => steps.upkeep()),
    close() {
      lock.giveUp();
      steps.close();
    },
  };
  return spool;
}
