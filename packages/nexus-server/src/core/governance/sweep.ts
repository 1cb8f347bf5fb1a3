import { setTimeout as sleep, setImmediate as yieldTurn } from 'node:timers/promises';
import { appendAudit } from '../../store/audit.js';
import { type EnvironmentName, listEnvironments } from '../../store/environments.js';
import { expireBodies, oldBodies } from '../../store/governance.js';
import type { Position } from '../../store/keyset.js';
import type { Store } from '../../store/store.js';
import { expiryCutoff } from '../content-state.js';
import { explain, type Service } from '../service.js';
import { enterEnvironment } from './policy.js';

/** Expired bodies are unreadable already, so only disk space waits for the sweep. */
const SWEEP_INTERVAL_MS = 600_000;
/** Short transactions, so that ingest is never held up for long. */
const BODIES_PER_STEP = 500;

/** Reads the retention under the lock, so a hold or a longer retention that came first wins. */
function sweepStep(store: Store, named: EnvironmentName, after: Position | undefined) {
  return store.transaction(async (tx) => {
    const { id, retention_days } = await enterEnvironment(tx, named);
    if (retention_days === 0) return undefined;
    const cutoff = expiryCutoff(retention_days);
    const old = await oldBodies(tx, id, cutoff, { after, limit: BODIES_PER_STEP });
    const last = old.at(-1);
    if (!last) return undefined;
    const spans = old.map((body) => body.span);
    const bodies = await expireBodies(tx, spans, cutoff);
    if (bodies > 0) {
      const detail = { bodies, retention_days };
      await appendAudit(tx, id, { actor: 'server', action: 'retention.sweep', detail });
    }
    return { bodies, position: [last.received_at, last.span] };
  });
}

/** Removes expired bodies, and gives their number. Any number of servers may sweep at once. */
export async function sweep(store: Store, signal: AbortSignal): Promise<number> {
  let removed = 0;
  for (const { tenant, name, retention_days } of await listEnvironments(store.db)) {
    let after: Position | undefined;
    while (retention_days > 0 && !signal.aborted) {
      const step = await sweepStep(store, { tenant, environment: name }, after);
      if (!step) break;
      removed += step.bodies;
      after = step.position;
      // SQLite answers without leaving the turn, and requests are waiting.
      await yieldTurn();
    }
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
      if (bodies > 0) log.info({ bodies }, 'removed expired bodies');
    } catch (error) {
      explain(service, error, 'sweep');
    }
    await sleep(SWEEP_INTERVAL_MS, undefined, { signal: stopping }).catch(() => {});
  }
}
