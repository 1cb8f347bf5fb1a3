import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type Sqlite from 'better-sqlite3';
import { builtIn } from '../protocol/built-in.js';
import { NexusError } from '../protocol/errors.js';

/** The part of a statement that better-sqlite3 and Node's own SQLite have in common. */
export interface Statement {
  run(...values: unknown[]): { changes: number; lastInsertRowid: number | bigint };
  get(...values: unknown[]): unknown;
  all(...values: unknown[]): unknown[];
  iterate(...values: unknown[]): Iterable<unknown>;
}

export interface Database {
  readonly inTransaction: boolean;
  prepare(sql: string): Statement;
  exec(sql: string): void;
  close(): void;
}

/** `timeout` is how many milliseconds a statement waits for a lock. */
type Open = (path: string, timeout: number) => Database;

interface NodeSqlite {
  DatabaseSync: new (
    uri: string,
    options: { timeout: number },
  ) => Pick<Database, 'exec' | 'close'> & {
    isTransaction: boolean;
    prepare(sql: string): Statement & { setAllowUnknownNamedParameters(isOn: boolean): void };
  };
  StatementSync: { prototype: object };
}

/** The name under which the server installs version 13, which it uses from Node 24 on. */
const ALIAS_OF_13 = 'better-sqlite3-13';

interface Installed {
  version: string;
  /** Whether it was compiled on this machine, and not downloaded. */
  compiled: boolean;
}

/** The version to install instead, if this one would crash the process on this Node. */
export function soundVersion({ version, compiled }: Installed, node: string): number | undefined {
  const [major = 0, minor = 0] = node.split('.').map(Number);
  if (Number.parseInt(version, 10) >= 13) return major < 22 ? 12 : undefined;
  // With the headers of these releases, a garbage collection can abort (nodejs/node#65446).
  return compiled && major === 24 && minor >= 19 ? 13 : undefined;
}

function unlessMissing<T>(find: (load: NodeJS.Require) => T): T | undefined {
  try {
    // A CommonJS bundle has no URL of its own.
    return find(createRequire(import.meta.url ?? process.argv[1]));
  } catch {
    return undefined;
  }
}

/** The package is loaded by hand, since an application need not have it. */
function findPackage(): typeof Sqlite {
  const { node } = process.versions;
  const major = Number.parseInt(node, 10);
  const servers = major >= 24 && unlessMissing((load): typeof Sqlite => load(ALIAS_OF_13));
  if (servers) return servers;
  const installed = unlessMissing((load): Installed => {
    const manifest = load.resolve('better-sqlite3/package.json');
    const compiled = existsSync(join(manifest, '../build/config.gypi'));
    return { version: load(manifest).version, compiled };
  });
  const wanted = installed && soundVersion(installed, node);
  const found = !wanted && unlessMissing((load): typeof Sqlite => load('better-sqlite3'));
  if (found) return found;
  const cause = wanted
    ? `better-sqlite3 ${installed.version} would crash Node ${node}`
    : `a spool file needs better-sqlite3 on Node ${node}`;
  const version = wanted ?? (major < 22 ? 12 : 13);
  throw new NexusError(
    'SPOOL_UNAVAILABLE',
    `${cause}; run \`npm install better-sqlite3@${version}\``,
  );
}

function nodeSqlite(): Open | undefined {
  const sqlite = builtIn<NodeSqlite>('node:sqlite');
  // That method came in Node 22.16, together with `timeout` and `isTransaction`.
  if (!sqlite || !('setReturnArrays' in sqlite.StatementSync.prototype)) return undefined;
  return (path, timeout) => {
    const db = new sqlite.DatabaseSync(`${pathToFileURL(path)}?mode=rw`, { timeout });
    return {
      get inTransaction() {
        return db.isTransaction;
      },
      prepare(sql) {
        const statement = db.prepare(sql);
        statement.setAllowUnknownNamedParameters(true);
        const all = statement.all.bind(statement);
        // Its rows have no prototype, and some of them go to the application.
        statement.all = (...values) => all(...values).map((row) => ({ ...(row as object) }));
        return statement;
      },
      exec: (sql) => db.exec(sql),
      close: () => db.close(),
    };
  };
}

/**
 * The package comes first. An application that has it may open the file with it too, and two copies
 * of SQLite in one process do not see each other's locks.
 */
export function findDriver(): Open {
  try {
    const Database = findPackage();
    // Its native part loads only now, and may not have been built.
    new Database(':memory:').close();
    return (path, timeout) => new Database(path, { fileMustExist: true, timeout });
  } catch (error) {
    const own = nodeSqlite();
    if (!own) throw error;
    return own;
  }
}

let driver: Open | undefined;

/** Opens a file that exists. */
export function openSqlite(path: string, timeout: number): Database {
  driver ??= findDriver();
  return driver(path, timeout);
}

/** The first column of a row, if there is one. */
export function firstColumn<Value>(row: unknown): Value | undefined {
  return Object.values(row ?? {})[0] as Value | undefined;
}
