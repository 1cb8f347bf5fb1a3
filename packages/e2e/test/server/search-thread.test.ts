import { NexusClient } from '@rainlib/nexus-sdk';
import { expect, it, onTestFinished } from 'vitest';
import { canStartCluster, runSql, startCluster } from '../../support/postgres.js';
import { say, seedSession } from '../../support/seed-session.js';
import { startServer } from '../../support/server.js';

async function start(database?: string) {
  const server = await startServer({ database });
  onTestFinished(server.stop);
  const client = new NexusClient({ baseUrl: server.url, apiKey: server.key, maxAttempts: 1 });
  await seedSession(client, 's', [say('user', 'order 1187'), say('user', 'order 42')]);
  const search = async (text) => (await client.searchSessions(text)).data.map((hit) => hit.snippet);
  return { server, search };
}

it('answers searches that run together, sees an erasure at once, and stops cleanly', async () => {
  const { server, search } = await start();
  expect(await Promise.all(['1187', '42', '7 '].map(search))).toEqual([
    ['order 1187'],
    ['order 42'],
    [],
  ]);
  const names = ['--tenant', 'default', '--environment', 'default', '--session', 's'];
  expect((await server.run(['erase', ...names, '--yes'])).status).toBe(0);
  expect(await search('order')).toEqual([]);
  expect(await server.kill('SIGTERM')).toBe(0);
});

it.runIf(canStartCluster('a search that loses its connection'))(
  'answers 503 to a search that loses its connection, and goes on afterwards',
  async () => {
    const cluster = await startCluster();
    onTestFinished(cluster.stop);
    const { search } = await start(cluster.url);
    await runSql(
      cluster.url,
      `alter table bodies rename to kept;
      create view bodies as select * from kept where pg_terminate_backend(pg_backend_pid())`,
    );
    await expect(search('1187')).rejects.toMatchObject({ code: 'UNAVAILABLE' });
    await runSql(cluster.url, 'drop view bodies; alter table kept rename to bodies');
    expect(await search('1187')).toEqual(['order 1187']);
  },
);
