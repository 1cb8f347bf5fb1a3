import { sql } from 'kysely';
import { insertMissing, tableOf } from '../insert-rows.js';
import { eventsOfPart, narrowTimes } from '../session-times.js';
import { type StoredSpan, withOperationAndHolds } from '../spans.js';
import type { Db, Row } from '../tables.js';
import type { StoredGroup } from './groups.js';

/** A part with more events left keeps its types, since proving one gone would read them all. */
const MAX_RETYPED_EVENTS = 1000;

/** Where an event now stands. */
type Filing = Pick<Row<'spans'>, 'id' | 'session' | 'part' | 'arrival'>;

/** The group's events that are in this part of a session, in the order of their arrival. */
export function eventsOfGroup(db: Db, group: StoredGroup, part: number): Promise<StoredSpan[]> {
  const events = db
    .selectFrom('spans')
    .where((eb) => eb.between('id', group.first_span, group.last_span))
    .where(sql<boolean>`operation + 0 = ${group.operation} and part + 0 = ${part}`);
  return withOperationAndHolds(events).orderBy('id').execute();
}

export async function fileEvents(tx: Db, filings: Filing[]): Promise<void> {
  const filed = filings.map(({ id, session, part, arrival }) => [id, session, part, arrival]);
  await sql`update spans set session = filed.column2, part = filed.column3, arrival = filed.column4
    from ${tableOf(filed)} as filed where id = filed.column1`.execute(tx);
}

/** A group without a customer has an operation to itself, and so the operation moves with it. */
export async function giveCustomer(tx: Db, group: StoredGroup, customer: string): Promise<void> {
  const { environment, trace_id, operation } = group;
  await tx.updateTable('operations').set({ customer }).where('id', '=', operation).execute();
  await tx
    .updateTable('traces')
    .set({ customer })
    .where((eb) => eb.and({ environment, trace_id, operation }))
    .execute();
  await tx
    .updateTable('spans')
    .set({ customer })
    .where((eb) => eb.between('id', group.first_span, group.last_span))
    .where(sql<boolean>`operation + 0 = ${operation}`)
    .execute();
}

/** Lists the group's trace under another session. */
export async function giveSession(
  tx: Db,
  { environment, trace_id, operation }: StoredGroup,
  { id: session, session_id }: Row<'sessions'>,
): Promise<void> {
  const { id: trace } = await tx
    .updateTable('traces')
    .set({
      session_id: sql`case when session_id = trace_id then ${session_id} else session_id end`,
    })
    .where((eb) => eb.and({ environment, trace_id, operation }))
    .returning('id')
    .executeTakeFirstOrThrow();
  await insertMissing(tx, 'session_traces', [{ session, trace }]);
}

/** Takes events that have left a part out of its totals. */
export async function subtractEvents(
  tx: Db,
  part: Row<'session_parts'>,
  gone: StoredSpan[],
): Promise<void> {
  const event_count = part.event_count - gone.length;
  const failed_count = part.failed_count - gone.filter((event) => event.failure).length;
  await tx
    .updateTable('session_parts')
    .set({ event_count, failed_count })
    .where('id', '=', part.id)
    .execute();
  await narrowTimes(tx, { ...part, event_count });
  if (event_count > MAX_RETYPED_EVENTS) return;
  let types = tx.deleteFrom('session_types').where('part', '=', part.id);
  if (event_count > 0) {
    types = types.where('type', 'not in', eventsOfPart(tx, part).select('name'));
  }
  await types.execute();
}
