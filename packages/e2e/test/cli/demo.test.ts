import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { NexusClient } from '@rainlib/nexus-sdk';
import { expect, onTestFinished, test } from 'vitest';

const root = fileURLToPath(new URL('../../../..', import.meta.url));

test('the demo prints a link to its sessions, and stops its server when interrupted', async () => {
  const demo = spawn(process.execPath, ['--import', 'tsx', 'packages/nexus-server/demo/main.ts'], {
    cwd: root,
    env: { ...process.env, NEXUS_DATABASE_URL: 'not for the demo' },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => demo.kill());
  let link = '';
  for await (const line of createInterface(demo.stdout)) {
    link = /^Console: (.*)/.exec(line)?.[1] ?? '';
    if (link) break;
  }
  const { origin, hash } = new URL(link);
  const query = new URLSearchParams(hash.split('?')[1]);
  const client = new NexusClient({ baseUrl: origin, apiKey: query.get('key'), maxAttempts: 1 });
  expect((await client.listSessions()).data).toHaveLength(3);
  const { data } = await client.listSessionEvents(query.get('session'));
  expect(data.map(({ replay }) => replay.type)).toContain('tool.failed');
  await expect(client.putOperation('op')).rejects.toMatchObject({ code: 'PERMISSION_DENIED' });
  expect(await (await fetch(origin)).text()).toContain('<script');

  demo.kill('SIGINT');
  expect(await once(demo, 'exit')).toEqual([0, null]);
  await expect(client.listSessions()).rejects.toMatchObject({ code: 'NETWORK_ERROR' });
});
