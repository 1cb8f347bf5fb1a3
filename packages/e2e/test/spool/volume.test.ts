import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { memorySpool, NexusClient, Recorder } from '@rainlib/nexus-sdk';
import { openSpool, spoolStatus } from '@rainlib/nexus-sdk/spool';
import { expect, test } from 'vitest';
import { PRODUCERS, Producers } from '../../support/producers.js';

const producers = new Producers(['TypeScript']);

test.each([
  ['memory', () => memorySpool()],
  ['disk', () => openSpool(producers.newSpool())],
])(
  'a burst of 20,000 events into %s loses none',
  async (sessionId, newSpool) => {
    const client = new NexusClient({ baseUrl: producers.server.url, apiKey: producers.server.key });
    const recorder = new Recorder({ client, spool: newSpool(), contentCapture: 'FULL' });
    const session = recorder.session(sessionId);
    for (let n = 0; n < 20_000; n++) session.message({ role: 'user', content: 'x'.repeat(1000) });
    expect(await recorder.close({ timeoutMs: 110_000 })).toMatchObject({
      accepted: 20_000,
      pending: 0,
    });
    expect((await client.listSessions({ q: sessionId })).data).toMatchObject([
      { eventCount: 20_000 },
    ]);
  },
  120_000,
);

test('with the server down, memory stays flat and the process can still end', async () => {
  const { url } = producers.faults.install({ steps: [{ status: 503 }] });
  const spool = producers.newSpool();
  const { stdout } = await promisify(execFile)(
    process.execPath,
    ['--expose-gc', join(PRODUCERS, 'backlog.mjs'), spool],
    { env: { NEXUS_BASE_URL: url, NEXUS_API_KEY: 'key' } },
  );
  const liveBytes = stdout.trim().split('\n').map(Number);
  expect(spoolStatus(spool).pending).toBe(50_000);
  // The events between the first and the last sample are some 72 MB.
  expect(Math.max(...liveBytes) - liveBytes[0]).toBeLessThan(2_000_000);
}, 180_000);
