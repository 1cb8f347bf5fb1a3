import type { Db, Row } from './tables.js';

export type KeyRow = Row<'api_keys'> & {
  tenant: string;
  environment_name: string;
  retention_days: number;
};

function selectKeys(db: Db) {
  return db
    .selectFrom('api_keys')
    .innerJoin('environments', 'environments.id', 'api_keys.environment')
    .selectAll('api_keys')
    .select(['tenant', 'environments.name as environment_name', 'retention_days']);
}

export function findKeyByHash(db: Db, hash: string): Promise<KeyRow | undefined> {
  return selectKeys(db).where('hash', '=', hash).executeTakeFirst();
}

export function findKeyById(db: Db, id: string): Promise<KeyRow | undefined> {
  return selectKeys(db).where('api_keys.id', '=', id).executeTakeFirst();
}

export function listKeyRows(db: Db): Promise<KeyRow[]> {
  return selectKeys(db).orderBy('created_at').orderBy('api_keys.id').execute();
}

export async function insertKey(tx: Db, key: Row<'api_keys'>): Promise<void> {
  await tx.insertInto('api_keys').values(key).execute();
}

/** Whether this call was the one that revoked it. */
export async function markRevoked(tx: Db, id: string, at: number): Promise<boolean> {
  const { numUpdatedRows } = await tx
    .updateTable('api_keys')
    .set({ revoked_at: at })
    .where('id', '=', id)
    .where('revoked_at', 'is', null)
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0;
}
