import { setTimeout as sleep } from 'node:timers/promises';
import type { TestServer } from '../../../e2e/support/server.js';
import { figure, printTable } from '../figures.js';
import { call, engines } from './deployment.js';
import { batchOf, MISBEHAVIOURS, storeLargeSession } from './misbehaviour.js';

const FLAGS = ['--grpc-port', '0', '--metrics'];
const SMALL_HEAP = { NODE_OPTIONS: '--max-old-space-size=256' };
const PAUSE_MS = 20;

let nextEvent = 1;

/** Writes one event after another until `until` settles. A refusal ends the benchmark. */
async function writeBeside(server: TestServer, until: Promise<unknown>): Promise<string[]> {
  let isOver = false;
  const over = until.finally(() => {
    isOver = true;
  });
  const waits: number[] = [];
  const resident: number[] = [];
  while (!isOver) {
    const start = performance.now();
    const path = '/v1/metering/operations/op/evidence:batchReport';
    await call(server, 'POST', path, batchOf(nextEvent++, ['x'.repeat(100_000)]));
    waits.push(performance.now() - start);
    const metrics = await call(server, 'GET', '/metrics');
    resident.push(Number(/^process_resident_memory_bytes (\d+)/m.exec(metrics)?.[1]));
    await sleep(PAUSE_MS);
  }
  await over;
  return [waits.length, Math.max(...waits), Math.max(...resident) / 2 ** 20].map((n) => figure(n));
}

/** One tenant misbehaves, in one way after another, while a second goes on writing. */
export async function checkOverload(): Promise<void> {
  for await (const engine of engines()) {
    const rows: string[][] = [];
    await engine.withServer(
      async (server) => {
        const neighbour = { ...server, key: await server.createKey({ tenant: 'neighbour' }) };
        await storeLargeSession(server);
        for (const [name, misbehave] of Object.entries(MISBEHAVIOURS)) {
          rows.push([name, ...(await writeBeside(neighbour, misbehave(server)))]);
        }
      },
      FLAGS,
      SMALL_HEAP,
    );
    const head = [
      'The first tenant sends',
      "The second's writes, all stored",
      'Slowest, ms',
      'Resident MiB',
    ];
    printTable(`${engine.name}: a server with a 256 MB heap`, head, rows);
  }
}
