// What a recorder asks of a store. conformance/spool/README.md gives the rules of each step.

import { checkEventKeys, type EvidenceItem, itemJson, joinItems } from '../protocol/batch.js';
import { NexusError } from '../protocol/errors.js';
import { checkOperationId, customerText, invalidRequest } from '../protocol/identifiers.js';
import { utf8Encoder } from '../protocol/utf8.js';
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

// What follows is shared by the spool in memory and the one on disk.

/** Leaves room for the envelope under the server's 4 MiB message. */
export const MAX_LEASE_BYTES = 4_000_000;
/** How long a dead sender's rows wait before another takes them. */
export const LEASE_MS = 5000;
const DEFER_BASE_MS = 250;
export const MAX_DEFER_MS = 60_000;
/** The destination of rows that no recorder has taken yet. */
export const NO_DESTINATION = '';

export interface EnqueueOptions {
  customerAccountId?: string | undefined;
}

/** A spool that also takes events built by hand. */
export interface BuiltInSpool extends Spool {
  /**
   * Stores an item for the next recorder that starts on this spool, or for the one that has.
   * The same key and bytes again change nothing; other bytes are `IDEMPOTENCY_CONFLICT`.
   */
  enqueue(operationId: string, item: EvidenceItem, options?: EnqueueOptions): Promise<void>;
}

export function deferMs(deferrals: number): number {
  return Math.min(MAX_DEFER_MS, DEFER_BASE_MS * 2 ** deferrals);
}

/** Whether the clock is behind where it was when the row was put off, or the wait is over. */
export function isDue(availableAt: number, now: number): boolean {
  return availableAt <= now || availableAt > now + MAX_DEFER_MS;
}

export function spoolFull(maxBytes: number): NexusError {
  return new NexusError('SPOOL_FULL', `the event would take the spool over ${maxBytes} bytes`);
}

/** What appending `item` comes to when its lane holds `held` under the same key. */
export function compareHeld(held: Uint8Array, item: Uint8Array): NexusError | undefined {
  if (held.length === item.length && held.every((byte, at) => byte === item[at])) return undefined;
  return new NexusError('IDEMPOTENCY_CONFLICT', 'the spool holds other bytes under that event key');
}

/** Checks an item built by hand for whatever would make the server refuse its whole batch. */
export function handBuiltRow(
  operationId: string,
  item: EvidenceItem,
  options: EnqueueOptions = {},
): SpoolRow {
  checkOperationId(operationId);
  const customerAccountId = customerText(options.customerAccountId) ?? '';
  checkEventKeys([item?.eventKey]);
  const bytes = utf8Encoder().encode(itemJson(item));
  if (
    Object.values(item.span).some((value) => typeof value === 'string' && !value.isWellFormed())
  ) {
    throw invalidRequest('span', 'must hold only valid Unicode');
  }
  joinItems([bytes]);
  return { operationId, customerAccountId, eventKey: item.eventKey, item: bytes };
}

export async function appendOne(spool: Spool, destination: string, row: SpoolRow): Promise<void> {
  const [refusal] = await spool.append(destination, [row]);
  if (refusal) throw refusal;
}
