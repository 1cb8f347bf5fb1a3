import { setTimeout as sleep } from 'node:timers/promises';
import { appendAudit } from '../../store/audit.js';
import { expireBodies, type Removal, unfinishedErasures } from '../../store/body-removal.js';
import { type Environment, listEnvironments } from '../../store/environments.js';
import type { Position } from '../../store/keyset.js';
import type { Store } from '../../store/store.js';
import type { Db } from '../../store/tables.js';
import { expiryCutoff } from '../content-state.js';
import { explain, type Service } from '../service.js';
import { finishErasures } from './erasure.js';
import { removeInSteps } from './steps.js';

/** The bodies are unreadable already, so only disk space waits for the sweep. */
const SWEEP_INTERVAL_MS = 600_000;

/** The retention is read under the lock, so a hold or a longer retention that came first wins. */
async function expire(
  tx: Db,
  { id, retention_days }: Environment,
  after: Position | undefined,
): Promise<Removal> {
  if (retention_days === 0) return { bodies: 0, next: undefined };
  const removal = await expireBodies(tx, id, expiryCutoff(retention_days), after);
  if (removal.bodies > 0) {
    const detail = { bodies: removal.bodies, retention_days };
    await appendAudit(tx, id, { actor: 'server', action: 'retention.sweep', detail });
  }
  return removal;
}

/**
 * Removes expired bodies and those of erasures that were cut short, and gives their number. Any
 * number of servers may sweep at once.
 */
export async function sweep(store: Store, signal: AbortSignal): Promise<number> {
  let removed = 0;
  for (const { id, tenant, name, retention_days } of await listEnvironments(store.db)) {
    if (signal.aborted) break;
    const named = { tenant, environment: name };
    removed += await finishErasures(store, named, await unfinishedErasures(store.db, id), signal);
    if (retention_days > 0) removed += await removeInSteps(store, named, expire, signal);
  }
  if (removed > 0) await store.scrub();
  return removed;
}

/** Sweeps now and at intervals, until the server stops. */
export async function keepSweeping(service: Service): Promise<void> {
  const { store, log, stopping } = service;
  while (!stopping.aborted) {
    try {
      const bodies = await sweep(store, stopping);
      if (bodies > 0) log.info({ bodies }, 'removed expired or erased bodies');
    } catch (error) {
      explain(service, error, 'sweep');
    }
    await sleep(SWEEP_INTERVAL_MS, undefined, { signal: stopping }).catch(() => {});
  }
}
