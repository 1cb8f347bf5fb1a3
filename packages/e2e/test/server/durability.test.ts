import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { NexusClient, replayEventSpan } from '@rainlib/nexus-sdk';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { type Cluster, canStartCluster, runSql, startCluster } from '../../support/postgres.js';
import { startServer, type TestServer } from '../../support/server.js';

const WRITERS = 4;
const BODY = 'a private remark';
const PATIENCE_MS = 40_000;

const clientOf = ({ url, key }: TestServer) =>
  new NexusClient({ baseUrl: url, apiKey: key, maxAttempts: 1 });

/** Writers that never send an event twice, so that a retry cannot hide a loss. */
function load(servers: TestServer[], sessionId: string) {
  const acknowledged: string[] = [];
  const failures = new Set<string>();
  let [next, running] = [0, true];
  const item = () => {
    const spanId = (++next).toString(16).padStart(16, '0');
    const span = replayEventSpan({
      ...{ sessionId, spanId, eventId: spanId, traceId: 'a'.repeat(32), sequence: next },
      ...{ occurredAt: '2026-03-01T10:00:00Z', type: 't', schema: 's' },
      ...{ contentCapture: 'FULL', payload: BODY },
    });
    return { eventKey: spanId, span };
  };
  const writers = Array.from({ length: WRITERS }, async (_, writer) => {
    const client = clientOf(servers[writer % servers.length]);
    while (running) {
      const items = Array.from({ length: 10 }, item);
      try {
        const ack = await client.batchReportMeteringEvidence(`${sessionId}-${writer}`, items);
        expect(ack.acceptedCount).toBe(items.length);
        acknowledged.push(...items.map(({ eventKey }) => eventKey));
      } catch (error) {
        failures.add(error.code ?? error.message);
        await sleep(50);
      }
    }
  });
  onTestFinished(() => {
    running = false;
  });
  return {
    failures,
    async progress() {
      const goal = acknowledged.length + 200;
      await vi.waitUntil(() => acknowledged.length >= goal, PATIENCE_MS);
    },
    async expectNothingLost() {
      running = false;
      await Promise.all(writers);
      const client = clientOf(servers[0]);
      const stored: string[] = [];
      for await (const row of client.iterateSessionEvents(sessionId)) stored.push(row.spanId);
      const distinct = new Set(stored);
      expect(acknowledged.filter((spanId) => !distinct.has(spanId))).toEqual([]);
      const [session] = (await client.listSessions({ q: sessionId })).data;
      expect([stored.length, session.eventCount]).toEqual([distinct.size, distinct.size]);
    },
  };
}

it('loses nothing acknowledged when a SQLite server is killed under load', async () => {
  const server = await startServer();
  onTestFinished(server.stop);
  const traffic = load([server], 'killed');
  await traffic.progress();
  await server.restart();
  await traffic.progress();
  await traffic.expectNothingLost();
  expect(traffic.failures).toContain('NETWORK_ERROR');
});

describe.runIf(canStartCluster('two servers on one database'))('two servers on PostgreSQL', () => {
  let cluster: Cluster;
  let servers: TestServer[] = [];

  beforeAll(async () => {
    cluster = await startCluster();
    // Together, so that they race to migrate.
    servers = await Promise.all([1, 2].map(() => startServer({ database: cluster.url })));
  });
  afterAll(async () => {
    await Promise.all(servers.map((server) => server.stop()));
    await cluster.stop();
  });

  it('lose nothing acknowledged when one is killed under load', async () => {
    const traffic = load(servers, 'killed');
    await traffic.progress();
    await servers[1].restart();
    await traffic.progress();
    await traffic.expectNothingLost();
    expect(traffic.failures).toContain('NETWORK_ERROR');
    expect(traffic.failures).not.toContain('INTERNAL');
  });

  it('answer 503 while the database has crashed, and lose nothing acknowledged', async () => {
    const traffic = load(servers, 'crashed');
    await traffic.progress();
    await cluster.crash();
    expect((await fetch(`${servers[0].url}/healthz`)).status).toBe(503);
    await cluster.start();
    await traffic.progress();
    await traffic.expectNothingLost();
    expect([...traffic.failures]).toEqual(['UNAVAILABLE']);
  });

  it("leave no body text in the database's files or in their logs", async () => {
    const traffic = load(servers, 'findable-session');
    await traffic.progress();
    await traffic.expectNothingLost();
    await runSql(cluster.url, 'checkpoint');
    const files = ['base', 'pg_wal']
      .map((name) => join(cluster.directory, 'data', name))
      .flatMap((directory) => readdirSync(directory, { recursive: true, withFileTypes: true }))
      .filter((entry) => entry.isFile())
      .map((entry) => readFileSync(join(entry.parentPath, entry.name)));
    expect(files.some((bytes) => bytes.includes('findable-session'))).toBe(true);
    expect(files.some((bytes) => bytes.includes(BODY))).toBe(false);
    expect(servers.map((server) => server.logs()).join()).not.toContain(BODY);
  });
});
