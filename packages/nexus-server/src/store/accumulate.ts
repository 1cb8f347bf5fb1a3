import { type RawBuilder, sql } from 'kysely';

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
