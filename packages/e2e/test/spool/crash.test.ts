import { setTimeout as sleep } from 'node:timers/promises';
import { spoolStatus } from '@rainlib/nexus-sdk/spool';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import type { Step } from '../../../../conformance/faults/index.js';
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

// Side by side, each with a server of its own to kill.
describe.concurrent.each(LANGUAGES)('%s', (language) => {
  const producers = new Producers([language]);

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
      let restarting = Promise.resolve();

      async function killInTurn() {
        for (const [index, { stage, ms }] of moments) {
          const producer = producers.start(language, { ...job, count: 1e6, pauseMs: 1 });
          if (stage > 0) await vi.waitUntil(() => producer.recorded.length, WAIT);
          // On a slow machine, every kill could otherwise come before the first fault.
          if (index === KILLS - 1) await vi.waitUntil(() => proxy.seen().faults, WAIT);
          await sleep(ms);
          if (index % KILLS_PER_SERVER_KILL === 2) restarting = restarting.then(server.restart);
          producer.child.kill('SIGKILL');
          await producer.done;
          killed.push(producer);
          if (index % KILLS_PER_SERVER_KILL === 2) await restarting;
        }
      }
      await Promise.all([killInTurn(), killInTurn()]);

      const { faults: spoiled } = proxy.seen();
      proxy.replace(clear);
      const drained = await producers.start(language, { ...job, closeMs: 50_000 + KILLS * 1000 })
        .done;
      expect(drained).toMatchObject({ rejected: 0, pending: 0 });
      expect(spoolStatus(job.spool)).toMatchObject({ pending: 0, rejected: 0, bytes: 0 });
      for (const producer of killed) await producers.expectStored(producer);

      const events = killed.reduce((sum, { recorded }) => sum + recorded.length, 0);
      expect(Math.min(events, spoiled)).toBeGreaterThan(0);
      console.info(`${language}: ${KILLS} kills, ${spoiled} spoiled requests, ${events} events`);
    },
    120_000 + KILLS * 10_000,
  );
});
