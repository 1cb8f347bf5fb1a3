// Rules that the spool in memory and the one on disk share.

import { checkEventKeys, type EvidenceItem, itemJson, joinItems } from '../protocol/batch.js';
import { NexusError } from '../protocol/errors.js';
import { checkOperationId, customerText, invalidRequest } from '../protocol/identifiers.js';
import { utf8Encoder } from '../protocol/utf8.js';
import type { Spool, SpoolRow } from './spool.js';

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
