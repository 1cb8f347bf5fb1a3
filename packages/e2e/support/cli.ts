import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { NexusClient } from '@rainlib/nexus-sdk';
import { afterAll, beforeAll } from 'vitest';
import { type RunResult, startServer, type TestServer } from './server.js';

export interface StoredEvent {
  type: string;
  sequence: number;
  at: string;
  text: string | undefined;
}

/** A server and a scratch folder for the tests of one file. */
export class Workbench {
  server!: TestServer;
  client!: NexusClient;
  #folder = '';

  constructor() {
    beforeAll(async () => {
      this.#folder = mkdtempSync(join(tmpdir(), 'nexus-cli-'));
      this.server = await startServer();
      this.client = new NexusClient({ baseUrl: this.server.url, apiKey: this.server.key });
    });
    afterAll(async () => {
      await this.server.stop();
      rmSync(this.#folder, { recursive: true });
    });
  }

  path(name: string): string {
    return join(this.#folder, name);
  }

  /** Writes a file, and gives the name by which a command finds it. */
  write(name: string, content: string | Uint8Array): string {
    writeFileSync(this.path(name), content);
    return name;
  }

  run(...args: string[]): Promise<RunResult> {
    return this.server.run(args, { cwd: this.#folder });
  }

  async runJson(...args: string[]): Promise<RunResult & { json: unknown }> {
    const result = await this.run(...args, '--json');
    return { ...result, json: result.stdout && JSON.parse(result.stdout) };
  }

  async stored(sessionId: string, customerAccountId?: string): Promise<StoredEvent[]> {
    const events: StoredEvent[] = [];
    for await (const row of this.client.iterateSessionEvents(sessionId, { customerAccountId })) {
      const { type, sequence } = row.replay;
      const body = row.contentAvailable && this.client.getSpanContent(row.operationId, row.spanId);
      events.push({
        type,
        sequence,
        at: row.startedAt,
        text: body ? (await body).text : undefined,
      });
    }
    return events;
  }
}

export function jsonLines(...values: unknown[]): string {
  return values.map((value) => `${JSON.stringify(value)}\n`).join('');
}
