import * as z from 'zod';
import { appendAudit } from '../../store/audit.js';
import {
  addUnfinishedErasure,
  eraseSnapshots,
  removeErasedBodies,
} from '../../store/body-removal.js';
import type { EnvironmentName } from '../../store/environments.js';
import {
  customerSessions,
  type Governed,
  lockGoverned,
  otherParts,
  setMarks,
} from '../../store/governance.js';
import type { Position } from '../../store/keyset.js';
import type { Db } from '../../store/tables.js';
import { namedOnce, scopeOf } from '../access/caller.js';
import { identifier, shortString } from '../fields.js';
import { eraseWaiting, filedUnderTraces, waitingSessionsOf } from '../otlp/governance.js';
import { invalid, parseWith, Refusal } from '../refusal.js';
import type { Endpoint } from '../service.js';
import { enterEnvironment } from './policy.js';
import {
  countEvents,
  type GovernedStore,
  govern,
  inSteps,
  removeInSteps,
  type SessionName,
} from './steps.js';

/** Keeps a reply small for a customer with very many sessions. The counts are whole. */
const MAX_LISTED = 100;

const erasureSchema = z.object({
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

function nothingErased(): Erasure {
  const lists = { held: [], held_count: 0, remaining: [], remaining_count: 0 };
  return { sessions: 0, events: 0, bodies: 0, ...lists };
}

function addErasures(a: Erasure, b: Erasure): Erasure {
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
async function eraseGoverned(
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

/** Some milliseconds of reading. */
const SESSIONS_PER_READ = 2000;

interface CustomerName extends EnvironmentName {
  customer: string;
}

async function storedSessionsOf(store: GovernedStore, named: CustomerName): Promise<Set<string>> {
  // A step that is run again adds the same IDs.
  const sessionIds = new Set<string>();
  const start: { next: Position | undefined } = { next: undefined };
  await inSteps(store, named, start, async (tx, { id: environment }, { next: after }) => {
    const scope = { environment, customer: named.customer };
    const parts = await customerSessions(tx, scope, { after, limit: SESSIONS_PER_READ });
    for (const part of parts) sessionIds.add(part.session_id);
    const last = parts[SESSIONS_PER_READ - 1];
    return { next: last && [last.recency, last.id] };
  });
  return sessionIds;
}

async function eraseSessions(store: GovernedStore, named: CustomerName, sessionIds: string[]) {
  const start: { total: Erasure; unfinished: number[]; next: number | undefined } = {
    total: nothingErased(),
    unfinished: [],
    next: 0,
  };
  const { total, unfinished } = await inSteps(store, named, start, async (tx, { id }, sum) => {
    const { next = 0 } = sum;
    const sessionId = sessionIds[next];
    if (sessionId === undefined) return { ...sum, next: undefined };
    const scope = { environment: id, customer: named.customer };
    const one = await eraseGoverned(tx, await lockGoverned(tx, scope, sessionId));
    const unfinished = sum.unfinished.concat(one.unfinished);
    return { total: addErasures(sum.total, one.erasure), unfinished, next: next + 1 };
  });
  total.bodies += await finishErasures(store, named, unfinished);
  return total;
}

/**
 * Erases each session that the customer has now, and the customer's snapshots, but for what a hold
 * covers. It works in steps, so one that is cut short is finished by running it again.
 */
export async function eraseCustomer(
  store: GovernedStore,
  actor: string,
  named: CustomerName,
): Promise<Erasure> {
  const { customer } = named;
  async function audit(tx: Db, action: string, more = {}): Promise<number> {
    const { id } = await enterEnvironment(tx, named);
    await appendAudit(tx, id, {
      actor,
      action,
      detail: { customer_account_id: customer, ...more },
    });
    return id;
  }

  // The waiting spans first, since they may be stored at any moment.
  const waiting = await store.transaction(async (tx) =>
    waitingSessionsOf(tx, await audit(tx, 'customer.erase_started'), customer),
  );
  const sessionIds = await storedSessionsOf(store, named);
  for (const sessionId of waiting) sessionIds.add(sessionId);
  // Sorted as ingest sorts its locks.
  const total = await eraseSessions(store, named, [...sessionIds].sort());
  total.bodies += await removeInSteps(store, named, (tx, { id: environment }, after) =>
    eraseSnapshots(tx, { environment, customer }, after),
  );
  const { sessions, bodies, held_count: held } = total;
  await store.transaction((tx) => audit(tx, 'customer.erase', { sessions, bodies, held }));
  await store.scrub();
  return total;
}

const erasureTarget = z.object({
  customer_account_id: shortString.optional(),
  session_id: identifier.optional().describe('If given, the same as in the body'),
  // Ignored, it would widen the erasure to every customer.
  without_customer: z.never('is not for an erasure').optional(),
});

/** Neither field may be null or empty: a caller's missing variable must not widen an erasure. */
const erasureRequest = z.strictObject({
  session_id: identifier.optional(),
  customer_account_id: shortString.optional(),
});

export const erasures: Endpoint = {
  parameters: erasureTarget,
  body: erasureRequest,
  reply: erasureSchema,
  async handle({ store, writes }, caller, parameters, body) {
    const { session_id: session, customer_account_id } = parseWith(erasureRequest, body);
    if (session === undefined && customer_account_id === undefined) {
      throw invalid('the request must give session_id, customer_account_id or both');
    }
    const query = parseWith(erasureTarget, parameters);
    if ((query.session_id ?? session) !== session) throw invalid('session_id belongs in the body');
    const namedCustomer = namedOnce(query.customer_account_id, customer_account_id);
    const { environment, customer } = scopeOf(caller, namedCustomer);
    const named = { tenant: caller.tenant, environment: caller.environment_name };
    const inTurn: GovernedStore = {
      ...store,
      transaction: (work) => writes.run(environment, work),
    };
    const erasure = await (session === undefined
      ? eraseCustomer(inTurn, caller.id, { ...named, customer: customer as string })
      : eraseSession(inTurn, caller.id, { ...named, customer, session }));
    // A key that is bound to a customer learns nothing of the others.
    return caller.customer ? { ...erasure, remaining: [], remaining_count: 0 } : erasure;
  },
};
