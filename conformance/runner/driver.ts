import { type ChildProcessByStdio, spawn } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import type { Question } from '../format/kinds.js';
import { readLines } from '../format/lines.js';
import { isObject, show } from '../format/match.js';

/** Longer than any deadline in a vector, so only a driver that hangs reaches it. */
const ANSWER_TIMEOUT_MS = 60_000;

export type Answer = { result: unknown } | { failure: string };

export interface DriverCommand {
  program: string;
  args: string[];
  cwd: string;
  env?: NodeJS.ProcessEnv;
}

function parseAnswer(line: string): Answer {
  const answer: unknown = JSON.parse(line);
  if (isObject(answer) && ('result' in answer || 'failure' in answer)) return answer as Answer;
  throw new Error(`${show(answer)} has neither a result nor a failure`);
}

/** A driver's process. If it dies or hangs, that case fails and the next gets a new process. */
export class Driver {
  #running:
    | { child: ChildProcessByStdio<Writable, Readable, null>; lines: AsyncGenerator<string> }
    | undefined;

  constructor(
    private readonly command: DriverCommand,
    private readonly timeoutMs = ANSWER_TIMEOUT_MS,
  ) {}

  #start() {
    const { program, args, cwd, env } = this.command;
    const child = spawn(program, args, { cwd, env, stdio: ['pipe', 'pipe', 'inherit'] });
    child.on('error', (error) => child.stdout.destroy(error));
    // A driver that has died shows as the end of its output.
    child.stdin.on('error', () => {});
    return { child, lines: readLines(child.stdout) };
  }

  async ask({ kind, input }: Question): Promise<Answer> {
    this.#running ??= this.#start();
    const { child, lines } = this.#running;
    const hung = () => child.stdout.destroy(new Error(`no answer in ${this.timeoutMs} ms`));
    const timer = setTimeout(hung, this.timeoutMs);
    try {
      child.stdin.write(`${JSON.stringify({ kind, input })}\n`);
      const line = await lines.next();
      if (line.done) throw new Error('it exited without an answer');
      return parseAnswer(line.value);
    } catch (error) {
      child.kill('SIGKILL');
      this.#running = undefined;
      return { failure: `the driver broke: ${(error as Error).message}` };
    } finally {
      clearTimeout(timer);
    }
  }

  close(): void {
    this.#running?.child.stdin.end();
    this.#running = undefined;
  }
}
