import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { type RunOptions, type RunResult, runCommand, spawnNexus } from './nexus-process.js';

export { type RunResult, runNexus, spawnNexus } from './nexus-process.js';

export const TEST_ENCRYPTION_KEYS = `test:${Buffer.alloc(32, 7).toString('base64')}`;

export interface ServerOptions extends Pick<RunOptions, 'bin'> {
  /** A PostgreSQL URL or a SQLite directory. Without it, a new directory that `stop` removes. */
  database?: string;
  /** More flags for `nexus serve`, such as `['--grpc-port', '0']`. */
  args?: string[];
  env?: NodeJS.ProcessEnv;
}

export interface KeyOptions {
  tenant?: string;
  environment?: string;
  permissions?: string[];
  customer?: string;
  reporter?: string;
}

export interface Tenant {
  url: string;
  /** Has every permission, in environment `default`. */
  key: string;
  createKey(options?: KeyOptions): Promise<string>;
  /** Runs `nexus` with variables that point at this server, its key and its store. */
  run(args: string[], options?: RunOptions): Promise<RunResult>;
}

/** A server, as its tenant `default`. */
export interface TestServer extends Tenant {
  /** `host:port`, when started with `--grpc-port`. */
  grpcAddress: string | undefined;
  /** The PostgreSQL URL or the SQLite directory. */
  database: string;
  /** Sends the signal, SIGKILL unless given, and gives the exit status. */
  kill(signal?: NodeJS.Signals): Promise<number | null>;
  /** Kills the server if it is running, and starts it on the same store and ports. */
  restart(): Promise<void>;
  stop(): Promise<void>;
  /** Of the process that is running now. */
  pid(): number | undefined;
  /** Standard error so far, across restarts. */
  logs(): string;
}

interface Announcement {
  url: string;
  grpc_address?: string;
  key?: string;
}

/** A tenant of the server at `url`, whose store `env` names. It gets a key unless it has one. */
export async function openTenant(
  url: string,
  env: NodeJS.ProcessEnv,
  tenant: string,
  firstKey?: string,
): Promise<Tenant> {
  async function createKey(key: KeyOptions = {}): Promise<string> {
    const flags = Object.entries({ tenant, environment: 'default', ...key })
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => `--${name}=${value}`);
    const { status, stdout, stderr } = await runCommand(['keys', 'create', ...flags], { env });
    if (status !== 0) throw new Error(`nexus keys create failed:\n${stderr}`);
    return stdout.trim();
  }

  const key = firstKey ?? (await createKey());
  const client = { NEXUS_URL: url, NEXUS_BASE_URL: url, NEXUS_API_KEY: key };
  return {
    url,
    key,
    createKey,
    run: (args, more) => runCommand(args, { ...more, env: { ...env, ...client, ...more?.env } }),
  };
}

/** Starts `nexus serve` as a process of its own, on a free loopback port. */
export async function startServer(options: ServerOptions = {}): Promise<TestServer> {
  const database = options.database ?? mkdtempSync(join(tmpdir(), 'nexus-server-'));
  const store = database.startsWith('postgres')
    ? { NEXUS_DATABASE_URL: database, NEXUS_ENCRYPTION_KEYS: TEST_ENCRYPTION_KEYS }
    : { NEXUS_DATA: database };
  const env = { ...store, ...options.env };
  let child: ChildProcess;
  let logs = '';

  async function launch(ports: string[]): Promise<Announcement> {
    const args = ['serve', '--json', '--port', '0', ...(options.args ?? []), ...ports];
    const started = spawnNexus(args, { env, bin: options.bin });
    child = started;
    const reap = () => started.kill('SIGKILL');
    process.once('exit', reap);
    const closed = once(started, 'close').then(() => process.off('exit', reap));
    started.stderr.on('data', (text: string) => {
      logs += text;
    });
    for await (const line of createInterface(started.stdout)) return JSON.parse(line);
    await closed;
    throw new Error(`nexus serve did not start:\n${logs}`);
  }

  async function kill(signal: NodeJS.Signals = 'SIGKILL'): Promise<number | null> {
    if (child.exitCode === null && child.signalCode === null) {
      child.kill(signal);
      await once(child, 'exit');
    }
    return child.exitCode;
  }

  const { url, grpc_address: grpcAddress, key } = await launch([]);
  return {
    ...(await openTenant(url, env, 'default', key)),
    grpcAddress,
    database,
    kill,
    async restart() {
      await kill();
      const grpc = grpcAddress ? ['--grpc-port', grpcAddress.replace(/.*:/, '')] : [];
      await launch(['--port', new URL(url).port, ...grpc]);
    },
    async stop() {
      await kill();
      if (!options.database) rmSync(database, { recursive: true, force: true });
    },
    pid: () => child.pid,
    logs: () => logs,
  };
}
