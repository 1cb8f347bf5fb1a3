import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The first of `commands` on the PATH, or else the first of `paths` that exists. */
export function findProgram(commands: string[], paths: string[] = []): string | undefined {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((directory) => commands.map((command) => join(directory, command)))
    .concat(paths)
    .find(existsSync);
}

/** Whether a suite's program was found. If not it says what is skipped, and in CI it throws. */
export function hasProgram(path: string | undefined, problem: string, suite: string): boolean {
  if (path) return true;
  if (process.env.CI) throw new Error(problem);
  console.warn(`Skipping "${suite}". ${problem}`);
  return false;
}
