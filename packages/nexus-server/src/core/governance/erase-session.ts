import { z } from 'zod';
import { eraseBodies, type Governed, otherParts, setMarks } from '../../store/governance.js';
import type { Db } from '../../store/tables.js';
import { eraseWaiting, filedUnderTraces } from '../otlp/governance.js';
import { Refusal } from '../refusal.js';
import { countEvents, type GovernedStore, govern, type SessionName } from './governed-session.js';

/** Keeps a reply small for a customer with very many sessions. The counts are whole. */
const MAX_LISTED = 100;

export const erasureSchema = z.object({
  sessions: z.int(),
  events: z.int(),
  bodies: z.int().describe('How many bodies this request removed'),
  held: z.array(z.object({ session_id: z.string() })).describe('Sessions that a hold kept'),
  held_count: z.int(),
  remaining: z
    .array(z.object({ session_id: z.string(), customer_account_id: z.string(), events: z.int() }))
    .describe('Parts of the erased sessions that are under another customer or none'),
  remaining_count: z.int(),
});

export type Erasure = z.infer<typeof erasureSchema>;

export function nothingErased(): Erasure {
  const lists = { held: [], held_count: 0, remaining: [], remaining_count: 0 };
  return { sessions: 0, events: 0, bodies: 0, ...lists };
}

export function addErasures(a: Erasure, b: Erasure): Erasure {
  return {
    sessions: a.sessions + b.sessions,
    events: a.events + b.events,
    bodies: a.bodies + b.bodies,
    held: [...a.held, ...b.held].slice(0, MAX_LISTED),
    held_count: a.held_count + b.held_count,
    remaining: [...a.remaining, ...b.remaining].slice(0, MAX_LISTED),
    remaining_count: a.remaining_count + b.remaining_count,
  };
}

/** Erases one locked session within its scope, unless a hold covers it. */
export async function eraseGoverned(tx: Db, governed: Governed): Promise<Erasure> {
  const { session, customer } = governed;
  const scope = { environment: session.environment, customer };
  const all = [governed, ...(await filedUnderTraces(tx, scope, session.session_id))];
  if (all.some((each) => each.session.held || each.parts.some((part) => part.held))) {
    return { ...nothingErased(), held: [{ session_id: session.session_id }], held_count: 1 };
  }
  let [bodies, events] = [0, 0];
  for (const each of all) {
    await setMarks(tx, each, { erased: 1 });
    await eraseWaiting(tx, { ...scope, customer: each.customer }, each.session.session_id);
    bodies += await eraseBodies(tx, each);
    events += countEvents(each);
  }
  const remaining = await otherParts(tx, governed);
  return {
    ...nothingErased(),
    sessions: events > 0 ? 1 : 0,
    events,
    bodies,
    remaining: remaining.slice(0, MAX_LISTED),
    remaining_count: remaining.length,
  };
}

/** Removes the session's bodies for good, with those of any event that arrives later. */
export async function eraseSession(
  store: GovernedStore,
  actor: string,
  named: SessionName,
): Promise<Erasure> {
  const erasure = await govern(store, actor, named, async (tx, governed, audit) => {
    const result = await eraseGoverned(tx, governed);
    if (result.held_count > 0) await audit('session.erase_refused');
    else await audit('session.erase', { bodies: result.bodies });
    return result;
  });
  // Thrown only now, so that the record of the attempt is committed.
  if (erasure.held_count > 0) {
    throw new Refusal('PERMISSION_DENIED', 'a legal hold covers the session; nothing was erased');
  }
  await store.scrub();
  return erasure;
}
