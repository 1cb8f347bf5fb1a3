import { sql } from 'kysely';
import { eraseSpanBodies } from './governance.js';
import type { Db } from './tables.js';

/** The IDs of the sessions in which the customer has an event. */
export async function customerSessions(db: Db, environment: number, customer: string) {
  const parts = await db
    .selectFrom('session_parts')
    .select('session_id')
    .where((eb) => eb.and({ environment, customer }))
    .where('event_count', '>', 0)
    .orderBy('recency')
    .execute();
  return parts.map((part) => part.session_id);
}

/** Whether a hold covers the customer's part of a session that the row of `traces` has events of. */
const TRACE_IS_HELD = sql<boolean>`exists (select 1 from spans s
  where s.trace_id = traces.trace_id and s.environment = traces.environment
    and s.customer = traces.customer and s.session is not null
    and (select held from sessions where id = s.session)
      + (select held from session_parts where id = s.part) > 0)`;

/** Erases the snapshots of the customer's next traces. `lastTrace` is undefined at the end. */
export async function eraseSnapshots(
  tx: Db,
  environment: number,
  customer: string,
  { after, limit }: { after: number; limit: number },
): Promise<{ bodies: number; lastTrace: number | undefined }> {
  const traces = await tx
    .selectFrom('traces')
    .select(['id', 'trace_id', TRACE_IS_HELD.as('held')])
    .where((eb) => eb.and({ environment, customer }))
    .where('id', '>', after)
    .orderBy('id')
    .limit(sql.lit(limit))
    .execute();
  const lastTrace = traces[limit - 1]?.id;
  const free = traces.filter((trace) => !trace.held).map((trace) => trace.trace_id);
  if (free.length === 0) return { bodies: 0, lastTrace };
  const snapshots = tx
    .selectFrom('spans')
    .where('trace_id', 'in', free)
    .where((eb) => eb.and({ environment, customer }))
    // Not `session is null`, for which an index would lead through every snapshot in the store.
    .where('sequence', '=', 0);
  return { bodies: await eraseSpanBodies(tx, snapshots), lastTrace };
}
