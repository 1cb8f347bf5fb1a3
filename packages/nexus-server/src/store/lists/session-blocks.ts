// No index gives both a range of IDs or times and the list's order. But sessions that began
// together are close in both, so the table is also indexed in blocks of neighbouring rows. One look
// tells whether a block has a match, and the blocks that have none are never read.

import { type SqlBool, sql } from 'kysely';
import { sortableTime } from '../instant.js';
import { type Window, windowed } from '../keyset.js';
import type { Db, Row } from '../tables.js';
import { allOf, type Condition, startsWith } from './filters.js';

type Part = Row<'session_parts'>;

/** The indexes of migration 0004 have this number in them. */
export const BLOCK_ROWS = 1024;
/** How many more blocks each query reads than the one before, until the page is full. */
const READ_GROWTH = 8;

const BLOCK = sql<number>`p.id / ${sql.lit(BLOCK_ROWS)}`;

export interface BlockRange {
  q?: string;
  until?: string;
}

/** The blocks that may hold a match, newest first. */
async function matchingBlocks(db: Db, inScope: Condition, { q, until }: BlockRange) {
  // Sorting keeps the planner on the column's index.
  const has = (column: string, test: Condition): Condition => sql`(select 1 from session_parts p
    where ${BLOCK} = block and ${inScope} and ${test} order by ${sql.ref(column)} limit 1) = 1`;
  const tests = [
    q !== undefined && has('p.session_id', startsWith('p.session_id', q)),
    until !== undefined && has('p.first_instant', sql`p.first_instant <= ${sortableTime(until)}`),
  ];
  const { rows } = await sql<{ block: number }>`with recursive blocks (block) as (
      select max(id) / ${sql.lit(BLOCK_ROWS)} from session_parts
      union all select block - 1 from blocks where block > 0)
    select block from blocks where ${allOf(tests)}`.execute(db);
  return rows.map((row) => row.block).sort((a, b) => b - a);
}

/** A page of the rows that pass `tests`, which must include the range. Latest arrival first. */
export async function rowsByBlock(
  db: Db,
  environment: number,
  range: BlockRange,
  tests: Condition,
  window: Window,
): Promise<Part[]> {
  const inScope = sql<SqlBool>`p.environment + 0 = ${environment}`;
  const blocks = await matchingBlocks(db, inScope, range);
  let page: Part[] = [];
  for (let count = 1; blocks.length > 0; count *= READ_GROWTH) {
    // Once the page is full, the older blocks can add only sessions that went on since.
    const floor = page[window.limit - 1]?.recency;
    const numbers = blocks.splice(0, floor === undefined ? count : blocks.length);
    const query = db
      .selectFrom('session_parts as p')
      .selectAll('p')
      .where(BLOCK, 'in', sql<number>`(${sql.join(numbers.map(sql.lit))})`)
      .where(inScope)
      .where('recency', '>=', floor ?? 0)
      .where(tests);
    const rows = await windowed(query, ['recency', 'id'], 'desc', window).execute();
    page = [...page, ...rows]
      .sort((a, b) => b.recency - a.recency || b.id - a.id)
      .slice(0, window.limit);
  }
  return page;
}
