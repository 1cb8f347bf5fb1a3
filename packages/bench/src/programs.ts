import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

export const BENCH = fileURLToPath(new URL('..', import.meta.url));

/** A command and its first arguments. */
export type Program = [string, ...string[]];

export function nodeProgram(file: string): Program {
  return [process.execPath, '--import', import.meta.resolve('tsx'), join(BENCH, 'src', file)];
}

export function pythonProgram(file = 'bench.py'): Program {
  const [folder, python] = [join(BENCH, 'python'), join(BENCH, 'python/.venv/bin/python')];
  execFileSync('python3', ['-m', 'venv', '.venv'], { cwd: folder });
  execFileSync(python, ['-m', 'pip', 'install', '-q', '-r', 'requirements.txt'], { cwd: folder });
  return [python, join(folder, file)];
}

export function goProgram(): Program {
  const binary = join(BENCH, 'dist/go-bench');
  execFileSync('go', ['build', '-o', binary, '.'], { cwd: join(BENCH, 'go') });
  return [binary];
}

export async function inTempFolder<T>(work: (folder: string) => Promise<T> | T): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'nexus-bench-'));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Runs a program to its end, and gives its last line as JSON; null if it killed itself. */
export function run<Result>([command, ...first]: Program, args: unknown[], cwd: string): Result {
  // No setting of the user's may point a peer anywhere but at the sink.
  const { PATH, HOME, TMPDIR } = process.env;
  const env = { PATH, HOME, TMPDIR, TSX_TSCONFIG_PATH: join(BENCH, 'tsconfig.built.json') };
  const options = { cwd, env, encoding: 'utf8', maxBuffer: Infinity } as const;
  const done = spawnSync(command, [...first, ...args.map(String)], options);
  if (done.status !== 0 && done.signal !== 'SIGKILL') {
    throw new Error(`${[command, ...args].join(' ')} failed:\n${done.error ?? done.stderr}`);
  }
  return JSON.parse(done.stdout.trim().split('\n').at(-1) || 'null');
}

export interface Sink {
  url: string;
  /** Distinct events received since the last count. */
  count(): Promise<number>;
  /** Bytes received since it was last asked, after decompression. */
  bytes(): Promise<number>;
  setDown(isDown: boolean): Promise<unknown>;
  close(): void;
}

export async function startSink(): Promise<Sink> {
  const [command, ...args] = nodeProgram('sink.ts');
  const child = spawn(command, args, { stdio: ['pipe', 'pipe', 'inherit'] });
  const [url] = await once(createInterface(child.stdout), 'line');
  // This process blocks while a contender runs, so a kept connection would go stale.
  const ask = async (path: string): Promise<{ events: number; bytes: number }> =>
    (await fetch(url + path, { headers: { connection: 'close' } })).json();
  return {
    url,
    count: async () => (await ask('/count')).events,
    bytes: async () => (await ask('/bytes')).bytes,
    setDown: (isDown) => ask(isDown ? '/down' : '/up'),
    close: () => child.stdin.end(),
  };
}
