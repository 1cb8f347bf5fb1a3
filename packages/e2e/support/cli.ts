import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { NexusClient } from '@rainlib/nexus-sdk';
import { afterAll, beforeAll, inject } from 'vitest';
import { openTenant, type RunResult, type Tenant, type TestServer } from './server.js';

export interface StoredEvent {
  type: string;
  sequence: number;
  at: string;
  text: string | undefined;
}

/** An empty tenant of the server that the test files share. */
export function newTenant(): Promise<Tenant> {
  const { url, database } = inject('sharedServer');
  return openTenant(url, { NEXUS_DATA: database }, crypto.randomUUID());
}

/** A tenant and a scratch folder. Tests that kill a server or erase from it pass `startServer`. */
export class Workbench {
  server!: Tenant & Partial<TestServer>;
  client!: NexusClient;
  #folder = '';

  constructor(open: () => Promise<Tenant> = newTenant) {
    beforeAll(async () => {
      this.#folder = mkdtempSync(join(tmpdir(), 'nexus-cli-'));
      this.server = await open();
      this.client = new NexusClient({ baseUrl: this.server.url, apiKey: this.server.key });
    });
    afterAll(async () => {
      await this.server.stop?.();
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
