import { type Insertable, PostgresIntrospector, sql } from 'kysely';
import type { Db, Tables } from './tables.js';

/**
 * The same as `insertInto(table).values(rows)`, for the hundreds of rows that a batch brings. They
 * must all have the same columns, and no bytes. They are inserted in order.
 */
export function insertRows<Table extends keyof Tables>(
  tx: Db,
  table: Table,
  rows: Insertable<Tables[Table]>[],
) {
  const insert = tx.insertInto(table);
  if (!(tx.introspection instanceof PostgresIntrospector)) return insert.values(rows);
  // One parameter, where thousands would each be parsed and planned.
  const columns = Object.keys(rows[0] as object) as (keyof Tables[Table] & string)[];
  const source = sql`json_populate_recordset(null::${sql.table(table)}, ${JSON.stringify(rows)})`;
  return insert.columns(columns).expression(sql`select ${sql.raw(columns.join())} from ${source}`);
}
