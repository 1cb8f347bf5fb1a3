import type { Db, Row } from './tables.js';

export type Environment = Row<'environments'>;
export type Policy = Pick<Environment, 'capture' | 'retention_days'>;

export interface EnvironmentName {
  tenant: string;
  environment: string;
}

export function ensureEnvironment(db: Db, named: EnvironmentName): Promise<Environment> {
  const { tenant, environment: name } = named;
  return db
    .insertInto('environments')
    .values({ tenant, name, capture: 'FULL_CONTENT', retention_days: 0 })
    .onConflict((conflict) => conflict.columns(['tenant', 'name']).doUpdateSet({ name }))
    .returningAll()
    .executeTakeFirstOrThrow();
}

/** Holds, erasures, policy changes and sweeps all take this lock, and so run one at a time. */
export function lockEnvironment(tx: Db, named: EnvironmentName): Promise<Environment | undefined> {
  return tx
    .updateTable('environments')
    .set((eb) => ({ capture: eb.ref('capture') }))
    .where('tenant', '=', named.tenant)
    .where('name', '=', named.environment)
    .returningAll()
    .executeTakeFirst();
}

export function listEnvironments(db: Db): Promise<Environment[]> {
  return db.selectFrom('environments').selectAll().orderBy('tenant').orderBy('name').execute();
}

export async function writePolicy(tx: Db, environment: number, policy: Policy): Promise<void> {
  await tx.updateTable('environments').set(policy).where('id', '=', environment).execute();
}

export function readPolicy(db: Db, environment: number): Promise<Policy> {
  const query = db.selectFrom('environments').select(['capture', 'retention_days']);
  return query.where('id', '=', environment).executeTakeFirstOrThrow();
}
