import { type RawBuilder, type SqlBool, sql } from 'kysely';
import { FEW_MATCHES, unindexed } from './filters.js';
import { beyond, type Position, windowed } from './keyset.js';
import { type SessionFilter, sessionRows, sessionTests } from './session-list.js';
import { HOLDS } from './spans.js';
import type { Db, Scope } from './tables.js';

/** How many of an environment's bodies one request may pass over, read or not. */
const MAX_PASSED = 20_000;
/** Up to this many events, sorting the filtered sessions' own is quicker than passing the others. */
const MAX_SORTED_EVENTS = 100_000;
/** Larger bodies are read one at a time. */
const MAX_INLINE_BYTES = 16_384;

const NEWEST_FIRST = ['bodies.received_at', 'bodies.span'];

export interface ScanRequest {
  scope: Scope;
  filter: SessionFilter;
  /** Bodies received by this time have expired, unless they are held. */
  cutoff: number;
  after: Position | undefined;
  /** The most that the caller will read. */
  maxBodies: number;
}

export type ScannedBody = Awaited<ReturnType<ReturnType<typeof selectBodies>['execute']>>[number];

/** One request's stretch of the stored event bodies, latest arrival first. */
export interface BodyScan {
  chunks(size: number): AsyncGenerator<ScannedBody[]>;
  /** Where the stretch ends, or undefined if nothing lies beyond it. */
  end: Position | undefined;
}

function selectBodies(db: Db, cutoff: number) {
  const inline = sql<Buffer | null>`case when length(sealed) <= ${sql.lit(MAX_INLINE_BYTES)} then sealed end`;
  const query = db
    .selectFrom('bodies')
    // A left join keeps either planner on the order of `bodies`.
    .leftJoin('spans', 'spans.id', 'bodies.span')
    .select(['span', 'bodies.received_at', 'key_id', inline.as('sealed')])
    .select(['operation', 'span_id', 'attributes_json'])
    .$narrowType<{ operation: number; span_id: string; attributes_json: string }>()
    .where(unindexed(sql`spans.session is not null`));
  if (!Number.isFinite(cutoff)) return query;
  return query.where(unindexed(sql`bodies.received_at > ${cutoff} or ${HOLDS} > 0`));
}

/** The parts that pass the filters, if they and their events are few. */
async function fewParts(db: Db, { scope, filter }: ScanRequest) {
  const parts = await sessionRows(db, scope, filter, { after: undefined, limit: FEW_MATCHES });
  const events = parts.reduce((sum, part) => sum + part.event_count, 0);
  return parts.length < FEW_MATCHES && events <= MAX_SORTED_EVENTS ? parts : undefined;
}

async function scanOfParts(
  db: Db,
  { cutoff, after, maxBodies }: ScanRequest,
  parts: { id: number; session: number }[],
): Promise<BodyScan> {
  const query = db
    .selectFrom('spans')
    .select(['received_at', 'id'])
    .where(
      'session',
      'in',
      parts.map((part) => part.session),
    )
    .where(
      'part',
      'in',
      parts.map((part) => part.id),
    )
    .where('content_state', '=', 'stored');
  const window = { after, limit: maxBodies };
  const events = parts.length
    ? await windowed(query, ['received_at', 'id'], 'desc', window).execute()
    : [];
  const last = events[maxBodies - 1];
  return {
    end: last && [last.received_at, last.id],
    async *chunks(size) {
      for (let at = 0; at < events.length; at += size) {
        const ids = events.slice(at, at + size).map((event) => event.id);
        const chunk = selectBodies(db, cutoff).where('span', 'in', ids);
        yield windowed(chunk, NEWEST_FIRST, 'desc', { after: undefined, limit: size }).execute();
      }
    },
  };
}

async function scanOfEnvironment(
  db: Db,
  { scope, cutoff, after }: ScanRequest,
  wanted: RawBuilder<SqlBool>,
): Promise<BodyScan> {
  const all = db.selectFrom('bodies').where('bodies.environment', '=', scope.environment);
  const last = await windowed(all, NEWEST_FIRST, 'desc', { after, limit: 1 })
    .select(['received_at', 'span'])
    .offset(sql.lit(MAX_PASSED))
    .executeTakeFirst();
  const end = last && [last.received_at, last.span];
  let query = selectBodies(db, cutoff)
    .where('bodies.environment', '=', scope.environment)
    .where(wanted);
  if (last) query = query.where(beyond(NEWEST_FIRST, 'asc', [last.received_at, last.span - 1]));
  return {
    end,
    async *chunks(limit) {
      for (let from = after; ; ) {
        const chunk = await windowed(query, NEWEST_FIRST, 'desc', { after: from, limit }).execute();
        yield chunk;
        const reached = chunk[limit - 1];
        if (!reached) return;
        from = [reached.received_at, reached.span];
      }
    },
  };
}

export async function openBodyScan(db: Db, request: ScanRequest): Promise<BodyScan> {
  const { scope, filter } = request;
  const isFiltered = [scope.customer, ...Object.values(filter)].some((each) => each !== undefined);
  if (!isFiltered) return scanOfEnvironment(db, request, sql`true`);
  const parts = await fewParts(db, request);
  if (parts) return scanOfParts(db, request, parts);
  const wanted = sql<SqlBool>`(select count(*) from session_parts p
    where p.id = spans.part and ${sessionTests(scope.customer, filter)}) > 0`;
  return scanOfEnvironment(db, request, wanted);
}
