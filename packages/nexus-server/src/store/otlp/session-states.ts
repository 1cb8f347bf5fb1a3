import { type SessionName, sessionKey } from '@rainlib/nexus-otlp';
import { sql } from 'kysely';
import { overwrite, tableOf } from '../insert-rows.js';
import type { Db, Row, Scope } from '../tables.js';

/** Some tens of milliseconds, even if all are of the largest size. */
const REMOVED_PER_STEP = 100;

/** `customer` may go on with a line feed and a span ID, where a session has a state for each group. */
export type StoredState = Row<'otlp_memories'>;

export async function readStates(db: Db, environment: number, names: SessionName[]) {
  if (names.length === 0) return [];
  const unique = new Map(names.map((name) => [sessionKey(name), name]));
  const wanted = Array.from(unique.values(), (name) => [name.session_id, name.customer]);
  const { rows } = await sql<StoredState>`select m.* from ${tableOf(wanted)} as wanted
    cross join otlp_memories m where m.environment = ${environment}
      and m.session_id = wanted.column1 and m.customer = wanted.column2
    order by m.session_id, m.customer`.execute(db);
  return rows;
}

export async function writeStates(tx: Db, rows: StoredState[]): Promise<void> {
  if (rows.length === 0) return;
  const changes = overwrite('updated_at', 'key_id', 'sealed');
  await tx
    .insertInto('otlp_memories')
    .values(rows)
    .onConflict((conflict) =>
      conflict.columns(['environment', 'session_id', 'customer']).doUpdateSet(changes),
    )
    .execute();
}

export async function removeState(tx: Db, environment: number, name: SessionName): Promise<void> {
  await tx
    .deleteFrom('otlp_memories')
    .where((eb) => eb.and({ environment, ...name }))
    .execute();
}

/** Removes all that is remembered of a session within the scope. */
export async function removeStates(tx: Db, scope: Scope, session_id: string): Promise<void> {
  const { environment, customer } = scope;
  let rows = tx.deleteFrom('otlp_memories').where((eb) => eb.and({ environment, session_id }));
  // No name holds a control character, so these are the customer's own and its groups'.
  if (customer !== undefined)
    rows = rows.where((eb) => eb.between('customer', customer, `${customer}\v`));
  await rows.execute();
}

/** Removes some of the states that are older than `time`, and gives whether there were any. */
export async function removeOldStates(db: Db, time: number): Promise<boolean> {
  const { numAffectedRows } = await sql`delete from otlp_memories
    where updated_at + 0 < ${time} and (environment, session_id, customer) in
      (select environment, session_id, customer from otlp_memories where updated_at < ${time}
        limit ${sql.lit(REMOVED_PER_STEP)})`.execute(db);
  return Boolean(numAffectedRows);
}

export async function removeStatesUnderOtherKeys(db: Db, keyId: string): Promise<void> {
  await db.deleteFrom('otlp_memories').where('key_id', '!=', keyId).execute();
}
