import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { errorCode } from './engine.js';

export const DATABASE_FILE = 'nexus.db';
export const ENCRYPTION_KEY_FILE = 'encryption.key';
export const FIRST_KEY_FILE = 'first-key';

/** Makes a file that only its owner can read. Gives false, and does nothing, if there is one. */
export function createPrivateFile(path: string, text: string): boolean {
  try {
    // Exclusive also because closing any descriptor of a live database drops this process's locks.
    writeFileSync(path, text, { mode: 0o600, flag: 'wx', flush: true });
    return true;
  } catch (error) {
    if (errorCode(error) === 'EEXIST') return false;
    // On a full disk the name is made and the text is not, which would stop every later start.
    if (errorCode(error) === 'ENOSPC' || errorCode(error) === 'EDQUOT')
      rmSync(path, { force: true });
    throw error;
  }
}

/** Makes the directory if it is missing, and keeps what Nexus puts there out of git. */
export function prepareDataDirectory(directory: string): void {
  const isNew = mkdirSync(directory, { recursive: true, mode: 0o700 }) !== undefined;
  // One that was there may hold the user's own files.
  const ours = [DATABASE_FILE, ENCRYPTION_KEY_FILE, FIRST_KEY_FILE].map((name) => `/${name}*\n`);
  createPrivateFile(join(directory, '.gitignore'), isNew ? '*\n' : ours.join(''));
}
