import { realpathSync, statfsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { codeOf, type OpenOptions, openDatabase, spoolError } from './database.js';
import { type Database, firstColumn, type Statement } from './driver.js';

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
  readonly #statements = new Map<string, Statement>();
  #db: Database | undefined;
  #pageBytes = 0;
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

  #open(): Database {
    this.#db = openDatabase(this.path, this.options);
    this.realPath = realpathSync(this.path);
    const paths = ['', '-wal', '-shm'].map((suffix) => this.realPath + suffix);
    this.#parts = paths.map((path) => ({ path, identity: identity(path) }));
    this.#pageBytes = this.value('PRAGMA page_size') as number;
    if (this.options.role === 'recorder') this.#leaveRoom();
    return this.#db;
  }

  /** Stops the file from growing before the disk is so full that it could never shrink. */
  #leaveRoom(): void {
    const pages = (bytes: number): number =>
      Math.min(2 ** 31 - 1, Math.floor(bytes / this.#pageBytes) || 1);
    const room = roomFor(this.realPath);
    const reserve = Math.min(RESERVE_BYTES, room / 2);
    this.#db?.exec(`PRAGMA max_page_count = ${pages(room - reserve)}`);
    this.#db?.exec(`PRAGMA wal_autocheckpoint = ${pages(Math.min(MAX_WAL_BYTES, reserve / 4))}`);
  }

  /** Follows the disk's free space, and empties an idle WAL, where delivered bodies can be read. */
  upkeep(): void {
    this.#leaveRoom();
    const before = this.#changes;
    this.#changes = `${this.dataVersion()} ${this.value('SELECT total_changes()')}`;
    if (before === this.#changes && sizeOf(`${this.realPath}-wal`) > 0) this.checkpoint('TRUNCATE');
  }

  /** Undefined while its three files are in place. Once one is gone: the paths of the others. */
  remains(): string[] | undefined {
    const kept = this.#parts.filter((part) => part.identity === identity(part.path));
    return kept.length < this.#parts.length ? kept.map(({ path }) => path) : undefined;
  }

  /** For use inside `read` and `write`, as the next three are. */
  sql(text: string): Statement {
    const statement = this.#statements.get(text) ?? (this.#db ?? this.#open()).prepare(text);
    this.#statements.set(text, statement);
    return statement;
  }

  /** Gives the number of rows that changed. */
  run(text: string, ...values: unknown[]): number {
    return this.sql(text).run(...values).changes;
  }

  all<Row>(text: string, ...values: unknown[]): Row[] {
    return this.sql(text).all(...values) as Row[];
  }

  /** The first column of the first row. */
  value<Value = number>(text: string, ...values: unknown[]): Value | undefined {
    return firstColumn(this.sql(text).get(...values));
  }

  /** Changes whenever another connection commits. */
  dataVersion(): number | undefined {
    return this.value('SELECT data_version FROM pragma_data_version');
  }

  /** Moves the WAL into the database, as far as other connections and the disk allow. */
  checkpoint(mode: 'RESTART' | 'TRUNCATE'): void {
    try {
      this.#db?.exec(`PRAGMA wal_checkpoint(${mode})`);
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
      this.run('BEGIN IMMEDIATE');
      try {
        const result = work();
        this.run('COMMIT');
        return result;
      } finally {
        if (this.#db?.inTransaction) this.run('ROLLBACK');
      }
    });
  }

  /** Empties the WAL first, where delivered bodies could otherwise still be read. */
  close(): void {
    // A process that is still using the file will empty it.
    this.#db?.exec('PRAGMA busy_timeout = 0');
    this.checkpoint('TRUNCATE');
    this.#db?.close();
    this.#db = undefined;
    this.#parts = [];
    this.#changes = '';
    this.#statements.clear();
  }
}
