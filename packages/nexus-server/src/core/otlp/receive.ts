import {
  type Encoding,
  Notes,
  OtlpError,
  type Part,
  type PartialSuccess,
  readRequest,
  type Signal,
  skeletonOf,
  workingWeight,
} from '@rainlib/nexus-otlp';
import { readPolicy } from '../../store/environments.js';
import { marksOn } from '../../store/otlp/marks.js';
import { insertParts, type NewPart, weightWaiting } from '../../store/otlp/waiting-parts.js';
import { extendTraces } from '../../store/otlp/waiting-traces.js';
import type { Db } from '../../store/tables.js';
import type { Caller } from '../access/caller.js';
import type { Reservation } from '../load/byte-budget.js';
import { invalid, Refusal } from '../refusal.js';
import type { Service } from '../service.js';
import { eraseWaiting } from './governance.js';
import { inStatements, MAX_WAITING_WEIGHT, MOST_WAITS } from './limits.js';
import { partOwner } from './sealing.js';

export interface Export {
  caller: Caller;
  signal: Signal;
  encoding: Encoding;
  body: Buffer;
  /** Holds the body's bytes already. */
  reservation: Reservation;
}

type PartRow = Omit<NewPart, 'trace' | 'received_at'>;

/** About what a row takes in memory, apart from its outline and skeleton. */
const ROW_BYTES = 512;
const DISCARDED = { key_id: null, sealed: null, lost: 'discarded' } as const;

function rowOf({ keyring }: Service, caller: Caller, part: Part, notes: Notes): PartRow {
  const { traceId: trace_id, spanId: span_id, logId: log_id, outline, content } = part;
  if (caller.customer && outline.customer && outline.customer !== caller.customer) {
    notes.warn('nexus.customer was ignored, since the key is bound to another customer.');
  }
  if (caller.customer) outline.customer = caller.customer;
  const skeleton = skeletonOf(content);
  const text = JSON.stringify(content);
  const owner = partOwner({ environment: caller.environment, trace_id, span_id, log_id });
  return {
    span_id,
    log_id,
    api_key: caller.id,
    reporter: caller.reporter,
    weight: workingWeight(content, skeleton),
    started: outline.start,
    ended: outline.end,
    session_id: outline.session ?? null,
    customer: outline.customer ?? null,
    outline: JSON.stringify(outline),
    skeleton: JSON.stringify(skeleton),
    lost: null,
    ...(text === '{}' ? { key_id: null, sealed: null } : keyring.seal(owner, text)),
  };
}

/**
 * Reads a request into sealed rows, by trace ID. It does not yield, so only one request at a time
 * is in memory as objects.
 */
function readRows(service: Service, { caller, signal, encoding, body }: Export, notes: Notes) {
  const traces = new Map<string, PartRow[]>();
  try {
    for (const part of readRequest(encoding.decode(body, signal), signal, notes)) {
      const row = rowOf(service, caller, part, notes);
      if (!traces.get(part.traceId)?.push(row)) traces.set(part.traceId, [row]);
    }
  } catch (error) {
    if (!(error instanceof OtlpError)) throw error;
    if (error.code === 'too_large') throw new Refusal('EVIDENCE_BATCH_TOO_LARGE', error.message);
    throw invalid(error.message);
  }
  return traces;
}

async function stage(tx: Db, caller: Caller, traces: Map<string, PartRow[]>, waitMs: number) {
  const { environment } = caller;
  const now = Date.now();
  const partsOf = (traceId: string) => traces.get(traceId) ?? [];
  // Not the policy that came with the key: a slow upload may have outlasted that.
  const keepsContent = (await readPolicy(tx, environment)).capture === 'FULL_CONTENT';
  // Sorted, so that two requests take their locks in the same order.
  for (const traceIds of inStatements([...traces.keys()].sort())) {
    const traceRows = traceIds.map((trace_id) => ({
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
    const extended = await extendTraces(tx, traceRows, waitMs * MOST_WAITS);
    const rows = extended.flatMap(({ id, trace_id }) =>
      partsOf(trace_id).map((part) => ({
        ...part,
        ...(part.sealed && !keepsContent && DISCARDED),
        trace: id,
        received_at: now,
      })),
    );
    for (const some of inStatements(rows)) await insertParts(tx, some);
  }

  const named = new Set([...traces.values()].flat().flatMap((part) => part.session_id ?? []));
  for (const sessionIds of inStatements([...named])) {
    for (const { session_id, customer, erased } of await marksOn(tx, environment, sessionIds)) {
      if (erased)
        await eraseWaiting(tx, { environment, customer: customer ?? undefined }, session_id);
    }
  }
}

/**
 * Commits an export's spans or log records, where they wait for the rest of their traces. Gives
 * what the sender should be told, if anything.
 */
export async function receive(
  service: Service,
  request: Export,
  waitMs: number,
): Promise<PartialSuccess | undefined> {
  const { caller } = request;
  if ((await weightWaiting(service.store.db, caller.id)) >= MAX_WAITING_WEIGHT) {
    throw new Refusal('UNAVAILABLE', 'this key has too many spans waiting to be stored; try again');
  }
  const notes = new Notes();
  const traces = readRows(service, request, notes);
  // The rows stay in memory until their commit, and those of tiny spans far outweigh the body.
  for (const { outline, skeleton } of [...traces.values()].flat()) {
    request.reservation.take(ROW_BYTES + outline.length + skeleton.length);
  }
  if (traces.size > 0) {
    await service.writes.run(caller.environment, (tx) => stage(tx, caller, traces, waitMs));
  }
  const message = notes.lines().join(' ');
  return message === '' ? undefined : { rejected: notes.rejected, message };
}
