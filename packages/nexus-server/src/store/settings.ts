import type { Db } from './tables.js';

/** Stores `value` unless the setting has one, and gives the one that stands. */
export async function settleSetting(db: Db, name: string, value: string): Promise<string> {
  const row = await db
    .insertInto('settings')
    .values({ name, value })
    .onConflict((conflict) => conflict.column('name').doUpdateSet({ name }))
    .returning('value')
    .executeTakeFirstOrThrow();
  return row.value;
}

/** Fails unless the database answers. */
export async function ping(db: Db): Promise<void> {
  await db.selectFrom('settings').select('name').limit(1).execute();
}
