// The floor for ingest: the database driver alone, writing rows that are ready in memory.

import { join } from 'node:path';
import Database from 'better-sqlite3';
import pg from 'pg';

const TABLES = [
  'operations',
  'sessions',
  'session_parts',
  'session_types',
  'traces',
  'session_traces',
  'spans',
  'bodies',
  'span_names',
];

type Rows = unknown[][];

export interface BareStore {
  select(text: string): Promise<Rows>;
  /** One transaction, on disk when it returns. */
  commit(inserts: [table: string, rows: Rows][]): Promise<void>;
  close(): unknown;
}

/** In the order in which the server wrote them. */
function selectAll(table: string): string {
  const order = { span_names: 'span', session_types: 'part' }[table] ?? '1';
  return `select * from ${table} order by ${order}`;
}

function bareSqlite(directory: string): BareStore {
  const database = new Database(join(directory, 'nexus.db'));
  database.exec('pragma synchronous = FULL; pragma cache_size = -65536');
  const statements = new Map(
    TABLES.map((table) => {
      const marks = database
        .prepare(selectAll(table))
        .columns()
        .map(() => '?');
      return [table, database.prepare(`insert into ${table} values (${marks})`)];
    }),
  );
  const commit = database.transaction((inserts: [string, Rows][]) => {
    for (const [table, rows] of inserts) {
      const statement = statements.get(table);
      for (const row of rows) statement?.run(row);
    }
  });
  return {
    select: async (text) => database.prepare(text).raw().all() as Rows,
    commit: async (inserts) => commit(inserts),
    close: () => database.close(),
  };
}

async function barePostgres(url: string): Promise<BareStore> {
  const client = new pg.Client(url);
  await client.connect();
  const texts = new Map<string, string>();
  function insert(table: string, rows: Rows) {
    const name = `${table}_${rows.length}`;
    let mark = 0;
    const tuple = (row: unknown[]) => `(${row.map(() => `$${++mark}`)})`;
    const text = texts.get(name) ?? `insert into ${table} values ${rows.map(tuple)}`;
    texts.set(name, text);
    return client.query({ name, text, values: rows.flat() });
  }
  return {
    select: async (text) => (await client.query({ text, rowMode: 'array' })).rows,
    async commit(inserts) {
      await client.query('begin');
      for (const [table, rows] of inserts) await insert(table, rows);
      await client.query('commit');
    },
    close: () => client.end(),
  };
}

export async function openBare(database: string): Promise<BareStore> {
  return database.startsWith('postgres') ? barePostgres(database) : bareSqlite(database);
}

/** Every row that ingest left in a store, dealt into `count` transactions. */
export async function readTransactions(store: BareStore, count: number) {
  const transactions = Array.from({ length: count }, (): [string, Rows][] => []);
  for (const table of TABLES) {
    const rows = await store.select(selectAll(table));
    const edge = (index: number) => Math.ceil((rows.length * index) / count);
    for (const [index, inserts] of transactions.entries()) {
      const share = rows.slice(edge(index), edge(index + 1));
      if (share.length > 0) inserts.push([table, share]);
    }
  }
  return transactions;
}
