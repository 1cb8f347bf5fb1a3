import { sql } from 'kysely';
import { type Position, type Window, windowed } from './keyset.js';
import { REPLAY_ORDER, type StoredSpan, withOperationAndHolds } from './spans.js';
import type { Db } from './tables.js';

/** A session by its row ID: one customer's part of it, or all. */
export interface SessionScope {
  session: number;
  customer: string | undefined;
}

/** Arrivals are numbered from 0. */
export const BEFORE_FIRST_ARRIVAL: Position = [-1];

function eventsOf(db: Db, { session, customer }: SessionScope) {
  return (
    db
      .selectFrom('spans')
      .where((eb) => eb.and({ session, customer }))
      // Ingest admits no other sequence, but a row written by other means must not break playback.
      .where(
        sql<boolean>`sequence + 0 between 1 and ${sql.lit(Number.MAX_SAFE_INTEGER)}
          and sequence = cast(sequence as bigint)`,
      )
  );
}

/** A session's events by occurrence, then sequence, then row ID. */
export async function replayRows(
  db: Db,
  scope: SessionScope,
  window: Window,
  offset = 0,
): Promise<StoredSpan[]> {
  const events = eventsOf(db, scope);
  let { after } = window;
  if (offset > 0) {
    const skipped = await windowed(events, REPLAY_ORDER, 'asc', { after, limit: 1 })
      .select(['instant', 'sequence', 'id'])
      .offset(offset - 1)
      .executeTakeFirst();
    if (!skipped) return [];
    after = [skipped.instant, skipped.sequence, skipped.id];
  }
  const query = withOperationAndHolds(events);
  return windowed(query, REPLAY_ORDER, 'asc', { ...window, after }).execute();
}

/**
 * A session's events in the order of their commits. An arrival number is given under the session's
 * lock, so a reader that has seen one will never find a lower one appear.
 */
export function arrivalRows(db: Db, scope: SessionScope, window: Window): Promise<StoredSpan[]> {
  return windowed(withOperationAndHolds(eventsOf(db, scope)), ['arrival'], 'asc', window).execute();
}

export async function lastArrival(db: Db, scope: SessionScope): Promise<Position> {
  const query = eventsOf(db, scope).select('arrival');
  const window = { after: undefined, limit: 1 };
  const last = await windowed(query, ['arrival'], 'desc', window).executeTakeFirst();
  return last ? [last.arrival as number] : BEFORE_FIRST_ARRIVAL;
}

export interface EventChoice {
  /** What follows the operation's row ID in an event's stored name. Without it, the failures. */
  nameEnding: string | undefined;
  operation: number | undefined;
}

function chosenEvents(db: Db, session: number, { nameEnding, operation }: EventChoice) {
  if (nameEnding === undefined) {
    return db
      .selectFrom('spans')
      .select('id')
      .where(sql<boolean>`failure = 1`)
      .where((eb) => eb.and({ session, operation }));
  }
  const names = db
    .selectFrom('session_traces')
    .innerJoin('traces', 'traces.id', 'session_traces.trace')
    .select(sql<string>`cast(operation as text) || ${nameEnding}`.as('name'))
    .where((eb) => eb.and({ session, operation }));
  return db.selectFrom('span_names').select('span as id').where('name', 'in', names);
}

/** How many events come before each of the chosen ones in replay order, from `first` on. */
export function eventPositions(
  db: Db,
  scope: SessionScope,
  choice: EventChoice,
  { first, limit }: { first: number; limit: number },
): Promise<{ position: number }[]> {
  const position = sql<number>`row_number() over (order by ${sql.raw(REPLAY_ORDER.join())}) - 1`;
  const numbered = eventsOf(db, scope).select(['id', position.as('position')]);
  return db
    .selectFrom(numbered.as('numbered'))
    .select('position')
    .where('id', 'in', chosenEvents(db, scope.session, choice))
    .where('position', '>=', first)
    .orderBy('position')
    .limit(sql.lit(limit))
    .execute();
}
