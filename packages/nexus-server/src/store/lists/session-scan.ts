// Reads every session that passes a filter, and their calls and labels, a little at a time.

import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { type SelectQueryBuilder, sql } from 'kysely';
import { secondsSql } from '../instant.js';
import type { Db, Row, Scope, Tables } from '../tables.js';
import { beganIn, type Period, type SessionFilter, sessionTests } from './session-filter.js';
import { candidateParts } from './session-list.js';

/** Each of these takes a few milliseconds, after which other work on the thread has its turn. */
const PARTS_PER_READ = 500;
const ROWS_PER_READ = 1000;

export type Part = Row<'session_parts'>;

export type ScannedCall = Omit<Row<'calls'>, 'kind' | 'instant' | 'finish'> & {
  /** When it began, since 1970. */
  seconds: number;
  /** 1 for a call that failed and that no request retries. */
  failure: 0 | 1;
};

/** In the order of their row IDs, so a session that gets events meanwhile still comes once. */
export async function* scanParts(
  db: Db,
  scope: Scope,
  filter: SessionFilter,
): AsyncGenerator<Part[]> {
  const ids = await candidateParts(db, scope, filter);
  const tests = sessionTests(scope.customer, filter);
  for (let at = 0; at < ids.length; at += PARTS_PER_READ) {
    await yieldToOthers();
    yield db
      .selectFrom('session_parts as p')
      .selectAll('p')
      .where('p.id', 'in', ids.slice(at, at + PARTS_PER_READ))
      .where(tests)
      .orderBy('p.id')
      .execute();
  }
}

/** Visits the rows of these parts, in the order of the part and then of `key`. */
async function visitRows<Table extends 'calls' | 'labels', Selected extends { part: number }>(
  query: SelectQueryBuilder<Tables, Table, Selected>,
  key: keyof Selected & string,
  parts: Part[],
  visit: (row: Selected) => void,
): Promise<void> {
  const [partColumn, keyColumn] = [sql.ref<number>('part'), sql.ref(key)];
  let left = parts.map(({ id }) => id).sort((a, b) => a - b);
  let last: Selected | undefined;
  while (left.length > 0) {
    // A part that was cut short goes on alone, so that the index can find the place.
    const wanted = last ? [last.part] : left;
    const rows = await (last ? query.where(keyColumn, '>', last[key]) : query)
      .where(partColumn, 'in', wanted)
      .orderBy(partColumn)
      .orderBy(keyColumn)
      .limit(sql.lit(ROWS_PER_READ))
      .execute();
    for (const row of rows) visit(row as Selected);
    last = rows[ROWS_PER_READ - 1] as Selected | undefined;
    left = left.slice(last ? left.indexOf(last.part) : wanted.length);
    if (last) await yieldToOthers();
  }
}

/** Visits the model calls, or the tool runs that have ended, that began in a period. */
export function visitCalls(
  db: Db,
  parts: Part[],
  { kind, ...period }: Period & Pick<Row<'calls'>, 'kind'>,
  visit: (call: ScannedCall) => void,
): Promise<void> {
  const failure = sql<0 | 1>`case when outcome = 'failed'
    then (select failure from spans where id = calls.span) else 0 end`;
  const calls = db
    .selectFrom('calls')
    .select(['part', 'link', 'span', 'name', 'provider', 'agent', 'outcome', 'duration_ms'])
    .select(['input_tokens', 'cached_tokens', 'cache_write_tokens', 'output_tokens'])
    .select([sql.raw<number>(secondsSql('instant')).as('seconds'), failure.as('failure')])
    .where('kind', '=', kind)
    .where(beganIn(period))
    .$if(kind === 'tool', (runs) => runs.where('outcome', 'is not', null));
  return visitRows(calls, 'link', parts, visit);
}

export function visitLabels(
  db: Db,
  parts: Part[],
  kind: Row<'labels'>['kind'],
  visit: (label: Pick<Row<'labels'>, 'part' | 'name' | 'value'>) => void,
): Promise<void> {
  const labels = db.selectFrom('labels').select(['part', 'name', 'value']).where('kind', '=', kind);
  return visitRows(labels, 'name', parts, visit);
}
