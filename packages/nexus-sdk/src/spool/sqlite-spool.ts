import {
  appendOne,
  type BuiltInSpool,
  handBuiltRow,
  MAX_LEASE_BYTES,
  NO_DESTINATION,
} from '../recorder/spool-rules.js';
import { invalidConfig, numberSetting } from '../transport/settings.js';
import { isLocked } from './database.js';
import { SpoolFile } from './file.js';
import { LockWait } from './lock-wait.js';
import { SharedCommit } from './shared-commit.js';
import { Steps } from './steps.js';

/** Days of outage for most applications, and little of most disks. */
const DEFAULT_MAX_BYTES = 1_073_741_824;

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
  const shared = new SharedCommit((...lease) => lock.run(() => steps.settle(...lease)));
  let attached = NO_DESTINATION;
  const spool: BuiltInSpool = {
    attach(destination, adopt) {
      attached = destination;
      return lock.run(() => steps.attach(destination, adopt));
    },
    adoptFrom: (destination, former) => lock.run(() => steps.adoptFrom(destination, former)),
    enqueue: async (...event) => appendOne(spool, attached, handBuiltRow(...event)),
    append: (destination, rows) => lock.run(() => steps.append(destination, rows, shared.waiting)),
    claim: (destination, limitFor, maxBytes = MAX_LEASE_BYTES) =>
      lock.run(() => steps.claim({ destination, limitFor, maxBytes })),
    renew: (token) => lock.run(() => steps.renew(token)),
    settle: (token, verdicts) => shared.settle(token, verdicts),
    mark: () => lock.run(() => steps.mark()),
    hasPending: (destination, mark) => lock.run(() => steps.hasPending(destination, mark)),
    counts: (destination) => lock.run(() => steps.counts(destination)),
    collect: (destination) => lock.run(() => steps.collect(destination)),
    upkeep: () => lock.run(() => steps.upkeep()),
    close() {
      shared.flush();
      lock.giveUp();
      steps.close();
    },
  };
  return spool;
}
