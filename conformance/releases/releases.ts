import { execFileSync, spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const RELEASES = fileURLToPath(new URL('.', import.meta.url));
export const ROOT = join(RELEASES, '../..');

/** What a release's programs need from its commit. */
const SOURCES = [
  'examples',
  'packages/e2e/fixtures',
  'packages/nexus-go',
  'packages/nexus-python/src',
  'packages/nexus-sdk',
  'tsconfig.base.json',
];

/** Each list of public names, and where a checkout keeps it. */
export const API_LISTS = {
  'typescript.txt': 'packages/e2e/test/packaging/exports.txt',
  'python.txt': 'packages/nexus-python/tests/exports.txt',
  'go.txt': 'packages/nexus-go/testdata/exports.txt',
  'go-spool.txt': 'packages/nexus-go/spool/testdata/exports.txt',
  'go-stream.txt': 'packages/nexus-go/stream/testdata/exports.txt',
};

export interface Release {
  version: string;
  commit: string;
  /** Holds its samples. */
  folder: string;
}

/** Every release that has samples here. */
export function listReleases(): Release[] {
  return fs
    .readdirSync(RELEASES)
    .filter((name) => /^\d/.test(name))
    .map((version) => {
      const folder = join(RELEASES, version);
      return { version, folder, commit: fs.readFileSync(join(folder, 'commit'), 'utf8').trim() };
    });
}

/** Gives a folder with the release's SDKs and examples, taken from git history on first use. */
export function releaseSources({ version, commit }: Release): string {
  const folder = join(ROOT, 'dist/releases', commit);
  if (fs.existsSync(folder)) return folder;
  if (spawnSync('git', ['cat-file', '-e', commit], { cwd: ROOT }).status !== 0) {
    throw new Error(
      `Release ${version} is not in this clone's history. Run git fetch --unshallow.`,
    );
  }
  const draft = `${folder}-${process.pid}`;
  const archive = join(draft, 'sources.tar');
  fs.mkdirSync(draft, { recursive: true });
  execFileSync('git', ['archive', '-o', archive, commit, ...SOURCES], { cwd: ROOT });
  execFileSync('tar', ['-xf', archive], { cwd: draft });
  fs.rmSync(archive);
  // The TypeScript SDK finds its peer dependencies among today's.
  const modules = 'packages/nexus-sdk/node_modules';
  fs.symlinkSync(join(ROOT, modules), join(draft, modules), 'junction');
  try {
    fs.renameSync(draft, folder);
  } catch (error) {
    // Another test got there first.
    if (!fs.existsSync(folder)) throw error;
    fs.rmSync(draft, { recursive: true });
  }
  return folder;
}
