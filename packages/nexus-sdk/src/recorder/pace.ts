import { MAX_BATCH_ITEMS } from '../protocol/limits.js';
import {
  type Attempt,
  type Decision,
  type DestinationState,
  decide,
  FIRST_WINDOW_BYTES,
  FRESH_STATE,
  MAX_IN_FLIGHT,
  type OperationState,
} from './decide.js';

/** Bounds memory when other processes deliver them. A forgotten one just starts afresh. */
const MAX_TROUBLED_OPERATIONS = 10_000;

/** When a sender may send and how much, from how its requests have ended. */
export class Pace {
  /** Only operations that are in trouble. */
  readonly #operations = new Map<string, OperationState & { until: number }>();
  #destination: DestinationState = { window: FIRST_WINDOW_BYTES, failures: 0 };
  #until = 0;

  get isFailing(): boolean {
    return this.#destination.failures > 0;
  }

  get batchBytes(): number {
    return Math.ceil(this.#destination.window / MAX_IN_FLIGHT);
  }

  /** Whether a request may join those in flight. */
  hasRoom(requests: number, bytes: number): boolean {
    const most = this.isFailing ? 1 : MAX_IN_FLIGHT;
    return requests < most && bytes < this.#destination.window && this.#until <= performance.now();
  }

  /** The most rows that the operation may send now. */
  limit(operationId: string, evenIfFailing: boolean): number {
    const state = this.#operations.get(operationId);
    if (!state) return MAX_BATCH_ITEMS;
    const waits = state.until > performance.now() || (state.failures > 0 && !evenIfFailing);
    return waits ? 0 : state.limit;
  }

  learn(operationId: string, attempt: Attempt): Decision {
    const operations = this.#operations;
    const before = operations.get(operationId);
    const decision = decide(before ?? FRESH_STATE, this.#destination, attempt);
    const now = performance.now();
    this.#destination = decision.destination;
    this.#until = Math.max(this.#until, now + decision.destinationWaitMs);
    const until = Math.max(before?.until ?? 0, now + decision.waitMs);
    if (operations.size >= MAX_TROUBLED_OPERATIONS) operations.clear();
    if (decision.state.limit === MAX_BATCH_ITEMS && until <= now) operations.delete(operationId);
    else operations.set(operationId, { ...decision.state, until });
    return decision;
  }
}
