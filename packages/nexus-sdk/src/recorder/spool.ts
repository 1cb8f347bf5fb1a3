// What a recorder asks of a store. conformance/spool/README.md gives the rules of each step.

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
  rows: Pick<SpoolRow, 'eventKey' | 'item'>[];
}

export type SpoolVerdict =
  { verdict: 'retire' | 'release' } | { verdict: 'reject' | 'defer'; errorCode: string };

export interface SpoolCounts {
  /** Rows that wait for this destination, leased or not. */
  pending: number;
  /** Rows that wait for any other destination. */
  foreign: number;
}

/** Holds events until the server has acknowledged them. A destination names a base URL and a key. */
export interface Spool {
  /** Gives the destination to rows that have none, or with `adopt` to every row. */
  attach(destination: string, adopt: boolean): MaybePromise<void>;
  /** Stores rows in one commit. For each it gives undefined, or the error that refused that row. */
  append(destination: string, rows: readonly SpoolRow[]): MaybePromise<(Error | undefined)[]>;
  /** Leases the next batch. `limitFor` gives an operation's most rows; 0 passes over it. */
  claim(
    destination: string,
    limitFor: (operationId: string) => number,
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
  /** Frees what it holds open. It keeps its rows, and opens again when next used. */
  close(): MaybePromise<void>;
}
