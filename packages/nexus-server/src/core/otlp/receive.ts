import { deserialize } from 'node:v8';
import type { PartialSuccess } from '@rainlib/nexus-otlp';
import { readPolicy } from '../../store/environments.js';
import { hasWeightWaiting, insertParts } from '../../store/otlp/waiting-parts.js';
import { extendTraces } from '../../store/otlp/waiting-traces.js';
import type { Db } from '../../store/tables.js';
import type { Caller } from '../access/caller.js';
import type { Reservation } from '../load/byte-budget.js';
import { invalid, Refusal } from '../refusal.js';
import type { Service } from '../service.js';
import { eraseArrivals } from './governance.js';
import { MAX_WAITING_WEIGHT, MOST_WAITS } from './limits.js';
import type { ExportToRead, Slice } from './read-export.js';

interface Export extends Pick<ExportToRead, 'signal' | 'contentType' | 'body'> {
  caller: Caller;
  /** Holds the body's bytes already. */
  reservation: Reservation;
}

const DISCARDED = { key_id: null, sealed: null, lost: 'discarded' } as const;

async function commitSlice(tx: Db, caller: Caller, slice: Slice, waitMs: number): Promise<void> {
  const { environment, id: api_key, reporter } = caller;
  const now = Date.now();
  const partsOf = (traceId: string) => slice.get(traceId) ?? [];
  // Not the policy that came with the key: a slow upload may have outlasted that.
  const keepsContent = (await readPolicy(tx, environment)).capture === 'FULL_CONTENT';
  // Sorted, so that two requests take their locks in the same order.
  const traceRows = [...slice.keys()].sort().map((trace_id) => ({
    environment,
    trace_id,
    key_customer: caller.customer,
    session_id: partsOf(trace_id).find((part) => part.session_id)?.session_id ?? null,
    started: partsOf(trace_id)
      .map((part) => part.started)
      .sort()[0] as string,
    first_at: now,
    last_at: now,
    due_at: now + waitMs,
  }));
  const traces = await extendTraces(tx, traceRows, waitMs * MOST_WAITS);
  const rows = traces.flatMap(({ id, trace_id }) =>
    partsOf(trace_id).map((part) => ({
      ...part,
      ...(part.sealed && !keepsContent && DISCARDED),
      trace: id,
      api_key,
      reporter,
      received_at: now,
    })),
  );
  await insertParts(tx, rows);
  await eraseArrivals(tx, environment, traces, rows);
}

/**
 * Commits an export's spans or log records, where they wait for the rest of their traces. Gives
 * what the sender should be told, if anything. If it fails half way, the sender's retry does the rest.
 */
export async function receive(
  { store, writes, otlp }: Service,
  { caller, reservation, ...request }: Export,
  waitMs: number,
): Promise<PartialSuccess | undefined> {
  const { environment, customer } = caller;
  if (await hasWeightWaiting(store.db, caller.id, MAX_WAITING_WEIGHT)) {
    throw new Refusal('UNAVAILABLE', 'this key has too many spans waiting to be stored; try again');
  }
  const read = await otlp.read({ environment, customer, ...request });
  if ('refused' in read) {
    const { code, message } = read.refused;
    throw code === 'too_large'
      ? new Refusal('EVIDENCE_BATCH_TOO_LARGE', message)
      : invalid(message);
  }
  // The rows stay in memory until their commit, and those of tiny spans far outweigh the body.
  reservation.take(read.rowBytes);
  for (const slice of read.slices) {
    await otlp.step(environment, () =>
      writes.run(environment, (tx) => commitSlice(tx, caller, deserialize(slice), waitMs)),
    );
  }
  return read.partial;
}
