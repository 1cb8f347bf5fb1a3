import type { EnvironmentName } from './environments.js';
import type { Db } from './tables.js';

export interface AuditEntry {
  actor: string;
  action: string;
  detail: Record<string, unknown>;
}

export type ListedAuditEntry = { id: number; at: string } & EnvironmentName & AuditEntry;

/** Enough to keep the round trips few, and a long trail out of memory. */
const AUDIT_PAGE_ROWS = 1000;

/** Call it in the transaction that makes the change, so that neither exists without the other. */
export async function appendAudit(tx: Db, environment: number, entry: AuditEntry): Promise<void> {
  await tx
    .insertInto('audit')
    .values({ ...entry, detail: JSON.stringify(entry.detail), environment, at: Date.now() })
    .execute();
}

/** Oldest first. */
export async function* readAudit(
  db: Db,
  { tenant, environment }: Partial<EnvironmentName>,
): AsyncGenerator<ListedAuditEntry> {
  let query = db
    .selectFrom('audit')
    .innerJoin('environments', 'environments.id', 'audit.environment')
    .select(['audit.id', 'at', 'tenant', 'name as environment', 'actor', 'action', 'detail'])
    .orderBy('audit.id')
    .limit(AUDIT_PAGE_ROWS);
  if (tenant) query = query.where('tenant', '=', tenant);
  if (environment) query = query.where('name', '=', environment);
  for (let after = 0; ; ) {
    const rows = await query.where('audit.id', '>', after).execute();
    for (const row of rows) {
      yield { ...row, at: new Date(row.at).toISOString(), detail: JSON.parse(row.detail) };
      after = row.id;
    }
    if (rows.length < AUDIT_PAGE_ROWS) return;
  }
}
