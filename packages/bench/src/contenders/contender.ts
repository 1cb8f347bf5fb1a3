import type { Chat } from '../workload.js';

export interface Setup {
  sinkUrl: string;
  /** Queues are made large enough to lose nothing, and batches are 100. Otherwise: the defaults. */
  tuned: boolean;
  /** Where a contender may keep files between runs. */
  folder: string;
}

export interface Contender {
  /** Resolves when the SDK has taken all the events. */
  record(events: Iterable<Chat>): Promise<void>;
  flush(): Promise<unknown>;
}

export const BATCH_SIZE = 100;
/** More than any run records. */
export const UNLIMITED = 1_000_000;
