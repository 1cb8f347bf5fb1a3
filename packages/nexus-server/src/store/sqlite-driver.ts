import { createRequire } from 'node:module';
import type Database from 'better-sqlite3';
import type { SqliteDatabase } from 'kysely';
import { LRUCache } from 'lru-cache';

/** Statements differ by their number of rows, so there is no small fixed set of them. */
const MAX_CACHED_STATEMENTS = 256;

/**
 * Both versions of better-sqlite3 are installed. Version 13 crashes Node 20, and 12 can abort
 * Node 24 when it was compiled there (nodejs/node#65446).
 */
export function loadDriver(node = process.versions.node): typeof Database {
  const name = Number.parseInt(node, 10) < 24 ? 'better-sqlite3' : 'better-sqlite3-13';
  try {
    return createRequire(import.meta.url)(name);
  } catch (cause) {
    throw new Error(
      `On Node ${node}, SQLite needs the package ${name}. Install Nexus again with this Node, and with its optional dependencies.`,
      { cause },
    );
  }
}

export function cachingStatements(database: Database.Database): SqliteDatabase {
  const statements = new LRUCache<string, Database.Statement>({
    max: MAX_CACHED_STATEMENTS,
    memoMethod: (text) => database.prepare(text),
  });
  return { close: () => database.close(), prepare: (text) => statements.memo(text) };
}
