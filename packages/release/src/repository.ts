import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));

export const SDK = 'packages/nexus-sdk';
export const SERVER = 'packages/nexus-server';
export const PYTHON = 'packages/nexus-python';
export const GO = 'packages/nexus-go';

export interface Manifest {
  name: string;
  version: string;
  [field: string]: unknown;
}

export function readManifest(root: string, folder: string): Manifest {
  return JSON.parse(readFileSync(join(root, folder, 'package.json'), 'utf8'));
}

/** Runs a program in a folder and gives its output. If it fails, the error holds all it printed. */
export type Run = (cwd: string, program: string, ...args: string[]) => string;

export const run: Run = (cwd, program, ...args) => {
  const { status, error, stdout, stderr } = spawnSync(program, args, { cwd, encoding: 'utf8' });
  if (status === 0) return stdout.trim();
  throw new Error(`${program} ${args.join(' ')} failed:\n${error?.message ?? stdout + stderr}`);
};

/** Files in the working tree that git does not ignore, relative to `root`. */
export function sourceFiles(root: string, pattern = '*'): string[] {
  return run(root, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard', pattern)
    .split('\0')
    .filter((path) => path && existsSync(join(root, path)));
}

/** Each Go module that is released, the root module first. */
export function goModules(root: string): string[] {
  return sourceFiles(root, `${GO}/*go.mod`).map(dirname).sort();
}

export function commitAll(root: string): void {
  const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid'];
  run(root, 'git', 'add', '--all');
  run(root, 'git', ...author, 'commit', '--no-gpg-sign', '--allow-empty', '-m', 'Snapshot');
}

/** Makes `folder` a repository whose one commit is the working tree, for tests to try things on. */
export function snapshot(folder: string): void {
  for (const path of sourceFiles(ROOT)) cpSync(join(ROOT, path), join(folder, path));
  run(folder, 'git', 'init', '--initial-branch=main');
  commitAll(folder);
}
