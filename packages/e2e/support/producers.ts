import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { type FlushResult, NexusClient } from '@rainlib/nexus-sdk';
import { afterAll, beforeAll, expect } from 'vitest';
import { type FaultServer, startFaultServer } from '../../../conformance/faults/index.js';
import { ROOT } from '../../release/src/repository.js';
import { TEXT } from './consumer.js';
import { type SdkProgram, sdkProgram } from './sdk-program.js';
import { startServer, type TestServer } from './server.js';

export const LANGUAGES = ['TypeScript', 'Python', 'Go'] as const;
export type Language = (typeof LANGUAGES)[number];
export const PRODUCERS = join(ROOT, 'packages/e2e/fixtures/producer');

const CONTENT = `${TEXT} "quoted" \\ \n${'.'.repeat(1000)}`;

export interface Job {
  spool: string;
  baseUrl: string;
  sessionId?: string;
  count?: number;
  pauseMs?: number;
  closeMs?: number;
  /** Makes each step a call through the tap to this URL, in place of a record call. */
  providerUrl?: string;
  /** Makes those calls at once, each of this size. */
  burstBytes?: number;
}

export interface Producer {
  child: ChildProcess;
  sessionId: string;
  /** Span IDs of the events whose `record` has returned, or numbers of the calls that have a reply. */
  recorded: string[];
  /** What `close` gave, or undefined if the process was killed first. */
  done: Promise<FlushResult | undefined>;
}

const EXTENSIONS = { TypeScript: 'mjs', Python: 'py', Go: 'go' };

/** A real server, a fault server, and one small recording program in each language. */
export class Producers {
  server!: TestServer;
  faults!: FaultServer;
  readonly folder = mkdtempSync(join(tmpdir(), 'nexus-producers-'));
  readonly #programs = new Map<string, SdkProgram>();
  readonly #children: ChildProcess[] = [];

  constructor(languages: readonly Language[] = LANGUAGES, names = ['producer']) {
    beforeAll(async () => {
      for (const language of languages) {
        for (const name of names) {
          const file = join(PRODUCERS, `${name}.${EXTENSIONS[language]}`);
          this.#programs.set(name + language, await sdkProgram(ROOT, file, this.folder));
        }
      }
      [this.server, this.faults] = await Promise.all([startServer(), startFaultServer()]);
    }, 400_000);
    afterAll(async () => {
      for (const child of this.#children) child.kill('SIGKILL');
      await Promise.all([this.server?.stop(), this.faults?.close()]);
      rmSync(this.folder, { recursive: true, force: true });
    });
  }

  newSpool(): string {
    return join(this.folder, `${crypto.randomUUID()}.db`);
  }

  start(language: Language, job: Job): Producer {
    const { sessionId = crypto.randomUUID(), count = 0, pauseMs = 0, closeMs = 50_000 } = job;
    const ready = this.#programs.get(
      (job.providerUrl ? 'agent' : 'producer') + language,
    ) as SdkProgram;
    const [command = '', ...first] = ready.command;
    const args = [...first, job.spool, sessionId, count, CONTENT, pauseMs, closeMs].map(String);
    const env = {
      ...ready.env,
      NEXUS_BASE_URL: job.baseUrl,
      NEXUS_API_KEY: this.server.key,
      PROVIDER_URL: job.providerUrl,
      BURST_BYTES: job.burstBytes?.toString(),
    };
    const child = spawn(command, args, { env });
    this.#children.push(child);
    const recorded: string[] = [];
    let result: FlushResult | undefined;
    createInterface(child.stdout).on('line', (line) => {
      if (line.startsWith('{')) result = JSON.parse(line);
      else recorded.push(line);
    });
    const done = Promise.all([once(child, 'close'), child.stderr.toArray()]).then(
      ([[status], stderr]) => {
        if (status) throw new Error(`${ready.command.at(-1)} failed:\n${stderr.join('')}`);
        return result;
      },
    );
    return { child, sessionId, recorded, done };
  }

  /** Checks that the server has each recorded event once and byte for byte. */
  async expectStored({ sessionId, recorded }: Producer): Promise<void> {
    const client = new NexusClient({ baseUrl: this.server.url, apiKey: this.server.key });
    const stored = [];
    for await (const { spanId, text } of client.iterateSessionContents(sessionId)) {
      const n = stored.push(spanId);
      expect(text).toBe(JSON.stringify({ role: 'user', content: `${n} ${CONTENT}` }));
    }
    expect(stored.slice(0, recorded.length)).toEqual(recorded);
    // A kill can fall between an event's commit and the line that reports it.
    expect(stored.length - recorded.length).toBeLessThanOrEqual(1);
  }

  /** Checks that the server has each call whose reply the program was given, whole and once. */
  async expectCallsStored({ sessionId, recorded }: Producer, reply: object): Promise<void> {
    const { stdout } = await this.server.run(['show', sessionId, '--requests', '--json']);
    const calls = stdout ? JSON.parse(stdout).calls : [];
    const request = (n: string) => ({
      model: 'm',
      messages: [{ role: 'user', content: `${n} ${CONTENT}` }],
    });
    expect(calls.slice(0, recorded.length)).toMatchObject(
      recorded.map((n) => ({ request: request(n), reply })),
    );
    expect(calls.length - recorded.length).toBeLessThanOrEqual(1);
  }
}
