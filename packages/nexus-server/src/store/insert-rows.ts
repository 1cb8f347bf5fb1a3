import { type Insertable, PostgresIntrospector, type RawBuilder, sql } from 'kysely';
import type { Db, Tables } from './tables.js';

/**
 * The same as `insertInto(table).values(rows)`, for the hundreds of rows that a batch brings. They
 * travel as one JSON parameter, so the statement is the same for any number of them. They must all
 * have the same columns, and no bytes. They are inserted in order.
 */
export function insertRows<Table extends keyof Tables>(
  tx: Db,
  table: Table,
  rows: Insertable<Tables[Table]>[],
) {
  const columns = Object.keys(rows[0] as object) as (keyof Insertable<Tables[Table]> & string)[];
  const insert = tx.insertInto(table).columns(columns as (keyof Tables[Table] & string)[]);
  if (tx.introspection instanceof PostgresIntrospector) {
    const source = sql`json_populate_recordset(null::${sql.table(table)}, ${JSON.stringify(rows)})`;
    return insert.expression(sql`select ${sql.raw(columns.join())} from ${source}`);
  }
  const tuples = JSON.stringify(rows.map((row) => columns.map((name) => row[name])));
  const members = sql.raw(columns.map((_, index) => `value ->> ${index}`).join());
  // Without a `where`, SQLite would read a following `on conflict` as part of a join.
  return insert.expression(sql`select ${members} from jsonb_each(${tuples}) where true`);
}

/** Expressions for an upsert that folds a batch's totals into the row that `table` has. */
export function accumulate(table: string) {
  const kept = (column: string) => `${table}.${column}`;
  const pickSql = (column: string, by: string, wins: '<' | '>') =>
    `case when ${kept(by)} = '' or excluded.${by} ${wins} ${kept(by)} then excluded.${column} else ${kept(column)} end`;
  return {
    /** Null stays null. */
    sum: (column: string): RawBuilder<number> => sql.raw(`${kept(column)} + excluded.${column}`),
    /** The batch's `column` if its `by` is lower (or higher) than the row's. Empty means unset. */
    pick: (...choice: Parameters<typeof pickSql>): RawBuilder<string> =>
      sql.raw(pickSql(...choice)),
    pickSql,
  };
}
