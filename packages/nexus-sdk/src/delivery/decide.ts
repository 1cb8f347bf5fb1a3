// The tables in conformance/spool/README.md, as pure functions.

import type { EvidenceAcknowledgement } from '../protocol/ack.js';
import { MAX_BATCH_ITEMS } from '../protocol/limits.js';
import { backoffMs } from '../transport/backoff.js';
import { MAX_LEASE_BYTES, type SpoolVerdict } from './spool.js';

/** Four full batches at once hide the round trip without crowding a small server. */
export const FULL_BATCHES = 4;
const BACKOFF_BASE_MS = 100;
/** A mistaken `Retry-After` must not silence a recorder for hours. */
const MAX_RETRY_AFTER_MS = 60_000;
/** Crosses 300 kbit/s within the default deadline, and doubles with each quick reply. */
export const FIRST_WINDOW_BYTES = 1_000_000;
/** Requests aim at this part of the deadline, so that a link can slow down without a timeout. */
const TARGET_DIVISOR = 3;

/** What the sender remembers about one operation. */
export interface OperationState {
  /** The most rows in a batch. */
  limit: number;
  /** Requests in a row that made it back off. */
  failures: number;
  after500: boolean;
}

export const FRESH_STATE: OperationState = { limit: MAX_BATCH_ITEMS, failures: 0, after500: false };

interface DestinationState {
  /** The most bytes to have in flight. */
  window: number;
  failures: number;
}

/** One request, and how it ended. */
export interface Attempt {
  rows: number;
  /** The bytes in flight when it started, its own included. */
  flight: number;
  elapsedMs: number;
  deadlineMs: number;
  /** Empty when there is an error. */
  acknowledgements: readonly EvidenceAcknowledgement[];
  error?: { code: string; status: number; retryAfterMs?: number | undefined } | undefined;
}

export interface Decision {
  /** One for each row. */
  verdicts: SpoolVerdict[];
  state: OperationState;
  destination: DestinationState;
  /** How long to send nothing for the operation. */
  waitMs: number;
  /** How long to send nothing at all. */
  destinationWaitMs: number;
}

export const RELEASE: SpoolVerdict = { verdict: 'release' };

function judgeItem({ errorCode, retryable, duplicate }: EvidenceAcknowledgement): SpoolVerdict {
  if (!errorCode) return { verdict: 'retire', duplicate };
  return { verdict: retryable ? 'defer' : 'reject', errorCode };
}

/** A row is only ever retired by a valid ACK. */
function judge(
  { limit, after500 }: OperationState,
  { rows, acknowledgements, error }: Attempt,
): [verdicts: SpoolVerdict[], backsOff: boolean, limit: number] {
  if (!error) {
    const verdicts = acknowledgements.map(judgeItem);
    const allDeferred = verdicts.every(({ verdict }) => verdict === 'defer');
    return [verdicts, allDeferred, Math.min(MAX_BATCH_ITEMS, limit * 2)];
  }
  const { code: errorCode, status } = error;
  const all = (verdict: SpoolVerdict): SpoolVerdict[] => Array(rows).fill(verdict);
  if (errorCode === 'OPERATION_NOT_OWNED') {
    return [all({ verdict: 'reject', errorCode }), false, limit];
  }
  // These may be one row's fault. Halving finds it, and lets its neighbours through.
  const mayBeOneRow = status === 400 || status === 413 || (status === 500 && after500);
  if (!mayBeOneRow) return [all(RELEASE), true, limit];
  if (rows > 1) return [all(RELEASE), status === 500, Math.ceil(rows / 2)];
  if (status !== 413) return [all({ verdict: 'defer', errorCode }), true, limit];
  return [all({ verdict: 'reject', errorCode: 'EVIDENCE_BATCH_TOO_LARGE' }), false, limit];
}

function nextWindow(window: number, { flight, elapsedMs, deadlineMs, error }: Attempt): number {
  const targetMs = deadlineMs / TARGET_DIVISOR;
  if (!error) {
    const fits = Math.floor((flight * targetMs) / Math.max(1, elapsedMs));
    return Math.max(window, Math.min(FULL_BATCHES * MAX_LEASE_BYTES, 2 * flight, fits));
  }
  const mayBeSlow = [0, 408, 504].includes(error.status) || elapsedMs >= targetMs;
  return mayBeSlow ? Math.max(1, Math.min(window, Math.floor(flight / 2))) : window;
}

export function decide(
  state: OperationState,
  destination: DestinationState,
  attempt: Attempt,
): Decision {
  const { error } = attempt;
  const [verdicts, backsOff, limit] = judge(state, attempt);
  const askedMs = Math.min(error?.retryAfterMs ?? 0, MAX_RETRY_AFTER_MS);
  const waitAfter = (failures: number): number =>
    failures && Math.max(backoffMs(BACKOFF_BASE_MS, failures), askedMs);
  const failures = backsOff ? state.failures + 1 : 0;
  // A 403 may be about one customer alone, so the others' wait does not grow.
  const before = error?.status === 403 ? 0 : destination.failures;
  const destinationFailures = backsOff && error ? before + 1 : 0;
  return {
    verdicts,
    state: { limit, failures, after500: error?.status === 500 },
    destination: { window: nextWindow(destination.window, attempt), failures: destinationFailures },
    waitMs: waitAfter(failures),
    destinationWaitMs: waitAfter(destinationFailures),
  };
}
