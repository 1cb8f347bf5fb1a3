import {
  type ErrorCode,
  type FlushResult,
  type NexusError,
  Recorder,
  type RecorderOptions,
} from '@rainlib/nexus-sdk';
import { printNote } from '../output.js';

/** How often a wait looks up to see whether it is getting anywhere. */
const CHECK_MS = 200;
/** Worth a line, and no reason to stop. */
const WARNINGS: ErrorCode[] = ['SPOOL_ADOPTED', 'SPOOL_REPLACED'];

export interface DeliveryOptions
  extends Pick<RecorderOptions, 'client' | 'spool' | 'adopt' | 'adoptFrom'> {
  onRejected(error: NexusError, operationId: string, eventKey: string): void;
}

/**
 * A recorder for a command. An application's recorder waits for ever for a key or an address to
 * be mended; a person at a terminal should hear at once.
 */
export class Delivery {
  readonly recorder: Recorder;
  /** The last reason why events did not leave. */
  trouble: NexusError | undefined;
  #isRefused = false;

  constructor({ onRejected, ...options }: DeliveryOptions) {
    this.recorder = new Recorder({
      ...options,
      onError: (error, { operationId = '', eventKey }) => {
        if (error.code === 'SPOOL_FOREIGN_ROWS') return;
        if (WARNINGS.includes(error.code)) return printNote(error.message);
        if (eventKey !== undefined && !error.retryable)
          return onRejected(error, operationId, eventKey);
        if (error.retryable && error.code !== this.trouble?.code) {
          printNote(`${error.message}; trying again`);
        }
        this.trouble = error;
        this.#isRefused ||= !error.retryable;
      },
    });
  }

  /** Waits until nothing is pending, the server refuses us, or nothing moves for `patienceMs`. */
  async wait(patienceMs: number, onProgress?: (result: FlushResult) => void): Promise<FlushResult> {
    let settled = -1;
    let movedAt = 0;
    for (;;) {
      const result = await this.recorder.flush({ timeoutMs: CHECK_MS });
      onProgress?.(result);
      const total = result.accepted + result.duplicate + result.rejected;
      if (total > settled) [settled, movedAt] = [total, performance.now()];
      const isStuck = this.#isRefused || performance.now() - movedAt >= patienceMs;
      if (result.pending === 0 || isStuck) return result;
    }
  }
}
