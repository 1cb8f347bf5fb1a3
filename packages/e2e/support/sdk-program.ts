import { execFile } from 'node:child_process';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, extname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { ROOT } from '../../release/src/repository.js';

const execute = promisify(execFile);

export interface SdkProgram {
  /** The executable and its first arguments. */
  command: [string, ...string[]];
  env: NodeJS.ProcessEnv;
}

/** `sources` holds the SDKs, `file` is the program, and `folder` is new and empty. */
type Prepare = (sources: string, file: string, folder: string) => Promise<SdkProgram>;

const prepareNode: Prepare = async (sources, file, folder) => {
  // The built SDK starts much sooner than the source, but a program here resolves only our own.
  if (sources === ROOT) return { command: [process.execPath, file], env: {} };
  const sdk = join(sources, 'packages/nexus-sdk/src');
  const paths = {
    '@rainlib/nexus-sdk': [join(sdk, 'node.ts')],
    '@rainlib/nexus-sdk/*': [join(sdk, '*/index.ts')],
  };
  const config = join(folder, 'tsconfig.json');
  writeFileSync(config, JSON.stringify({ compilerOptions: { paths } }));
  const tsx = pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href;
  return { command: [process.execPath, '--import', tsx, file], env: { TSX_TSCONFIG_PATH: config } };
};

const preparePython: Prepare = async (sources, file) => {
  const port = join(ROOT, 'packages/nexus-python');
  await execute(process.execPath, [join(port, 'scripts/venv.js')]);
  const env = { PYTHONPATH: join(sources, 'packages/nexus-python/src') };
  return { command: [join(port, '.venv/bin/python'), file], env };
};

const prepareGo: Prepare = async (sources, file, folder) => {
  const modules = ['.', 'spool', 'stream'].map((name) => join(sources, 'packages/nexus-go', name));
  await execute('go', ['work', 'init', ...modules], { cwd: folder });
  // Go does not link again a program that is up to date. Workers run side by side, so each has its own.
  const name = `${basename(file, '.go')}-${process.env.VITEST_POOL_ID ?? 0}`;
  const program = join(sources, 'packages/nexus-go/dist', name);
  await execute('go', ['build', '-o', program, file], { cwd: folder });
  return { command: [program], env: {} };
};

/**
 * Gets a program ready to run on the SDK of its language in `sources`, which is this repository
 * or another checkout. Its temporary files go under `scratch`.
 */
export function sdkProgram(sources: string, file: string, scratch: string): Promise<SdkProgram> {
  const prepare = { '.py': preparePython, '.go': prepareGo }[extname(file)] ?? prepareNode;
  return prepare(sources, file, mkdtempSync(join(scratch, 'program-')));
}

export interface RunTarget {
  url: string;
  key: string;
  grpcAddress?: string | undefined;
  cwd?: string;
}

/** Runs a program to its end against a server, and gives what it printed. */
export async function runProgram(
  { command: [executable, ...first], env }: SdkProgram,
  { url, key, grpcAddress, cwd }: RunTarget,
  ...args: string[]
): Promise<string> {
  const server = { NEXUS_BASE_URL: url, NEXUS_API_KEY: key, NEXUS_GRPC_ADDRESS: grpcAddress };
  const options = { cwd, env: { ...process.env, ...env, ...server } };
  return (await execute(executable, [...first, ...args], options)).stdout;
}
