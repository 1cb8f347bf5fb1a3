// What a recorder asks of a store. conformance/spool/README.md gives the rules of each step.

import { invalidConfig } from '../transport/settings.js';

type MaybePromise<T> = T | Promise<T>;

export interface SpoolRow {
  operationId: string;
  /** Empty when there is no customer. */
  customerAccountId: string;
  eventKey: string;
  /** The item as compact UTF-8 JSON. It is sent as it is. */
  item: Uint8Array;
}

/** Rows of one operation and customer, which no other sender gets while the lease lasts. */
export interface SpoolLease {
  token: string;
  operationId: string;
  customerAccountId: string;
  rows: (Pick<SpoolRow, 'eventKey' | 'item'> & {
    /** Its bytes are not those that were stored. */
    damaged?: boolean;
    /** Another live recorder appended it, and will count it. */
    sibling?: boolean;
  })[];
}

export type SpoolVerdict =
  | { verdict: 'retire' | 'release'; duplicate?: boolean }
  | { verdict: 'reject' | 'defer'; errorCode: string };

export interface SpoolCounts {
  /** Rows that wait for this destination, leased or not. */
  pending: number;
  /** Rows that wait for any other destination. */
  foreign: number;
  /** When the oldest pending row was appended, in Unix milliseconds. */
  oldestAt?: number | undefined;
}

/** What became of rows that one spool object appended and another settled. */
export interface SettledElsewhere {
  accepted: number;
  duplicate: number;
  rejected: { operationId: string; eventKey: string; errorCode: string }[];
}

/** Holds events until the server has acknowledged them. A destination names a base URL and a key. */
export interface Spool {
  /** Whether its rows outlast the process, so that a close need not wait out an outage. */
  readonly durable: boolean;
  /** Gives the destination to rows that have none, or with `adopt` to all but live recorders'. */
  attach(destination: string, adopt: boolean): MaybePromise<void>;
  /** Gives the destination to the rows of a former one. */
  adoptFrom(destination: string, former: string): MaybePromise<void>;
  /** Stores rows in one commit. For each it gives undefined, or the error that refused that row. */
  append(destination: string, rows: readonly SpoolRow[]): MaybePromise<(Error | undefined)[]>;
  /**
   * Leases the next batch: one row, and as many more as fit in `maxBytes`. `limitFor` gives an
   * operation's most rows; 0 passes over it.
   */
  claim(
    destination: string,
    limitFor: (operationId: string) => number,
    maxBytes: number,
  ): MaybePromise<SpoolLease | undefined>;
  /** Extends a lease that has not expired. */
  renew(token: string): MaybePromise<void>;
  /** Ends a lease with a verdict for each row. If it had expired: changes nothing, and gives false. */
  settle(token: string, verdicts: readonly SpoolVerdict[]): MaybePromise<boolean>;
  /** A number that is at least that of every row so far, and below that of every later one. */
  mark(): MaybePromise<number>;
  /** Whether a row up to `mark` still waits for the destination. */
  hasPending(destination: string, mark: number): MaybePromise<boolean>;
  counts(destination: string): MaybePromise<SpoolCounts>;
  /** For a store that processes share: what the others did with its rows since the last call. */
  collect(destination: string): MaybePromise<SettledElsewhere>;
  /** Called twice a second to look after the store. Gives what `onError` should hear of. */
  upkeep(): MaybePromise<Error[]>;
  /** Frees what it holds open. It keeps its rows, and opens again when next used. */
  close(): MaybePromise<void>;
}

const STEPS =
  'attach adoptFrom append claim renew settle mark hasPending counts collect upkeep close'.split(
    ' ',
  ) as (keyof Spool)[];

export function checkSpool(spool: Spool | undefined): void {
  const missing = STEPS.filter((step) => typeof spool?.[step] !== 'function');
  if (typeof spool?.durable !== 'boolean') missing.push('durable');
  if (missing.length === 0) return;
  const rule = 'must be openSpool(path), memorySpool() or a whole Spool';
  throw invalidConfig('spool', spool ? `${rule}; it lacks ${missing.join(', ')}` : rule);
}
