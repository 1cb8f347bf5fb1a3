import * as z from 'zod';
import { addUnfinishedErasure, removeErasedBodies } from '../../store/body-removal.js';
import type { EnvironmentName } from '../../store/environments.js';
import { type Governed, otherParts, setMarks } from '../../store/governance.js';
import type { Db } from '../../store/tables.js';
import { eraseWaiting, filedUnderTraces } from '../otlp/governance.js';
import { Refusal } from '../refusal.js';
import {
  countEvents,
  type GovernedStore,
  govern,
  removeInSteps,
  type SessionName,
} from './steps.js';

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

/**
 * Erases one locked session within its scope, unless a hold covers it. From the commit on, none of
 * its bodies can be read, and no hold brings one back. A long session keeps some on disk: its row
 * ID is in `unfinished`, for `finishErasures`, which the server's sweep also calls.
 */
export async function eraseGoverned(
  tx: Db,
  governed: Governed,
): Promise<{ erasure: Erasure; unfinished: number[] }> {
  const { session, customer } = governed;
  const scope = { environment: session.environment, customer };
  const all = [governed, ...(await filedUnderTraces(tx, scope, session.session_id))];
  const unfinished: number[] = [];
  if (all.some((each) => each.session.held || each.parts.some((part) => part.held))) {
    const held = [{ session_id: session.session_id }];
    return { erasure: { ...nothingErased(), held, held_count: 1 }, unfinished };
  }
  let [bodies, events] = [0, 0];
  for (const each of all) {
    await setMarks(tx, each, { erased: 1 });
    await eraseWaiting(tx, { ...scope, customer: each.customer }, each.session.session_id);
    await addUnfinishedErasure(tx, each.session.id);
    // One removal at most, however many traces the session is filed under.
    const removal = bodies === 0 ? await removeErasedBodies(tx, each.session.id) : undefined;
    if (!removal || removal.next) unfinished.push(each.session.id);
    bodies += removal?.bodies ?? 0;
    events += countEvents(each);
  }
  const remaining = await otherParts(tx, governed);
  const erasure = {
    ...nothingErased(),
    sessions: events > 0 ? 1 : 0,
    events,
    bodies,
    remaining: remaining.slice(0, MAX_LISTED),
    remaining_count: remaining.length,
  };
  return { erasure, unfinished };
}

/** Removes the bodies that these erased sessions still have, and gives their number. */
export async function finishErasures(
  store: GovernedStore,
  named: EnvironmentName,
  sessions: number[],
  signal?: AbortSignal,
): Promise<number> {
  let bodies = 0;
  for (const session of sessions) {
    if (signal?.aborted) break;
    bodies += await removeInSteps(store, named, (tx) => removeErasedBodies(tx, session), signal);
  }
  return bodies;
}

/** Removes the session's bodies for good, with those of any event that arrives later. */
export async function eraseSession(
  store: GovernedStore,
  actor: string,
  named: SessionName,
): Promise<Erasure> {
  const { erasure, unfinished } = await govern(store, actor, named, async (tx, governed, audit) => {
    const begun = await eraseGoverned(tx, governed);
    const { held_count, events, bodies } = begun.erasure;
    if (held_count > 0) await audit('session.erase_refused');
    else
      await audit('session.erase', begun.unfinished.length > 0 ? { events } : { events, bodies });
    return begun;
  });
  // Thrown only now, so that the record of the attempt is committed.
  if (erasure.held_count > 0) {
    throw new Refusal('PERMISSION_DENIED', 'a legal hold covers the session; nothing was erased');
  }
  erasure.bodies += await finishErasures(store, named, unfinished);
  await store.scrub();
  return erasure;
}
