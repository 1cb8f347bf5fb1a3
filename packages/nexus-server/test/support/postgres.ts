import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import pg from 'pg';

const DEBIAN_ROOT = '/usr/lib/postgresql';
/** PostgreSQL refuses to run as root. */
const NOBODY = 65_534;

function findPrograms(): string | undefined {
  const versions = existsSync(DEBIAN_ROOT) ? readdirSync(DEBIAN_ROOT).sort().reverse() : [];
  return [
    ...versions.map((version) => join(DEBIAN_ROOT, version, 'bin')),
    ...(process.env.PATH ?? '').split(delimiter),
  ].find((directory) => existsSync(join(directory, 'postgres')));
}

/** Whether `startCluster` can work. If not it says what is skipped, and in CI it throws. */
export function canStartCluster(needed: string): boolean {
  if (findPrograms()) return true;
  const problem = `PostgreSQL is not installed, so this is SKIPPED: ${needed}`;
  if (process.env.CI === 'true') throw new Error(problem);
  console.warn(problem);
  return false;
}

export interface Cluster {
  url: string;
  directory: string;
  /** Stops it without a checkpoint, as a crash would. */
  crash(): Promise<void>;
  start(): Promise<void>;
  stop(): Promise<void>;
}

/** Starts a PostgreSQL of its own, which listens only on a socket in a temporary directory. */
export async function startCluster({ fsync = true } = {}): Promise<Cluster> {
  const programs = findPrograms() ?? '';
  const directory = mkdtempSync(join(tmpdir(), 'nexus-pg-'));
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (user) chownSync(directory, NOBODY, NOBODY);
  const options = { ...user, cwd: directory, env: { LC_ALL: 'C' } };
  const init = ['--no-sync', '--auth=trust', '--username=postgres', '--encoding=UTF8', 'data'];
  execFileSync(join(programs, 'initdb'), init, { ...options, stdio: 'pipe' });

  let crash = async () => {};
  async function start(): Promise<void> {
    const args = ['-D', 'data', '-k', directory, '-h', '', '-c', `fsync=${fsync}`];
    const child = spawn(join(programs, 'postgres'), args, options);
    const quit = () => child.kill('SIGQUIT');
    process.once('exit', quit);
    const exited = once(child, 'exit').then(() => process.off('exit', quit));
    crash = async () => {
      quit();
      await exited;
    };
    const lines: string[] = [];
    for await (const line of createInterface(child.stderr)) {
      lines.push(line);
      if (line.includes('ready to accept connections')) break;
    }
    if (child.stderr.readableEnded) throw new Error(`PostgreSQL failed:\n${lines.join('\n')}`);
    child.stderr.resume();
  }

  await start();
  return {
    url: `postgres://postgres@localhost:5432/postgres?host=${directory}`,
    directory,
    start,
    crash: () => crash(),
    async stop() {
      await crash();
      rmSync(directory, { recursive: true, force: true });
    },
  };
}

/** The server that `NEXUS_TEST_DATABASE_URL` names, or else a new cluster, or else none. */
export async function findPostgres(
  needed: string,
  options?: { fsync: boolean },
): Promise<Pick<Cluster, 'url' | 'stop'> | null> {
  const url = process.env.NEXUS_TEST_DATABASE_URL;
  if (url) return { url, stop: async () => {} };
  return canStartCluster(needed) ? startCluster(options) : null;
}

/** Puts PgBouncer in front of the server of `url`, with its default settings but for the mode. */
export async function startPgBouncer(url: string, mode: 'session' | 'transaction') {
  const directory = mkdtempSync(join(tmpdir(), 'nexus-pgbouncer-'));
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (user) chownSync(directory, NOBODY, NOBODY);
  const { host, port, user: role, password, database } = new pg.Client(url);
  const settings = [
    `[databases]\n* = host=${host} port=${port}`,
    `[pgbouncer]\npool_mode = ${mode}\nunix_socket_dir = ${directory}`,
    'auth_type = trust\nauth_file = users.txt',
  ];
  writeFileSync(join(directory, 'users.txt'), `"${role}" "${password ?? ''}"\n`);
  writeFileSync(join(directory, 'pgbouncer.ini'), `${settings.join('\n')}\n`);
  const child = spawn(findPgBouncer() ?? '', ['pgbouncer.ini'], { ...user, cwd: directory });
  const exited = once(child, 'exit');
  for await (const line of createInterface(child.stderr)) if (line.includes('process up')) break;
  child.stderr.resume();
  return {
    url: `postgres://${role}@localhost:6432/${database}?host=${directory}`,
    async stop() {
      child.kill('SIGKILL');
      await exited;
      rmSync(directory, { recursive: true });
    },
  };
}

/** Debian puts it in a directory that is on root's path alone. In CI it must be there. */
export function findPgBouncer(): string | undefined {
  const directories = ['/usr/sbin', ...(process.env.PATH ?? '').split(delimiter)];
  const found = directories.map((directory) => join(directory, 'pgbouncer')).find(existsSync);
  if (found) return found;
  const problem = 'PgBouncer is not installed, so this is SKIPPED: running behind it';
  if (process.env.CI === 'true') throw new Error(problem);
  console.warn(problem);
  return undefined;
}

export async function runSql(url: string, text: string): Promise<Record<string, unknown>[]> {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text)).rows;
  } finally {
    await client.end();
  }
}

/** Makes a database on the server at `serverUrl`, empty or as a copy of `template`. */
export async function createDatabase(serverUrl: string, template = 'template1') {
  const name = `nexus_test_${randomBytes(6).toString('hex')}`;
  await runSql(serverUrl, `create database ${name} template ${template}`);
  const url = Object.assign(new URL(serverUrl), { pathname: name }).href;
  return { name, url, drop: () => runSql(serverUrl, `drop database ${name} with (force)`) };
}
