import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
// Imported by name, so that a bundler sees it. Its native part loads only with the first database.
import Sqlite from 'better-sqlite3';
import { NexusError } from '../protocol/errors.js';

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
    return find(createRequire(import.meta.url));
  } catch {
    return undefined;
  }
}

function findDriver(): typeof Sqlite {
  const isCurrent = Number.parseInt(process.versions.node, 10) >= 24;
  const servers = isCurrent && unlessMissing((load): typeof Sqlite => load(ALIAS_OF_13));
  if (servers) return servers;
  // A bundle may have no manifest to read.
  const installed = unlessMissing((load): Installed => {
    const manifest = load.resolve('better-sqlite3/package.json');
    const compiled = existsSync(join(manifest, '../build/config.gypi'));
    return { version: load(manifest).version, compiled };
  });
  const wanted = installed && soundVersion(installed, process.versions.node);
  if (!wanted) return Sqlite;
  throw new NexusError(
    'SPOOL_UNAVAILABLE',
    `better-sqlite3 ${installed.version} would crash Node ${process.versions.node}; run \`npm install better-sqlite3@${wanted}\``,
  );
}

let driver: typeof Sqlite | undefined;

export function openSqlite(path: string, options: Sqlite.Options): Sqlite.Database {
  driver ??= findDriver();
  return new driver(path, options);
}
