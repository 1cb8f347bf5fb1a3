import { type Insertable, sql } from 'kysely';
import type { SealedBody } from '../bodies.js';
import type { Db, Row, Tables } from '../tables.js';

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

export async function weightWaiting(db: Db, apiKey: string): Promise<number> {
  const { weight } = await db
    .selectFrom('otlp_parts')
    .select(sql<number>`cast(coalesce(sum(weight), 0) as bigint)`.as('weight'))
    .where('api_key', '=', apiKey)
    .executeTakeFirstOrThrow();
  return weight;
}

/** Each part's place and weight, in the order of their spans' starts, and so parents first. */
export function listParts(db: Db, traces: number[], limit: number) {
  return db
    .selectFrom('otlp_parts')
    .select(['id', 'trace', 'span_id', 'weight'])
    .where('trace', 'in', traces)
    .orderBy('trace')
    .orderBy('started')
    .orderBy('ended', 'desc')
    .limit(limit)
    .execute();
}

/** In the order of their arrival. */
export function readParts(db: Db, ids: number[]): Promise<WaitingPart[]> {
  return db.selectFrom('otlp_parts').selectAll().where('id', 'in', ids).orderBy('id').execute();
}

export function readOutlines(db: Db, trace: number, limit: number) {
  return db
    .selectFrom('otlp_parts')
    .select(['span_id', 'log_id', 'outline'])
    .where('trace', '=', trace)
    .orderBy('started')
    .limit(limit)
    .execute();
}

export async function removeParts(tx: Db, ids: number[]): Promise<void> {
  await tx.deleteFrom('otlp_parts').where('id', 'in', ids).execute();
}

/** Takes the content of these spans' parts, and leaves their skeletons. */
export async function eraseParts(tx: Db, trace: number, spanIds: string[]): Promise<void> {
  await tx
    .updateTable('otlp_parts')
    .set({ sealed: null, key_id: null, lost: 'erased' })
    .where('trace', '=', trace)
    .where('span_id', 'in', spanIds)
    .where('key_id', 'is not', null)
    .execute();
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
export async function resealPart(
  db: Db,
  id: number,
  old: SealedBody,
  next: SealedBody,
): Promise<void> {
  const part = db.updateTable('otlp_parts').set(next).where('id', '=', id);
  await part.where('sealed', '=', old.sealed).execute();
}
