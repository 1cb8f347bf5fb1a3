import { setTimeout as sleep, setImmediate as yieldTurn } from 'node:timers/promises';
import { removeSpentErasures } from '../../store/otlp/marks.js';
import { removeMemoriesBefore } from '../../store/otlp/memories.js';
import { removeParts } from '../../store/otlp/waiting-parts.js';
import {
  claimTraces,
  environmentsDue,
  postponeTrace,
  removeSettledTraces,
  tracesDue,
} from '../../store/otlp/waiting-traces.js';
import type { Db } from '../../store/tables.js';
import type { Outcome } from '../ingest/judge.js';
import { Refusal } from '../refusal.js';
import { explain, type Service } from '../service.js';
import { inStatements, MAX_STEP_WEIGHT, TRACES_PER_STEP } from './limits.js';
import { loadTraces } from './load-traces.js';
import { type Clock, readyTraces } from './readiness.js';
import { storeTraces } from './store-traces.js';

/** A trace is stored within this long of falling due, or within a fifth of the wait if that is less. */
const MAX_POLL_MS = 500;
const MIN_POLL_MS = 10;
/** A command that waits for SQLite's write lock tries every 100 ms, and gives up after five seconds. */
const MAX_BUSY_MS = 2000;
const REST_MS = 110;
/** After the database failed. */
const OUTAGE_PAUSE_MS = 5000;
/** A trace that cannot be stored stays, out of the others' way, and the log says why each time. */
const FAULT_PAUSE_MS = 600_000;
/** No retention is shorter, so a memory never outlives the bodies that it has digests of. */
const MEMORY_MS = 86_400_000;
const TIDY_INTERVAL_MS = 600_000;

async function settleTraces(
  tx: Db,
  service: Service,
  ids: number[],
  clock: Clock,
): Promise<Outcome[]> {
  const claimed = await claimTraces(tx, ids, clock.now);
  if (claimed.length === 0) return [];
  const ready = await readyTraces(tx, await loadTraces(tx, service.keyring, claimed), clock);
  const outcomes = ready.length > 0 ? await storeTraces(tx, service, ready) : [];
  const partIds = ready.flatMap((trace) => trace.partIds);
  for (const some of inStatements(partIds)) await removeParts(tx, some);
  await removeSettledTraces(
    tx,
    claimed.map(({ id }) => id),
  );
  return outcomes;
}

/** If traces fail together, each is tried alone, so that one cannot hold up the rest. */
async function settleEach(service: Service, environment: number, ids: number[], clock: Clock) {
  const { writes, store, log } = service;
  try {
    const outcomes = await writes.run(environment, (tx) => settleTraces(tx, service, ids, clock));
    service.metrics?.countOutcomes(outcomes);
    // Only a reporter that wrote to an OTLP operation by another route can bring this about.
    const refused = outcomes.filter((outcome) => outcome instanceof Refusal).length;
    if (refused > 0) log.error({ environment, refused }, 'OTLP spans conflict with stored ones');
  } catch (error) {
    if (store.isTransient(error)) throw error;
    if (ids.length > 1) {
      for (const id of ids) await settleEach(service, environment, [id], clock);
      return;
    }
    const { code } = explain(service, error, 'otlp');
    const pause = code === 'UNAVAILABLE' ? OUTAGE_PAUSE_MS : FAULT_PAUSE_MS;
    await postponeTrace(store.db, ids[0] as number, Date.now() + pause);
  }
}

/** Takes one step for each environment that has traces due. Gives whether there were any. */
export async function settleDue(service: Service, clock: Clock): Promise<boolean> {
  const { db } = service.store;
  const environments = await environmentsDue(db, clock.now);
  for (const environment of environments) {
    if (service.stopping.aborted) break;
    let weight = 0;
    const due = await tracesDue(db, environment, clock.now, TRACES_PER_STEP);
    // A trace is split only if it is too heavy for a step of its own.
    const ids = due.flatMap((trace, at) => {
      weight += trace.weight;
      return at === 0 || weight <= MAX_STEP_WEIGHT ? trace.id : [];
    });
    if (ids.length > 0) await settleEach(service, environment, ids, clock);
    // SQLite answers without leaving the turn, and requests are waiting.
    await yieldTurn();
  }
  return environments.length > 0;
}

/** Turns waiting traces into events as they fall due, until the server stops. Any number of servers may. */
export async function keepSettling(service: Service, waitMs: number): Promise<void> {
  const { store, stopping } = service;
  const since = Date.now();
  const pollMs = Math.max(MIN_POLL_MS, Math.min(MAX_POLL_MS, waitMs / 5));
  let tidyAt = since + waitMs;
  let busySince = since;
  for (let pause = pollMs; ; ) {
    if (pause > 0) await sleep(pause, undefined, { signal: stopping }).catch(() => {});
    if (stopping.aborted) return;
    const now = Date.now();
    if (pause > 0) busySince = now;
    try {
      const worked = await settleDue(service, { now, waitMs, since });
      const rest = Date.now() - busySince > MAX_BUSY_MS ? REST_MS : 0;
      pause = worked ? rest : pollMs;
      if (now < tidyAt) continue;
      tidyAt = now + TIDY_INTERVAL_MS;
      await removeMemoriesBefore(store.db, now - MEMORY_MS + TIDY_INTERVAL_MS);
      await removeSpentErasures(store.db, now - TIDY_INTERVAL_MS);
    } catch (error) {
      explain(service, error, 'otlp');
      pause = OUTAGE_PAUSE_MS;
    }
  }
}
