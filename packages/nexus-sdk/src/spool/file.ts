import { resolve } from 'node:path';
import type Sqlite from 'better-sqlite3';
import { closeDatabase, type OpenOptions, openDatabase, spoolError } from './database.js';

/** A connection that opens when it is needed, keeps its statements, and fails with our errors. */
export class SpoolFile {
  readonly #path: string;
  readonly #options: OpenOptions;
  readonly #statements = new Map<string, Sqlite.Statement>();
  #db: Sqlite.Database | undefined;

  constructor(path: string, options: OpenOptions) {
    // Fixed now, in case the process changes its directory before a reopening.
    this.#path = resolve(path);
    this.#options = options;
  }

  /** For use inside `read` and `write`. */
  sql<Row>(text: string): Sqlite.Statement<unknown[], Row> {
    this.#db ??= openDatabase(this.#path, this.#options);
    const statement = this.#statements.get(text) ?? this.#db.prepare(text);
    this.#statements.set(text, statement);
    return statement as Sqlite.Statement<unknown[], Row>;
  }

  /** The first column of the first row. */
  value<Value>(text: string, ...parameters: unknown[]): Value | undefined {
    return this.sql<Value>(text)
      .pluck()
      .get(...parameters);
  }

  read<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      throw spoolError(error, this.#path);
    }
  }

  write<T>(work: () => T): T {
    return this.read(() => {
      this.sql('BEGIN IMMEDIATE').run();
      try {
        const result = work();
        this.sql('COMMIT').run();
        return result;
      } finally {
        if (this.#db?.inTransaction) this.sql('ROLLBACK').run();
      }
    });
  }

  close(): void {
    if (this.#db) closeDatabase(this.#db);
    this.#db = undefined;
    this.#statements.clear();
  }
}
