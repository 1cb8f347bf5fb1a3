import pg from 'pg';
import { describe, expect, inject, it, onTestFinished } from 'vitest';
import { event, range } from './support/events.js';
import { Harness } from './support/harness.js';
import { findPgBouncer, startPgBouncer } from './support/postgres.js';

async function openHarness() {
  const nexus = await new Harness('PostgreSQL').open();
  onTestFinished(() => nexus.close());
  return { nexus, url: nexus.options.databaseUrl as string };
}

describe.skipIf(!inject('postgresUrl'))('on PostgreSQL', () => {
  it('keeps only the writers of a session waiting while a stalled server holds it', async () => {
    const { nexus, url } = await openHarness();
    const api = await nexus.caller();
    await api.store([event(1)]);
    const stalled = new pg.Client(url);
    await stalled.connect();
    await stalled.query('begin; update sessions set arrivals = arrivals');

    // More than the pool has connections.
    let stored = 0;
    const waiting = range(12, 2).map((n) => api.store([event(n)], `op${n}`).then(() => stored++));
    for (const n of range(3)) {
      await (await nexus.caller()).store([event(n)]);
      await api.store([event(n, { sessionId: 'other' })], 'free');
      expect((await fetch(`${nexus.server.url}/healthz`)).status).toBe(200);
    }
    expect(stored).toBe(0);
    await stalled.end();
    await Promise.all(waiting);
    expect(await api.events()).toHaveLength(13);
  });

  it.skipIf(!findPgBouncer()).each(['session', 'transaction'] as const)(
    'works behind PgBouncer in %s mode',
    async (mode) => {
      const { nexus, url } = await openHarness();
      const pooler = await startPgBouncer(url, mode);
      onTestFinished(pooler.stop);
      const server = await nexus.start({ databaseUrl: pooler.url });
      const api = (await nexus.caller()).at(server);
      for (const round of range(3)) {
        await Promise.all(range(10).map((n) => api.store([event(round)], `op${n}`)));
      }
      expect(await api.all('/session-contents?session_id=s')).toHaveLength(30);
      await server.close();
    },
  );
});
