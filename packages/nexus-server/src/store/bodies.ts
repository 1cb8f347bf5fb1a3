import { sql } from 'kysely';
import { insertMissing } from './insert-rows.js';
import type { Db, Row } from './tables.js';

export type SealedBody = Pick<Row<'bodies'>, 'key_id' | 'sealed'>;

export async function insertBodies(tx: Db, bodies: Row<'bodies'>[]): Promise<void> {
  if (bodies.length > 0) await tx.insertInto('bodies').values(bodies).execute();
}

/** The bodies that these spans still have, by row ID. */
export async function findBodies(db: Db, spans: number[]): Promise<Map<number, SealedBody>> {
  if (spans.length === 0) return new Map();
  const rows = await db
    .selectFrom('bodies')
    .select(['span', 'key_id', 'sealed'])
    .where('span', 'in', spans)
    .execute();
  return new Map(rows.map((row) => [row.span, row]));
}

/** The size of each body that these spans still have, by row ID. Measuring a body does not read it. */
export async function measureBodies(db: Db, spans: number[]): Promise<Map<number, number>> {
  const query = db.selectFrom('bodies').select(['span', sql<number>`length(sealed)`.as('bytes')]);
  const rows = spans.length > 0 ? await query.where('span', 'in', spans).execute() : [];
  return new Map(rows.map((row) => [row.span, row.bytes]));
}

export function listFingerprints(db: Db): Promise<Row<'encryption_keys'>[]> {
  return db.selectFrom('encryption_keys').selectAll().execute();
}

export async function addFingerprint(db: Db, key: Row<'encryption_keys'>): Promise<void> {
  await insertMissing(db, 'encryption_keys', [key]);
}

export async function removeFingerprint(db: Db, id: string): Promise<void> {
  await db.deleteFrom('encryption_keys').where('id', '=', id).execute();
}

/** May read every body's row, so it is asked only about a key that has gone missing. */
export async function isKeyInUse(db: Db, id: string): Promise<boolean> {
  const query = db.selectFrom('bodies').select('span').where('key_id', '=', id).limit(1);
  return (await query.executeTakeFirst()) !== undefined;
}

/** Bodies that another key than `keyId` sealed, in row order. */
export function bodiesUnderOtherKeys(db: Db, keyId: string, after: number, limit: number) {
  return db
    .selectFrom('bodies')
    .innerJoin('spans', 'spans.id', 'bodies.span')
    .select(['span', 'key_id', 'sealed', 'spans.environment', 'operation', 'span_id'])
    .where('key_id', '!=', keyId)
    .where('span', '>', after)
    .orderBy('span')
    .limit(limit)
    .execute();
}

/** Does nothing if the body has been erased or replaced since it was read. */
export async function swapBody(
  db: Db,
  span: number,
  old: SealedBody,
  next: SealedBody,
): Promise<void> {
  await db
    .updateTable('bodies')
    .set(next)
    .where('span', '=', span)
    .where('sealed', '=', old.sealed)
    .execute();
}
