import { NexusError } from '../protocol/errors.js';
import type { OnError } from './on-error.js';
import type { Reply } from './pace.js';
import type { SettledElsewhere, SpoolLease, SpoolVerdict } from './spool.js';

/** Counts what became of a recorder's own events, and tells `onError` of each that did not arrive. */
export class Totals {
  accepted = 0;
  duplicate = 0;
  rejected = 0;
  readonly #onError: OnError;

  constructor(onError: OnError) {
    this.#onError = onError;
  }

  add(
    {
      operationId,
      rows,
    }: Pick<SpoolLease, 'operationId'> & { rows: Omit<SpoolLease['rows'][0], 'item'>[] },
    verdicts: readonly SpoolVerdict[],
    reply?: Reply,
  ): void {
    for (const [at, { eventKey, sibling }] of rows.entries()) {
      const verdict = verdicts[at] as SpoolVerdict;
      if (sibling) continue;
      if (verdict.verdict === 'retire') this[verdict.duplicate ? 'duplicate' : 'accepted']++;
      if (!('errorCode' in verdict)) continue;
      const retryable = verdict.verdict === 'defer';
      if (!retryable) this.rejected++;
      const fate = retryable ? 'will be sent again' : 'was set aside';
      const cause = reply?.error;
      const message = reply?.acknowledgements[at]?.errorMessage;
      const why = message ? `: ${JSON.stringify(message)}` : '';
      const details = { status: cause?.status ?? (reply ? 200 : 0), retryable, cause };
      const error = new NexusError(verdict.errorCode, `an event ${fate}${why}`, details);
      this.#onError(error, { operationId, eventKey });
    }
  }

  addElsewhere({ accepted, duplicate, rejected }: SettledElsewhere): void {
    this.accepted += accepted;
    this.duplicate += duplicate;
    for (const { operationId, eventKey, errorCode } of rejected) {
      this.add({ operationId, rows: [{ eventKey }] }, [{ verdict: 'reject', errorCode }]);
    }
  }
}
