import { statSync } from 'node:fs';
import { NexusError } from '../protocol/errors.js';
import type { SpoolFile } from './file.js';

/** Whether it has https://sqlite.org/wal.html#walresetbug, whose fix two older branches got too. */
export function hasWalResetBug(version: string): boolean {
  const [major = 0, minor = 0, patch = 0] = version.split('.').map(Number);
  const fixedAt = { 44: 6, 50: 7, 51: 3 }[minor] ?? Infinity;
  return major === 3 && minor <= 51 && patch < fixedAt;
}

/** Empties an idle WAL, where delivered bodies can be read, and warns of an unsafe SQLite. */
export class WalWatch {
  #version: number | undefined;
  #changes: number | undefined;
  #hasWarned = false;

  /** For a new connection, whose counters start afresh. */
  reset(): void {
    this.#version = this.#changes = undefined;
  }

  check(file: SpoolFile): Error[] {
    const version = file.dataVersion();
    const changes = file.value<number>('SELECT total_changes()');
    const isShared = version !== (this.#version ?? version);
    const isIdle = version === this.#version && changes === this.#changes;
    this.#version = version;
    this.#changes = changes;
    if (isIdle && statSync(`${file.realPath}-wal`, { throwIfNoEntry: false })?.size) {
      file.checkpoint('TRUNCATE');
    }
    if (!isShared || this.#hasWarned) return [];
    this.#hasWarned = true;
    const sqlite = file.value<string>('SELECT sqlite_version()') as string;
    const message = `SQLite ${sqlite} can corrupt ${file.path}, which is shared; upgrade better-sqlite3, or give each process its own file`;
    return hasWalResetBug(sqlite) ? [new NexusError('SPOOL_SQLITE_OUTDATED', message)] : [];
  }
}
