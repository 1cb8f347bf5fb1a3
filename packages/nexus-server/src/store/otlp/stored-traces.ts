import { sql } from 'kysely';
import type { Db } from '../tables.js';
import type { WaitingTrace } from './waiting-traces.js';

/** Bounds what a late span reads of a very large trace. */
const MAX_NEIGHBOURS = 10_000;

/** What these traces have stored: a row for each session and customer, and one for snapshots. */
export function storedExtents(db: Db, environment: number, traceIds: string[]) {
  const sessionId = sql<string | null>`(select session_id from sessions where id = spans.session)`;
  return db
    .selectFrom('spans')
    .select(['trace_id', 'customer', sessionId.as('session_id')])
    .select((eb) => eb.fn.max('sequence').as('sequence'))
    .where('trace_id', 'in', traceIds)
    .where('environment', '=', environment)
    .groupBy(['trace_id', 'session', 'customer'])
    .execute();
}

/**
 * The stored snapshots that are these spans, their parents or their children. A key that is bound
 * to a customer sees only that customer's, and no other key takes its lead from what such a key wrote.
 */
export function storedNeighbours(db: Db, trace: WaitingTrace, ids: string[], parentIds: string[]) {
  const { environment, trace_id, key_customer } = trace;
  return db
    .selectFrom('spans')
    .select(['span_id', 'parent_span_id', 'customer', 'attributes_json'])
    .where((eb) => eb.and({ trace_id, environment }))
    .where('session', 'is', null)
    .where((eb) =>
      eb.or([eb('span_id', 'in', [...ids, ...parentIds]), eb('parent_span_id', 'in', ids)]),
    )
    .where(
      key_customer
        ? sql<boolean>`customer = ${key_customer}`
        : sql<boolean>`(select made_by_customer from operations where id = spans.operation) = 0`,
    )
    .limit(MAX_NEIGHBOURS)
    .execute();
}
