// Which recorders are running on a file. Each holds a lock that the system frees when it dies.

import { randomInt } from 'node:crypto';
import { rmSync } from 'node:fs';
import { createPrivately, isLocked } from './database.js';
import { type Database, openSqlite } from './driver.js';
import type { SpoolFile } from './file.js';

/** The widest range that `randomInt` draws from. */
const ID_LIMIT = 2 ** 48;

/** One spool object's recorder for one destination. */
export interface Member {
  id: number;
  /** Rows that it inserted, and has not seen delivered or set aside. */
  outstanding: number;
  /** The file's `data_version` when it last looked for rows that others settled. */
  collectedAt?: number | undefined;
  lock?: { db: Database; path: string } | undefined;
}

function lockPath(file: SpoolFile, id: number): string {
  return `${file.realPath}-recorder-${id}`;
}

function remove(path: string): void {
  try {
    rmSync(path);
  } catch {
    // It is empty and unlocked, so it does no harm if it stays.
  }
}

/** Node has no file locks, so this borrows SQLite's. Nothing is ever written to the file. */
function withLockFile(path: string, sql: string): Database {
  const db = openSqlite(path, 0);
  try {
    db.exec(sql);
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

function isLive(file: SpoolFile, id: number): boolean {
  try {
    withLockFile(lockPath(file, id), 'SELECT 1 FROM sqlite_master').close();
    return false;
  } catch (error) {
    return isLocked(error);
  }
}

function listed(file: SpoolFile): number[] {
  return file.all<{ id: number }>('SELECT id FROM recorders').map(({ id }) => id);
}

/** Runs inside a write transaction. */
export function forgetDead(file: SpoolFile): void {
  for (const id of listed(file)) {
    if (isLive(file, id)) continue;
    file.run('DELETE FROM recorders WHERE id = ?', id);
    remove(lockPath(file, id));
  }
}

/** The recorders that one spool object stands for. */
export class Recorders {
  readonly #members = new Map<string, Member>();

  get(destination: string): Member | undefined {
    return this.#members.get(destination);
  }

  byId(id: number | null): Member | undefined {
    for (const member of this.#members.values()) if (member.id === id) return member;
    return undefined;
  }

  /** Runs inside a write transaction, so that `forgetDead` never sees it half done. */
  join(file: SpoolFile, destination: string): Member {
    const member = this.get(destination) ?? { id: randomInt(1, ID_LIMIT), outstanding: 0 };
    this.#members.set(destination, member);
    if (!member.lock) {
      const path = lockPath(file, member.id);
      createPrivately(path);
      member.lock = {
        path,
        db: withLockFile(path, 'PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE'),
      };
    }
    const sql = 'INSERT OR IGNORE INTO recorders (id, destination) VALUES (?, ?)';
    file.run(sql, member.id, destination);
    return member;
  }

  /** Joins a file that has taken the place of the one it was on. */
  rejoin(file: SpoolFile): void {
    this.leave();
    for (const [destination, member] of this.#members) {
      member.collectedAt = undefined;
      this.join(file, destination);
    }
  }

  leave(): void {
    for (const member of this.#members.values()) {
      if (!member.lock) continue;
      member.lock.db.close();
      remove(member.lock.path);
      member.lock = member.collectedAt = undefined;
    }
  }

  /** The IDs of the live recorders of other spool objects. */
  siblings(file: SpoolFile): number[] {
    return listed(file).filter((id) => !this.byId(id) && isLive(file, id));
  }
}
