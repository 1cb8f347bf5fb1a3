import { type Insertable, PostgresAdapter, PrimitiveValueListNode, sql, ValuesNode } from 'kysely';
import type { Db, Tables } from './tables.js';

/**
 * The same as `insertInto(table).values(rows)`, for the hundreds of rows that a batch brings, where
 * that spends longer on the statement than on the rows. They must all have the same columns, and
 * no bytes. They are inserted in order.
 */
export function insertRows<Table extends keyof Tables>(
  tx: Db,
  table: Table,
  rows: Insertable<Tables[Table]>[],
) {
  const columns = Object.keys(rows[0] as object) as (keyof Insertable<Tables[Table]> & string)[];
  const insert = tx.insertInto(table).columns(columns as (keyof Tables[Table] & string)[]);
  if (tx.getExecutor().adapter instanceof PostgresAdapter) {
    // One parameter, where thousands would each be parsed and planned.
    const source = sql`json_populate_recordset(null::${sql.table(table)}, ${JSON.stringify(rows)})`;
    return insert.expression(sql`select ${sql.raw(columns.join())} from ${source}`);
  }
  const tuples = rows.map((row) => PrimitiveValueListNode.create(columns.map((name) => row[name])));
  return insert.expression(sql`${{ toOperationNode: () => ValuesNode.create(tuples) }}`);
}
