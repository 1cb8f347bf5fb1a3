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
  return after ? limited.where(beyond(columns, direction, after)) : limited;
}

export function beyond(columns: readonly string[], direction: 'asc' | 'desc', position: Position) {
  const refs = sql.join(columns.map((column) => sql.ref(column)));
  return sql<boolean>`(${refs}) ${sql.raw(direction === 'asc' ? '>' : '<')} (${sql.join(position)})`;
}

/** An index is in order within one status, so each status is read by itself and merged here. */
export function mergePages<Row extends { id: number }>(pages: Row[][], { limit }: Window): Row[] {
  return pages
    .flat()
    .sort((a, b) => b.id - a.id)
    .slice(0, limit);
}
