import { setTimeout as sleep } from 'node:timers/promises';
import { spoolStatus } from '@rainlib/nexus-sdk/spool';
import { expect, test, vi } from 'vitest';
import { LANGUAGES, Producers } from '../../support/producers.js';

const PAST_THE_LEASE_MS = 5500;
const producers = new Producers();

const pairs = LANGUAGES.flatMap((a) => LANGUAGES.filter((b) => b !== a).map((b) => [a, b]));

test.each(pairs)('a spool filled by %s is drained by %s', async (filler, drainer) => {
  const proxy = producers.faults.install({ steps: [{ status: 503 }] });
  const job = { spool: producers.newSpool(), baseUrl: proxy.url };
  const producer = producers.start(filler, { ...job, count: 120, closeMs: 200 });
  expect(await producer.done).toMatchObject({ accepted: 0, pending: 120 });
  proxy.replace({ upstream: producers.server.url, steps: [{ forward: true }] });
  expect(await producers.start(drainer, job).done).toMatchObject({ accepted: 120, pending: 0 });
  await producers.expectStored(producer);
});

test('four processes that start together on one new file lose nothing', async () => {
  const job = {
    spool: producers.newSpool(),
    baseUrl: producers.server.url,
    count: 300,
    pauseMs: 3,
  };
  const started = [...LANGUAGES, 'Go' as const].map((language) => producers.start(language, job));
  await Promise.all(started.map(({ done }) => done));
  for (const producer of started) {
    expect(producer.recorded).toHaveLength(300);
    await producers.expectStored(producer);
  }
});

test.concurrent.for(LANGUAGES)(
  'a %s sender paused past its lease changes no row',
  async (language, { expect }) => {
    const late = { ack: ['rejected' as const], delay_ms: 1500 };
    const proxy = producers.faults.install({ steps: [late, { drop: 'stall' }] });
    const spool = producers.newSpool();
    const { child } = producers.start(language, { spool, baseUrl: proxy.url, count: 1 });
    await vi.waitUntil(() => proxy.seen().attempts === 1, { timeout: 30_000, interval: 5 });
    child.kill('SIGSTOP');
    await sleep(PAST_THE_LEASE_MS);
    child.kill('SIGCONT');
    await vi.waitUntil(() => proxy.seen().attempts === 2, { timeout: 30_000 });
    await sleep(300);
    expect(spoolStatus(spool)).toMatchObject({ pending: 1, rejected: 0 });
  },
);
