import { type SelectQueryBuilder, sql } from 'kysely';

/** The sort values of a page's last row. */
export type Position = readonly (string | number)[];

export interface Window {
  after: Position | undefined;
  limit: number;
}

/** Orders by `columns` and starts after a position, so a deep page costs what the first does. */
export function windowed<Database, From extends keyof Database, Selected>(
  query: SelectQueryBuilder<Database, From, Selected>,
  columns: readonly string[],
  direction: 'asc' | 'desc',
  { after, limit }: Window,
): SelectQueryBuilder<Database, From, Selected> {
  const refs = columns.map((column) => sql.ref(column));
  const ordered = refs.reduce((sorted, ref) => sorted.orderBy(ref, direction), query);
  // SQLite compiles a statement again whenever its limit is bound, so this one is spelled out.
  const limited = ordered.limit(sql.lit(limit));
  if (!after) return limited;
  const beyond = sql.raw(direction === 'asc' ? '>' : '<');
  return limited.where(sql<boolean>`(${sql.join(refs)}) ${beyond} (${sql.join(after)})`);
}
