import {
  type ChildProcess,
  type ChildProcessWithoutNullStreams,
  fork,
  spawn,
} from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Socket } from 'node:net';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const packages = fileURLToPath(new URL('../..', import.meta.url));

function newestChange(directory: string): number {
  const root = join(packages, directory);
  if (!existsSync(root)) return 0;
  const names = readdirSync(root, { recursive: true, encoding: 'utf8' });
  return Math.max(0, ...names.map((name) => statSync(join(root, name)).mtimeMs));
}

/** The built command, which is what ships. If the source has changed since, the source. */
function locateCommand(): { flags: string[]; main: string; env: NodeJS.ProcessEnv } {
  const sources = ['nexus-server', 'nexus-cli', 'otlp', 'replay-view', 'nexus-sdk'];
  const inputs = [...sources.map((name) => `${name}/src`), 'nexus-console/dist'];
  if (newestChange('nexus-server/dist') >= Math.max(...inputs.map(newestChange))) {
    return { flags: [], main: join(packages, 'nexus-server/dist/main.js'), env: {} };
  }
  const tsx = pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href;
  return {
    flags: ['--import', tsx],
    main: join(packages, 'nexus-server/src/cli/main.ts'),
    env: {
      TSX_TSCONFIG_PATH: join(packages, '../tsconfig.json'),
      NEXUS_CONSOLE_DIR: join(packages, 'nexus-console/dist'),
    },
  };
}

export const command = locateCommand();

export interface RunOptions {
  env?: NodeJS.ProcessEnv;
  cwd?: string;
  /** The `bin/nexus.js` of another build. */
  bin?: string | undefined;
  /** Written to standard input. */
  input?: string | Uint8Array;
}

export interface RunResult {
  status: number | null;
  stdout: string;
  stderr: string;
}

/** Without any `NEXUS_*` variable of the shell that runs the tests. */
function environment(more?: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('NEXUS_'));
  return { ...Object.fromEntries(inherited), ...command.env, ...more };
}

export function spawnNexus(
  args: string[],
  { bin, cwd, env }: RunOptions = {},
): ChildProcessWithoutNullStreams {
  const start = bin ? [bin] : [...command.flags, command.main];
  const child = spawn(process.execPath, [...start, ...args], { cwd, env: environment(env) });
  child.stdout.setEncoding('utf8');
  child.stderr.setEncoding('utf8');
  return child;
}

/** Runs `nexus` to its end, in a process of its own. A failure is a result, not an error. */
export async function runNexus(args: string[], options: RunOptions = {}): Promise<RunResult> {
  const child = spawnNexus(args, options);
  // A command that fails early leaves its input unread.
  child.stdin.on('error', () => {}).end(options.input);
  const [stdout, stderr, [status]] = await Promise.all([
    child.stdout.toArray(),
    child.stderr.toArray(),
    once(child, 'close'),
  ]);
  return { status, stdout: stdout.join(''), stderr: stderr.join('') };
}

const LOOP = fileURLToPath(new URL('command-loop.mjs', import.meta.url));
const END_OF_COMMAND = /\0(\d+)\n$/;
const idleLoops: ChildProcess[] = [];

/** Gives one command's output, and its status unless it ended the process. */
function outputOf(stream: Socket): Promise<[string, string?]> {
  return new Promise((resolve) => {
    let text = '';
    function finish(status?: string): void {
      stream.off('data', add).off('end', finish).unref();
      resolve(status ? [text.replace(END_OF_COMMAND, ''), status] : [text]);
    }
    function add(more: string): void {
      text += more;
      const status = END_OF_COMMAND.exec(text)?.[1];
      if (status) finish(status);
    }
    stream.setEncoding('utf8').on('data', add).on('end', finish).ref();
  });
}

/**
 * As `runNexus`, but in a process that has run other commands, since to load one costs far more
 * than to run it. A test of the process itself, such as of its memory, needs `runNexus`.
 */
export async function runCommand(args: string[], options: RunOptions = {}): Promise<RunResult> {
  if (options.bin || options.input !== undefined) return runNexus(args, options);
  const loop =
    idleLoops.pop() ??
    fork(LOOP, [command.main], {
      execArgv: command.flags,
      env: environment(),
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    });
  loop.ref();
  loop.send({ args, cwd: options.cwd ?? process.cwd(), env: environment(options.env) });
  const [[stdout, status], [stderr]] = await Promise.all([
    outputOf(loop.stdout as Socket),
    outputOf(loop.stderr as Socket),
  ]);
  if (status === undefined) {
    if (loop.exitCode === null && loop.signalCode === null) await once(loop, 'exit');
    return { status: loop.exitCode, stdout, stderr };
  }
  // An idle loop does not keep this process alive, and ends when it does.
  loop.unref();
  loop.channel?.unref();
  idleLoops.push(loop);
  return { status: Number(status), stdout, stderr };
}
