import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sql } from 'kysely';
import { pino } from 'pino';
import { afterAll, beforeAll, describe, inject } from 'vitest';
import { createKey, type KeyRequest } from '../../src/core/access/keys.js';
import { type RunningServer, type ServerOptions, startServer } from '../../src/server.js';
import { openStore, type Store } from '../../src/store/store.js';
import { Api } from './api.js';
import { createDatabase } from './postgres.js';

export type Engine = 'SQLite' | 'PostgreSQL';

export function encryptionKey(id: string): string {
  return `${id}:${randomBytes(32).toString('base64')}`;
}

/** An empty store, a server on it in this process, and a second way in, as a command has. */
export class Harness {
  server!: RunningServer;
  store!: Store;
  options!: ServerOptions;
  logs = '';
  #cleanups: (() => unknown)[] = [];

  constructor(readonly engine: Engine) {}

  async open(options: Partial<ServerOptions> = {}): Promise<this> {
    const data = mkdtempSync(join(tmpdir(), 'nexus-server-'));
    this.#cleanups.push(() => rmSync(data, { recursive: true }));
    const database =
      this.engine === 'PostgreSQL'
        ? await createDatabase(inject('postgresUrl'), inject('postgresTemplate'))
        : undefined;
    this.#cleanups.push(() => database?.drop());
    const write = (line: string) => {
      this.logs += line;
    };
    this.options = {
      data,
      databaseUrl: database?.url,
      encryptionKeys: database && encryptionKey('k1'),
      host: '127.0.0.1',
      port: 0,
      consoleDir: join(data, 'no-console'),
      maxInflightBytes: 64 << 20,
      requestTimeoutMs: 30_000,
      log: pino({ level: 'debug' }, { write }),
      ...options,
    };
    this.server = await this.start();
    this.store = await openStore(this.options);
    this.#cleanups.push(() => this.store.close());
    return this;
  }

  /** Another server on the same store. */
  async start(options: Partial<ServerOptions> = {}): Promise<RunningServer> {
    const server = await startServer({ ...this.options, ...options });
    let closing: Promise<void> | undefined;
    const close = () => (closing ??= server.close());
    this.#cleanups.push(close);
    return { ...server, close };
  }

  async close(): Promise<void> {
    for (const cleanup of this.#cleanups.reverse()) await cleanup();
  }

  /** A caller with a new key, in a tenant of its own unless one is given. */
  async caller(request: Partial<KeyRequest> = {}): Promise<Api> {
    const { tenant = randomBytes(6).toString('hex'), environment = 'live' } = request;
    const issued = await createKey(this.store, 'tester', { ...request, tenant, environment });
    return new Api(this.server.url, issued, { tenant, environment });
  }

  async sql(text: string) {
    return (await sql.raw<Record<string, unknown>>(text).execute(this.store.db)).rows;
  }
}

export function onEachEngine(suite: (engine: Engine) => void): void {
  describe('on SQLite', () => suite('SQLite'));
  describe.skipIf(!inject('postgresUrl'))('on PostgreSQL', () => suite('PostgreSQL'));
}

/** Runs a suite against one server. SQLite alone will do for what the store has no part in. */
export function onOneServer(
  suite: (nexus: Harness) => void,
  options?: Partial<ServerOptions>,
  engine: Engine = 'SQLite',
) {
  const nexus = new Harness(engine);
  beforeAll(async () => void (await nexus.open(options)));
  afterAll(() => nexus.close());
  suite(nexus);
}

/** Runs a suite against one server for each database. */
export function onEachServer(suite: (nexus: Harness) => void, options?: Partial<ServerOptions>) {
  onEachEngine((engine) => onOneServer(suite, options, engine));
}
