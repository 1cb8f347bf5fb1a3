import { sql } from 'kysely';
import type { Db, Row, Scope } from '../tables.js';

export function readMemories(
  db: Db,
  environment: number,
  sessions: { sessionId: string; customer: string }[],
) {
  const pairs = sessions.map(({ sessionId, customer }) => `${sessionId}\n${customer}`);
  return db
    .selectFrom('otlp_memories')
    .selectAll()
    .where('environment', '=', environment)
    .where(
      'session_id',
      'in',
      sessions.map(({ sessionId }) => sessionId),
    )
    .where(sql<string>`session_id || ${'\n'} || customer`, 'in', pairs)
    .execute();
}

export async function writeMemories(tx: Db, rows: Row<'otlp_memories'>[]): Promise<void> {
  await tx
    .insertInto('otlp_memories')
    .values(rows)
    .onConflict((conflict) =>
      conflict.columns(['environment', 'session_id', 'customer']).doUpdateSet({
        updated_at: sql`excluded.updated_at`,
        key_id: sql`excluded.key_id`,
        sealed: sql`excluded.sealed`,
      }),
    )
    .execute();
}

export async function removeMemories(tx: Db, scope: Scope, session_id: string): Promise<void> {
  await tx
    .deleteFrom('otlp_memories')
    .where((eb) => eb.and({ ...scope, session_id }))
    .execute();
}

export async function removeMemoriesBefore(db: Db, time: number): Promise<void> {
  await db.deleteFrom('otlp_memories').where('updated_at', '<', time).execute();
}

export async function removeMemoriesUnderOtherKeys(db: Db, keyId: string): Promise<void> {
  await db.deleteFrom('otlp_memories').where('key_id', '!=', keyId).execute();
}
