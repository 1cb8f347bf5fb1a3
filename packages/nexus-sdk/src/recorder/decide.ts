import type { EvidenceAcknowledgement } from '../protocol/ack.js';
import { MAX_BATCH_ITEMS } from '../protocol/limits.js';
import { backoffMs } from '../transport/backoff.js';
import type { SpoolVerdict } from './spool.js';

const BACKOFF_BASE_MS = 100;
/** A mistaken `Retry-After` must not silence a recorder for hours. */
const MAX_RETRY_AFTER_MS = 60_000;

/** What the sender remembers about one operation. */
export interface SendState {
  /** The most rows in a batch. */
  limit: number;
  /** Requests in a row that made it back off. */
  failures: number;
  after500: boolean;
}

export const FRESH_STATE: SendState = { limit: MAX_BATCH_ITEMS, failures: 0, after500: false };

export type SendOutcome =
  | { acknowledgements: readonly EvidenceAcknowledgement[] }
  | { error: { code: string; status: number; retryAfterMs?: number | undefined } };

export interface Decision {
  /** One for each row. */
  verdicts: SpoolVerdict[];
  state: SendState;
  /** How long to send nothing for the operation. */
  waitMs: number;
}

const RETIRE: SpoolVerdict = { verdict: 'retire' };
export const RELEASE: SpoolVerdict = { verdict: 'release' };

function judgeItem({ errorCode, retryable }: EvidenceAcknowledgement): SpoolVerdict {
  return errorCode ? { verdict: retryable ? 'defer' : 'reject', errorCode } : RETIRE;
}

/** The table in conformance/spool/README.md. A row is only ever retired by a valid ACK. */
export function decide(state: SendState, rows: number, outcome: SendOutcome): Decision {
  const error = 'error' in outcome ? outcome.error : undefined;
  const finish = (verdicts: SpoolVerdict[], backsOff: boolean, limit = state.limit): Decision => {
    const failures = backsOff ? state.failures + 1 : 0;
    const askedMs = Math.min(error?.retryAfterMs ?? 0, MAX_RETRY_AFTER_MS);
    const waitMs = backsOff ? Math.max(backoffMs(BACKOFF_BASE_MS, failures), askedMs) : 0;
    return { verdicts, state: { limit, failures, after500: error?.status === 500 }, waitMs };
  };
  if ('acknowledgements' in outcome) {
    const verdicts = outcome.acknowledgements.map(judgeItem);
    const allDeferred = verdicts.every(({ verdict }) => verdict === 'defer');
    return finish(verdicts, allDeferred, Math.min(MAX_BATCH_ITEMS, state.limit * 2));
  }

  const { code: errorCode, status } = outcome.error;
  const all = (verdict: SpoolVerdict): SpoolVerdict[] => Array(rows).fill(verdict);
  if (errorCode === 'OPERATION_NOT_OWNED')
    return finish(all({ verdict: 'reject', errorCode }), false);
  // These may be one row's fault. Halving finds it, and lets its neighbours through.
  const mayBeOneRow = status === 400 || status === 413 || (status === 500 && state.after500);
  if (!mayBeOneRow) return finish(all(RELEASE), true);
  if (rows > 1) return finish(all(RELEASE), status === 500, Math.ceil(rows / 2));
  if (status !== 413) return finish(all({ verdict: 'defer', errorCode }), true);
  return finish(all({ verdict: 'reject', errorCode: 'EVIDENCE_BATCH_TOO_LARGE' }), false);
}
