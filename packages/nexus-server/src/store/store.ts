import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { DATABASE_FILE } from './data-directory.js';
import type { Engine } from './engine.js';
import { migrate } from './migrations/index.js';
import type { Db } from './tables.js';

/** A PostgreSQL URL or, without one, a directory for SQLite. */
export interface StoreLocation {
  data: string;
  databaseUrl?: string;
}

export interface Store extends Engine {
  /** Resolves once the commit is on disk. Inside, use `tx` alone: SQLite has one connection. */
  transaction<T>(work: (tx: Db) => Promise<T>, lockWaitMs?: number): Promise<T>;
  /** Fails unless the database answers. */
  ping(): Promise<unknown>;
  close(): Promise<void>;
}

const isPostgresUrl = (text: string) => /^postgres(ql)?:\/\//.test(text);

/** Opens without migrating. `connections` is the most that it makes to PostgreSQL. */
export async function openEngine(
  { data, databaseUrl }: StoreLocation,
  { create, connections }: { create: boolean; connections?: number },
): Promise<Engine> {
  if (databaseUrl) {
    if (!isPostgresUrl(databaseUrl)) {
      throw new Error('The database URL must start with postgres://. For SQLite, use --data.');
    }
    return (await import('./postgres.js')).openPostgres(databaseUrl, connections);
  }
  if (isPostgresUrl(data)) throw new Error('--data takes a directory. Use --database-url.');
  if (!create && !existsSync(join(data, DATABASE_FILE))) {
    throw new Error(
      `There is no store in ${data}. Name one with --data or --database-url, or let \`nexus serve\` make it.`,
    );
  }
  return (await import('./sqlite.js')).openSqlite(data);
}

/** Opens and migrates. Without `create`, a mistyped directory is an error and not a new store. */
export async function openStore(location: StoreLocation, { create = true } = {}): Promise<Store> {
  const engine = await openEngine(location, { create });
  const { db } = engine;
  try {
    await migrate(engine);
  } catch (error) {
    await db.destroy();
    throw error;
  }
  return {
    ...engine,
    transaction: (work, lockWaitMs = 0) =>
      db.transaction().execute(async (tx) => {
        await engine.limitWaits(tx, lockWaitMs);
        return work(tx);
      }),
    ping: () => db.selectFrom('settings').select('name').limit(1).execute(),
    close: () => db.destroy(),
  };
}

/** Stores `value` unless the setting has one, and gives the one that stands. */
export async function settleSetting(db: Db, name: string, value: string): Promise<string> {
  const row = await db
    .insertInto('settings')
    .values({ name, value })
    .onConflict((conflict) => conflict.column('name').doUpdateSet({ name }))
    .returning('value')
    .executeTakeFirstOrThrow();
  return row.value;
}
