import { realpathSync, statfsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type Sqlite from 'better-sqlite3';
import { codeOf, type OpenOptions, openDatabase, spoolError } from './database.js';

/** A checkpoint waits for the disk twice, so it should be rare. */
const MAX_WAL_BYTES = 16 * 2 ** 20;
/** What the file leaves free on its disk. Without room for the WAL, not even a delete can be written. */
const RESERVE_BYTES = 64 * 2 ** 20;

function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}

/** The bytes that a database and its WAL could take together. Infinity if the system will not say. */
function roomFor(path: string): number {
  try {
    const { blocks, bavail, bsize } = statfsSync(path);
    return blocks > 0 ? bavail * bsize + sizeOf(path) + sizeOf(`${path}-wal`) : Infinity;
  } catch {
    return Infinity;
  }
}

/** Tells a file from another that took its name. Undefined if there is none. */
function identity(path: string): string | undefined {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    return `${dev}:${ino}`;
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes(codeOf(error))) return undefined;
    throw error;
  }
}

/** A connection that opens when it is needed, keeps its statements, and fails with our errors. */
export class SpoolFile {
  readonly path: string;
  readonly options: OpenOptions;
  /** With links resolved, which is where SQLite puts the WAL. Known once it has been open. */
  realPath = '';
  readonly #statements = new Map<string, Sqlite.Statement>();
  #db: Sqlite.Database | undefined;
  /** The database, its WAL and the WAL's index, as they were at opening. */
  #parts: { path: string; identity: string | undefined }[] = [];
  /** The counts of others' changes and of our own, at the last upkeep. */
  #changes = '';

  constructor(path: string, options: OpenOptions) {
    // Fixed now, in case the process changes its directory before a reopening.
    this.path = resolve(path);
    this.options = options;
  }

  get isOpen(): boolean {
    return this.#db !== undefined;
  }

  #open(): Sqlite.Database {
    this.#db = openDatabase(this.path, this.options);
    this.realPath = realpathSync(this.path);
    const paths = ['', '-wal', '-shm'].map((suffix) => this.realPath + suffix);
    this.#parts = paths.map((path) => ({ path, identity: identity(path) }));
    if (this.options.role === 'recorder') this.#leaveRoom(this.#db);
    return this.#db;
  }

  /** Stops the file from growing before the disk is so full that it could never shrink. */
  #leaveRoom(db: Sqlite.Database): void {
    const pageBytes = db.pragma('page_size', { simple: true }) as number;
    const pages = (bytes: number): number =>
      Math.min(2 ** 31 - 1, Math.floor(bytes / pageBytes) || 1);
    const room = roomFor(this.realPath);
    const reserve = Math.min(RESERVE_BYTES, room / 2);
    db.pragma(`max_page_count = ${pages(room - reserve)}`);
    db.pragma(`wal_autocheckpoint = ${pages(Math.min(MAX_WAL_BYTES, reserve / 4))}`);
  }

  /** Follows the disk's free space, and empties an idle WAL, where delivered bodies can be read. */
  upkeep(): void {
    if (this.#db) this.#leaveRoom(this.#db);
    const before = this.#changes;
    this.#changes = `${this.dataVersion()} ${this.value('SELECT total_changes()')}`;
    if (before === this.#changes && sizeOf(`${this.realPath}-wal`) > 0) this.checkpoint('TRUNCATE');
  }

  /** Undefined while its three files are in place. Once one is gone: the paths of the others. */
  remains(): string[] | undefined {
    const kept = this.#parts.filter((part) => part.identity === identity(part.path));
    return kept.length < this.#parts.length ? kept.map(({ path }) => path) : undefined;
  }

  /** For use inside `read` and `write`. */
  sql<Row>(text: string): Sqlite.Statement<unknown[], Row> {
    let statement = this.#statements.get(text);
    if (!statement) {
      statement = (this.#db ?? this.#open()).prepare(text);
      this.#statements.set(text, statement);
    }
    return statement as Sqlite.Statement<unknown[], Row>;
  }

  /** The first column of the first row. */
  value<Value>(text: string, ...parameters: unknown[]): Value | undefined {
    return this.sql<Value>(text)
      .pluck()
      .get(...parameters);
  }

  /** Changes whenever another connection commits. */
  dataVersion(): number | undefined {
    return this.value('SELECT data_version FROM pragma_data_version');
  }

  /** Moves the WAL into the database, as far as other connections and the disk allow. */
  checkpoint(mode: 'RESTART' | 'TRUNCATE'): void {
    try {
      this.#db?.pragma(`wal_checkpoint(${mode})`);
    } catch {
      // On a full disk the rows stay in the WAL, where they are as safe.
    }
  }

  read<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      throw spoolError(error, this.path);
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

  /** Empties the WAL first, where delivered bodies could otherwise still be read. */
  close(): void {
    // A process that is still using the file will empty it.
    this.#db?.pragma('busy_timeout = 0');
    this.checkpoint('TRUNCATE');
    this.#db?.close();
    this.#db = undefined;
    this.#parts = [];
    this.#changes = '';
    this.#statements.clear();
  }
}
