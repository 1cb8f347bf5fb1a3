import { appendAudit } from '../../store/audit.js';
import type { EnvironmentName } from '../../store/environments.js';
import { eraseBodies, type Governed, lockGoverned, setMarks } from '../../store/governance.js';
import type { Store } from '../../store/store.js';
import type { Db } from '../../store/tables.js';
import { Refusal } from '../refusal.js';
import { enterEnvironment } from './policy.js';

/** Without a customer, the session ID under every customer, present and future. */
export interface SessionName extends EnvironmentName {
  session: string;
  customer?: string | undefined;
}

type Audit = (action: string, detail?: Record<string, unknown>) => Promise<void>;

function govern<T>(
  store: Store,
  actor: string,
  named: SessionName,
  work: (tx: Db, governed: Governed, audit: Audit) => Promise<T>,
): Promise<T> {
  return store.transaction(async (tx) => {
    const { session, customer } = named;
    const { id: environment } = await enterEnvironment(tx, named);
    const governed = await lockGoverned(tx, { environment, customer }, session);
    return work(tx, governed, (action, more) => {
      const detail = { session_id: session, customer_account_id: customer, ...more };
      return appendAudit(tx, environment, { actor, action, detail });
    });
  });
}

function countEvents({ parts }: Governed): number {
  return parts.reduce((count, part) => count + part.event_count, 0);
}

/** Keeps the session's bodies from expiry and erasure. */
export function addHold(store: Store, actor: string, named: SessionName) {
  return govern(store, actor, named, async (tx, governed, audit) => {
    await setMarks(tx, governed, { held: 1 });
    await audit('hold.add');
    return { events: countEvents(governed) };
  });
}

/** Releases the one hold that was added under the same name. */
export function releaseHold(store: Store, actor: string, named: SessionName) {
  return govern(store, actor, named, async (tx, governed, audit) => {
    const marked = named.customer === undefined ? governed.session : governed.parts[0];
    if (!marked?.held) {
      throw new Refusal('NOT_FOUND', 'there is no such hold; `nexus hold list` shows them');
    }
    await setMarks(tx, governed, { held: 0 });
    await audit('hold.release');
    return { events: countEvents(governed) };
  });
}

/** Removes the session's bodies for good, with those of any event that arrives later. */
export async function eraseSession(store: Store, actor: string, named: SessionName) {
  const result = await govern(store, actor, named, async (tx, governed, audit) => {
    if (governed.session.held || governed.parts.some((part) => part.held)) {
      // Returned and not thrown, so that the record of the attempt is committed.
      await audit('session.erase_refused');
      return undefined;
    }
    await setMarks(tx, governed, { erased: 1 });
    const bodies = await eraseBodies(tx, governed);
    await audit('session.erase', { bodies });
    return { events: countEvents(governed), bodies };
  });
  if (!result) {
    throw new Refusal('PERMISSION_DENIED', 'a legal hold covers the session; nothing was erased');
  }
  await store.scrub();
  return result;
}
