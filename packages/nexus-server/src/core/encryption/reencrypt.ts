import { appendAudit } from '../../store/audit.js';
import { bodiesUnderOtherKeys, swapBody } from '../../store/encryption-keys.js';
import type { Store } from '../../store/store.js';
import { reencryptWaiting } from '../otlp/sealing.js';
import type { Keyring } from './keyring.js';

/** Bodies of up to 1 MiB each are in memory together. */
const BODIES_PER_STEP = 50;

/** Seals every body with the writing key, so that older keys can go. Safe beside a live server. */
export async function reencrypt(store: Store, keyring: Keyring, actor: string): Promise<number> {
  // First, since a waiting span may become a body at any moment.
  await reencryptWaiting(store.db, keyring);
  const counts = new Map<number, number>();
  for (let after = 0; ; ) {
    const bodies = await bodiesUnderOtherKeys(store.db, keyring.writingId, after, BODIES_PER_STEP);
    if (bodies.length === 0) break;
    await store.transaction(async (tx) => {
      for (const body of bodies) {
        await swapBody(tx, body.span, body, keyring.seal(body, keyring.open(body, body)));
        counts.set(body.environment, (counts.get(body.environment) ?? 0) + 1);
        after = body.span;
      }
    });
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
