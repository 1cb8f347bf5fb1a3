import { type RawBuilder, sql } from 'kysely';

/** Expressions for an upsert that folds a batch's totals into the row that `table` has. */
export function accumulate(table: string) {
  const kept = (column: string) => `${table}.${column}`;
  return {
    sum: (column: string): RawBuilder<number> => sql.raw(`${kept(column)} + excluded.${column}`),
    /** The batch's `column` if its `by` is lower (or higher) than the row's. Empty means unset. */
    pick: (column: string, by: string, wins: '<' | '>'): RawBuilder<string> =>
      sql.raw(
        `case when ${kept(by)} = '' or excluded.${by} ${wins} ${kept(by)} then excluded.${column} else ${kept(column)} end`,
      ),
  };
}
