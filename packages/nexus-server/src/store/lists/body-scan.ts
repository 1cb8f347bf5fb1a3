import { sql } from 'kysely';
import { type Window, windowed } from '../keyset.js';
import { ERASURES, HOLDS } from '../spans.js';
import type { Db, MissingContent, Row, Scope } from '../tables.js';
import { allOf, FEW_MATCHES, unindexed } from './filters.js';
import { type SessionFilter, sessionTests } from './session-filter.js';
import { sessionRows } from './session-list.js';

/** Up to this many events, sorting the filtered sessions' own is quicker than passing the others. */
const MAX_SORTED_EVENTS = 100_000;
/** Larger bodies are read one at a time. */
const MAX_INLINE_BYTES = 16_384;
/** What is looked for around an event is mostly close by. */
const BODIES_PER_LOOK = 100;

/** Counting goes no further, so that it costs less than the scan. */
const MAX_COUNTED_UNSEARCHABLE = 10_000;

/** Spelled as its partial index spells it. Events of these types hold nothing else to find. */
const UNSEARCHABLE = sql<boolean>`content_state != 'stored' and part is not null
  and name not in ('session.labeled', 'session.scored', 'model.completed', 'model.piece')`;

export interface BodyScan {
  scope: Scope;
  filter: SessionFilter;
  /** Bodies received by this time have expired, unless they are held. */
  cutoff: number;
}

export type BodyPlace = Pick<Row<'bodies'>, 'received_at' | 'span'>;

export type ScannedBody = Pick<Row<'spans'>, 'operation' | 'span_id' | 'attributes_json'> & {
  span: number;
  session: number;
  part: number;
  arrival: number;
  key_id: string;
  /** Null if it is large. */
  sealed: Buffer | null;
  /** Why it may not be read, if it is gone but has not been removed yet. */
  gone: 'erased' | 'expired' | null;
};

function isFiltered({ scope, filter }: BodyScan): boolean {
  return [scope.customer, ...Object.values(filter)].some((each) => each !== undefined);
}

/** The parts that pass the filters, if they and their events are few. */
async function fewParts(db: Db, { scope, filter }: BodyScan) {
  const parts = await sessionRows(db, scope, filter, { after: undefined, limit: FEW_MATCHES });
  const events = parts.reduce((sum, part) => sum + part.event_count, 0);
  return parts.length < FEW_MATCHES && events <= MAX_SORTED_EVENTS ? parts : undefined;
}

/** The next bodies that may be in the scan, latest arrival first. */
export async function candidateBodies(
  db: Db,
  scan: BodyScan,
  window: Window,
): Promise<BodyPlace[]> {
  const parts = isFiltered(scan) ? await fewParts(db, scan) : undefined;
  if (!parts) {
    const bodies = db
      .selectFrom('bodies')
      .select(['received_at', 'span'])
      .where('environment', '=', scan.scope.environment);
    return windowed(bodies, ['received_at', 'span'], 'desc', window).execute();
  }
  if (parts.length === 0) return [];
  const sessions = parts.map((part) => part.session);
  const ids = parts.map((part) => part.id);
  const events = db
    .selectFrom('spans')
    .select(['received_at', 'id as span'])
    .where('session', 'in', sessions)
    .where('part', 'in', ids)
    .where('content_state', '=', 'stored');
  return windowed(events, ['received_at', 'id'], 'desc', window).execute();
}

/** How many events of the scan's sessions have no body, by the reason. */
export async function countUnsearchable(db: Db, scan: BodyScan) {
  const { scope, filter } = scan;
  let events = db
    .selectFrom('spans')
    .select('content_state')
    .where('environment', '=', scope.environment)
    .where(UNSEARCHABLE);
  if (isFiltered(scan)) {
    const few = (await fewParts(db, scan))?.map((part) => part.id);
    const many = sql<number>`(select p.id from session_parts p
      where p.environment = ${scope.environment} and ${sessionTests(scope.customer, filter)})`;
    events = events.where('part', 'in', few ? [0, ...few] : many);
  }
  const rows = await db
    .selectFrom(events.limit(sql.lit(MAX_COUNTED_UNSEARCHABLE)).as('events'))
    .select((eb) => ['content_state', eb.fn.countAll<number>().as('count')])
    .groupBy('content_state')
    .execute();
  const counted = rows.map((row) => [row.content_state, row.count]);
  return Object.fromEntries(counted) as Partial<Record<MissingContent, number>>;
}

/** Those of the candidates that are bodies of events and pass the filters, by row ID. */
export async function readCandidates(
  db: Db,
  scan: BodyScan,
  candidates: { span: number }[],
): Promise<Map<number, ScannedBody>> {
  if (candidates.length === 0) return new Map();
  const spans = candidates.map((candidate) => candidate.span);
  const tests = [sql<boolean>`spans.session is not null`];
  if (isFiltered(scan)) {
    // Each session is tested once, however many of the bodies are its own.
    tests.push(sql`spans.part in (select p.id from session_parts p
      where p.id in (select part from spans where id in (${sql.join(spans)}))
        and ${sessionTests(scan.scope.customer, scan.filter)})`);
  }
  const hasExpired = Number.isFinite(scan.cutoff)
    ? sql`spans.received_at <= ${scan.cutoff} and ${HOLDS} = 0`
    : sql`false`;
  const gone = sql<ScannedBody['gone']>`case when ${ERASURES} > 0 then 'erased'
    when ${hasExpired} then 'expired' end`;
  const inline = sql<Buffer | null>`case when length(sealed) <= ${sql.lit(MAX_INLINE_BYTES)}
    then sealed end`;
  const rows = await db
    .selectFrom('spans')
    .innerJoin('bodies', 'bodies.span', 'spans.id')
    .select(['span', 'key_id', inline.as('sealed'), 'operation', 'span_id', 'attributes_json'])
    .select(['session', 'part', 'arrival', gone.as('gone')])
    .$narrowType<{ session: number; part: number; arrival: number }>()
    .where('spans.id', 'in', spans)
    .where(unindexed(allOf(tests)))
    .execute();
  return new Map(rows.map((row) => [row.span, row]));
}

/** The bodies of an event's part: from it back to the first, and then those that arrived later. */
export async function* bodiesAround(
  db: Db,
  scan: BodyScan,
  event: ScannedBody,
  maxEvents: number,
): AsyncGenerator<ScannedBody> {
  const events = db
    .selectFrom('spans')
    .select(['id as span', 'arrival', 'part'])
    .where('session', '=', event.session);
  let passed = 0;
  for (const direction of ['desc', 'asc'] as const) {
    let from = direction === 'desc' ? event.arrival + 1 : event.arrival;
    while (passed < maxEvents) {
      const window = { after: [from], limit: BODIES_PER_LOOK };
      const rows = await windowed(events, ['arrival'], direction, window).execute();
      const places = rows.filter(({ part }) => part === event.part);
      const bodies = await readCandidates(db, scan, places);
      yield* places.flatMap(({ span }) => bodies.get(span) ?? []);
      passed += rows.length;
      if (rows.length < BODIES_PER_LOOK) break;
      from = rows.at(-1)?.arrival as number;
    }
  }
}
