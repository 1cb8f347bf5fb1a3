import { appendAudit } from '../../store/audit.js';
import { bodiesUnderOtherKeys, swapBody } from '../../store/bodies.js';
import type { Store } from '../../store/store.js';
import { restAfter } from '../governance/steps.js';
import { reencryptWaiting } from '../otlp/sealing.js';
import type { Keyring } from './keyring.js';

/** Bodies of up to 1 MiB each are in memory together. */
const BODIES_PER_READ = 50;
/** Some tens of milliseconds of writing. */
const MAX_BYTES_PER_STEP = 2_097_152;

/** Seals every body with the writing key, so that older keys can go. Safe beside a live server. */
export async function reencrypt(store: Store, keyring: Keyring, actor: string): Promise<number> {
  // First, since a waiting span may become a body at any moment.
  await reencryptWaiting(store.db, keyring);
  const counts = new Map<number, number>();
  for (let after = 0; ; ) {
    const bodies = await bodiesUnderOtherKeys(store.db, keyring.writingId, after, BODIES_PER_READ);
    if (bodies.length === 0) break;
    // Outside the transaction, which holds up other writers.
    const resealed = bodies.map((old) => ({
      old,
      next: keyring.seal(old, keyring.open(old, old)),
    }));
    while (resealed.length > 0) {
      const started = performance.now();
      await store.transaction(async (tx) => {
        for (let bytes = 0; bytes < MAX_BYTES_PER_STEP; ) {
          const { old, next } = resealed.shift() ?? {};
          if (!old || !next) break;
          await swapBody(tx, old.span, old, next);
          counts.set(old.environment, (counts.get(old.environment) ?? 0) + 1);
          after = old.span;
          bytes += next.sealed.length;
        }
      });
      await restAfter(started);
    }
  }
  let total = 0;
  for (const [environment, bodies] of counts) {
    const detail = { encryption_key_id: keyring.writingId, bodies };
    await appendAudit(store.db, environment, { actor, action: 'bodies.reencrypt', detail });
    total += bodies;
  }
  await store.scrub();
  return total;
}
