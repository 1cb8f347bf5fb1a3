import { type Insertable, sql } from 'kysely';
import type { SealedBody } from '../bodies.js';
import type { Db, Row, Tables } from '../tables.js';
import { SET_ASIDE } from './waiting-traces.js';

/** Each may be some megabytes to overwrite. */
const EXPIRED_PER_STEP = 5;

export type WaitingPart = Row<'otlp_parts'>;
export type NewPart = Insertable<Tables['otlp_parts']>;

/** A part that is sent again while it waits is kept as it first came. */
export async function insertParts(tx: Db, rows: NewPart[]): Promise<void> {
  await tx
    .insertInto('otlp_parts')
    .values(rows)
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** Whether a key's parts weigh this much, not counting those that are set aside. */
export async function hasWeightWaiting(db: Db, apiKey: string, limit: number): Promise<boolean> {
  const weights = db
    .selectFrom('otlp_parts')
    .select(sql<number>`cast(coalesce(sum(weight), 0) as bigint)`.as('weight'));
  // An index alone answers the first question, which is nearly always the last.
  const { weight } = await weights.where('api_key', '=', apiKey).executeTakeFirstOrThrow();
  if (weight < limit) return false;
  const setAside = await weights
    .where('trace', 'in', db.selectFrom('otlp_traces').select('id').where('due_at', '=', SET_ASIDE))
    .where(sql<boolean>`api_key || '' = ${apiKey}`)
    .executeTakeFirstOrThrow();
  return weight - setAside.weight >= limit;
}

/** Whether the row is a model's span, and log records about it are waiting. */
const HAS_CALL_LOGS = sql<boolean>`log_id = '' and outline like '%"role":"model"%' and (select 1
  from otlp_parts logs where logs.trace = otlp_parts.trace and logs.span_id = otlp_parts.span_id
    and logs.log_id > '' limit 1) = 1`;

function measured(db: Db, traces: number[]) {
  return db
    .selectFrom('otlp_parts')
    .select(['id', 'trace', 'span_id', HAS_CALL_LOGS.as('has_call_logs')])
    .select(sql<number>`coalesce(length(sealed), 0)`.as('bytes'))
    .select(sql<number>`length(skeleton)`.as('skeleton_length'))
    .where('trace', 'in', traces);
}

export type ListedPart = Awaited<ReturnType<typeof listParts>>[number];

/** The traces' first parts, without their content, in the order of their starts and so parents first. */
export function listParts(db: Db, traces: number[], limit: number) {
  return measured(db, traces)
    .orderBy('trace')
    .orderBy('started')
    .orderBy('ended', 'desc')
    .limit(sql.lit(limit))
    .execute();
}

/** A span's first log records. */
export function listLogs(db: Db, { trace, span_id }: ListedPart, limit: number) {
  const logs = measured(db, [trace]).where('span_id', '=', span_id).where('log_id', '>', '');
  // Sorted so that the index of the whole trace is not read through.
  return logs.orderBy(sql`started || ''`).orderBy('id').limit(limit).execute();
}

/** Enough of the sessions and customers that a trace's parts name to tell one from several. */
export async function namesWaiting(db: Db, trace: number) {
  const names = db.selectFrom('otlp_parts').select(['session_id', 'customer']).distinct();
  // One session and one customer make four pairs, counting those that name neither.
  const rows = await names.where('trace', '=', trace).limit(5).execute();
  return rows.map((row) => ({
    session: row.session_id ?? undefined,
    customer: row.customer ?? undefined,
  }));
}

/** In the order of their arrival. */
export function readParts(db: Db, ids: number[]): Promise<WaitingPart[]> {
  return db.selectFrom('otlp_parts').selectAll().where('id', 'in', ids).orderBy('id').execute();
}

export function readOutlines(db: Db, traces: number[], limit: number) {
  return db
    .selectFrom('otlp_parts')
    .select(['id', 'trace', 'span_id', 'log_id', 'outline'])
    .where('trace', 'in', traces)
    .orderBy('trace')
    .orderBy('started')
    .limit(limit)
    .execute();
}

export async function removeParts(tx: Db, ids: number[]): Promise<void> {
  if (ids.length === 0) return;
  await tx.deleteFrom('otlp_parts').where('id', 'in', ids).execute();
}

/** Takes the content of these parts, and leaves their skeletons. */
export async function emptyParts(tx: Db, rows: { id: number }[], lost: 'erased' | 'expired') {
  const ids = rows.map(({ id }) => id);
  if (ids.length === 0) return;
  const parts = tx.updateTable('otlp_parts').where('id', 'in', ids).where('key_id', 'is not', null);
  await parts.set({ sealed: null, key_id: null, lost }).execute();
}

/** Empties some of the parts that are set aside and past retention. Gives whether there were any. */
export async function expireSetAside(
  db: Db,
  environment: number,
  cutoff: number,
): Promise<boolean> {
  const traces = db
    .selectFrom('otlp_traces as t')
    .select('id')
    .where((eb) => eb.and({ environment, due_at: SET_ASIDE }))
    .where(
      sql<boolean>`not exists (select 1 from sessions s left join session_parts p on p.session = s.id
        and p.environment = s.environment and p.session_id = s.session_id
        where s.environment = t.environment and s.session_id = coalesce(t.session_id, t.trace_id)
          and (s.held = 1 or p.held = 1))`,
    );
  const parts = await db
    .selectFrom('otlp_parts')
    .select('id')
    .where('trace', 'in', traces)
    .where('received_at', '<=', cutoff)
    .where('key_id', 'is not', null)
    .limit(EXPIRED_PER_STEP)
    .execute();
  await emptyParts(db, parts, 'expired');
  return parts.length > 0;
}

export async function partsUseKey(db: Db, keyId: string): Promise<boolean> {
  const query = db.selectFrom('otlp_parts').select('id').where('key_id', '=', keyId).limit(1);
  return (await query.executeTakeFirst()) !== undefined;
}

/** Parts that another key than `keyId` sealed, in row order. */
export function partsUnderOtherKeys(db: Db, keyId: string, after: number, limit: number) {
  return db
    .selectFrom('otlp_parts')
    .innerJoin('otlp_traces', 'otlp_traces.id', 'otlp_parts.trace')
    .select(['otlp_parts.id', 'environment', 'trace_id', 'span_id', 'log_id', 'key_id', 'sealed'])
    .$narrowType<SealedBody>()
    .where('key_id', '!=', keyId)
    .where('otlp_parts.id', '>', after)
    .orderBy('otlp_parts.id')
    .limit(limit)
    .execute();
}

/** Does nothing if the part has been erased or settled since it was read. */
export async function resealPart(db: Db, old: SealedBody & { id: number }, next: SealedBody) {
  const part = db.updateTable('otlp_parts').set(next).where('id', '=', old.id);
  await part.where('sealed', '=', old.sealed).execute();
}
