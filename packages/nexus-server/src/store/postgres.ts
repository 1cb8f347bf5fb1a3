import { Kysely, PostgresDialect, sql } from 'kysely';
import pg from 'pg';
import { type Engine, errorCode } from './engine.js';
import { POSTGRES_TYPES } from './migrations/column-types.js';
import type { Tables } from './tables.js';

/** Per server. With those for search, PostgreSQL's default of 100 fits eight servers and a command. */
const POOL_SIZE = 10;
/** With its reads and its retries, one environment then still leaves connections for others. */
const WRITES_PER_ENVIRONMENT = 4;
/** Waiting longer for a connection than this is answered with 503. */
const CONNECT_TIMEOUT_MS = 10_000;
/** Frees the locks of a server that froze or lost its network in the middle of a transaction. */
const IDLE_TRANSACTION_TIMEOUT_MS = 30_000;
/** "nexus" in ASCII. */
const SCHEMA_LOCK = 0x6e65787573;

// SQLSTATE classes: connection, rollback, resources, shutdown; then a read-only standby, a lock
// timeout, and the socket's own errors.
const TRANSIENT_CODE = /^(08|40|53|57|25006|25P03|55P03|E[A-Z_]+$)/;
// The driver gives these no code.
const TRANSIENT_MESSAGE = /^Connection terminated|^timeout exceeded|not queryable/;

export async function openPostgres(url: string, connections = POOL_SIZE): Promise<Engine> {
  const types = new pg.TypeOverrides();
  // No stored integer passes 2^53.
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString: url,
    max: connections,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    keepAlive: true,
    fallback_application_name: 'nexus',
    types,
  });
  // A broken connection fails its next query and leaves the pool. Unheard, it would end the process.
  pool.on('error', () => {});
  pool.on('connect', (client) => client.on('error', () => {}));

  const db = new Kysely<Tables>({ dialect: new PostgresDialect({ pool }) });
  try {
    const { rows } = await sql<{ server_encoding: string }>`show server_encoding`.execute(db);
    if (rows[0]?.server_encoding !== 'UTF8') throw new Error('its encoding must be UTF8');
  } catch (error) {
    await db.destroy();
    const problem = (error as Error).message || errorCode(error);
    throw new Error(`Cannot use the PostgreSQL database: ${problem}`, { cause: error });
  }
  return {
    db,
    columnTypes: POSTGRES_TYPES,
    concurrentWrites: WRITES_PER_ENVIRONMENT,
    // For the transaction and not the connection, which a pooler such as PgBouncer may share.
    async limitWaits(tx, lockWaitMs) {
      await sql`set local lock_timeout = ${sql.lit(lockWaitMs)};
        set local idle_in_transaction_session_timeout = ${sql.lit(IDLE_TRANSACTION_TIMEOUT_MS)}`.execute(
        tx,
      );
    },
    isLockTimeout: (error) => ['55P03', '40P01'].includes(errorCode(error)),
    async lockSchema(tx) {
      await sql`select pg_advisory_xact_lock(${SCHEMA_LOCK})`.execute(tx);
    },
    // Dead rows are autovacuum's to remove, and hold only ciphertext.
    scrub: async () => {},
    isTransient: (error) =>
      TRANSIENT_CODE.test(errorCode(error)) ||
      (error instanceof Error && TRANSIENT_MESSAGE.test(error.message)),
  };
}
