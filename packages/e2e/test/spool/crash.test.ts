import { setTimeout as sleep } from 'node:timers/promises';
import { spoolStatus } from '@rainlib/nexus-sdk/spool';
import fc from 'fast-check';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import type { Step } from '../../../../conformance/faults/index.js';
import { json, startLastingProvider } from '../../support/capture.js';
import { LANGUAGES, type Producer, Producers } from '../../support/producers.js';

const KILLS = Number(process.env.NEXUS_CRASH_KILLS ?? 8);
const SEED = Number(process.env.NEXUS_CRASH_SEED ?? 1);
const KILLS_PER_SERVER_KILL = 4;
const WAIT = { timeout: 60_000 };
const FAULTS: Step[] = [
  { status: 503 },
  { forward: true, drop: 'reset' },
  { forward: true, drop: 'stall' },
  { forward: true, end: 'cut' },
  { forward: true, damage: 'missing_key' },
  { forward: true, damage: 'wrong_count' },
  // Claims success for a batch that the server never saw.
  { ack: true, damage: 'foreign_key' },
];

const REPLY = {
  choices: [{ finish_reason: 'stop', message: { role: 'assistant', content: 'Ok' } }],
};
const BURST = { count: 300, burstBytes: 400_000 };

let providerUrl: string;
beforeAll(async () => {
  const { url, stop } = await startLastingProvider(json(REPLY));
  providerUrl = `${url}/v1/chat/completions`;
  return stop;
});

// Side by side, each with a server of its own to kill.
describe.concurrent.each(LANGUAGES)('%s', (language) => {
  const producers = new Producers([language], ['producer', 'agent']);

  test(
    'loses and doubles nothing when producers and the server are killed',
    async () => {
      const { server, faults } = producers;
      const clear = { upstream: server.url, steps: [{ forward: true } as const] };
      const proxy = faults.install({ ...clear, random: { seed: SEED, rate: 0.4, steps: FAULTS } });
      const job = { spool: producers.newSpool(), baseUrl: proxy.url };
      // Kills of one moment in eight come while the process is still starting.
      const moment = fc.noBias(fc.record({ stage: fc.nat(7), ms: fc.nat(400) }));
      const moments = fc.sample(moment, { seed: SEED, numRuns: KILLS }).entries();
      const killed: Producer[] = [];
      const killedAgents: Producer[] = [];
      let restarting = Promise.resolve();

      /** One lane records by hand, and the other through the tap. */
      async function killInTurn(victims: Producer[], more = {}) {
        for (const [index, { stage, ms }] of moments) {
          const producer = producers.start(language, { ...job, ...more, count: 1e6, pauseMs: 1 });
          if (stage > 0) await vi.waitUntil(() => producer.recorded.length, WAIT);
          // On a slow machine, every kill could otherwise come before the first fault.
          if (index === KILLS - 1) await vi.waitUntil(() => proxy.seen().faults, WAIT);
          await sleep(ms);
          if (index % KILLS_PER_SERVER_KILL === 2) restarting = restarting.then(server.restart);
          producer.child.kill('SIGKILL');
          await producer.done;
          victims.push(producer);
          if (index % KILLS_PER_SERVER_KILL === 2) await restarting;
        }
      }
      await Promise.all([killInTurn(killed), killInTurn(killedAgents, { providerUrl })]);

      const { faults: spoiled } = proxy.seen();
      proxy.replace(clear);
      const drained = await producers.start(language, { ...job, closeMs: 50_000 + KILLS * 1000 })
        .done;
      expect(drained).toMatchObject({ rejected: 0, pending: 0 });
      expect(spoolStatus(job.spool)).toMatchObject({ pending: 0, rejected: 0, bytes: 0 });
      for (const producer of killed) await producers.expectStored(producer);
      for (const agent of killedAgents) await producers.expectCallsStored(agent, REPLY);

      const [events, calls] = [killed, killedAgents].map(
        (all) => all.flatMap(({ recorded }) => recorded).length,
      );
      expect(Math.min(events, calls, spoiled)).toBeGreaterThan(0);
      console.info(
        `${language}: ${KILLS} kills, ${spoiled} spoiled requests, ${events} events, ${calls} calls`,
      );
    },
    120_000 + KILLS * 10_000,
  );

  test('spools every event of a burst of large calls through the tap', async () => {
    const { url: baseUrl } = producers.faults.install({
      steps: [{ status: 503, headers: { 'retry-after': '60' } }],
    });
    const job = { ...BURST, spool: producers.newSpool(), baseUrl, providerUrl };
    const { dropped = 0, pending } = await producers.start(language, job).done;
    expect([dropped, pending, spoolStatus(job.spool).pending]).toEqual([
      0,
      BURST.count * 4,
      BURST.count * 4,
    ]);
  }, 180_000);
});
