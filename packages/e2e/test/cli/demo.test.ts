import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { makeTape } from '@rainlib/nexus-replay-view';
import { NexusClient } from '@rainlib/nexus-sdk';
import { expect, onTestFinished, test } from 'vitest';
import { collect } from '../../support/capture.js';
import { runCommand } from '../../support/nexus-process.js';

const root = fileURLToPath(new URL('../../../..', import.meta.url));

const squeezed = (text) => text.replace(/ +/g, ' ');

/** Runs each command of the guide, and compares the output wherever the guide shows it. */
async function followGuide(env) {
  const guide = readFileSync(`${root}/docs/guides/compare-two-prompts.md`, 'utf8');
  const steps = [...guide.matchAll(/^```sh\nnexus (.*)\n```\n(?:\n```text\n([^`]*))?/gm)];
  expect(steps).toHaveLength(guide.match(/^nexus /gm).length);
  for (const [, command, shown = '\n'] of steps) {
    const { status, stdout } = await runCommand(command.replaceAll("'", '').split(' '), { env });
    expect([command, status, squeezed(stdout)]).toEqual([
      command,
      0,
      expect.stringContaining(squeezed(shown)),
    ]);
  }
}

test('the demo links to its sessions, holds what the guide shows, and stops its server when interrupted', async () => {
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
  expect((await client.listSessions({ without: 'label:prompt' })).data).toHaveLength(3);
  await followGuide({ NEXUS_URL: origin, NEXUS_API_KEY: query.get('key') });
  const { data } = await client.listSessionEvents(query.get('session'));
  expect(data.map(({ replay }) => replay.type)).toContain('tool.failed');
  const { text } = await makeTape(await collect(client.iterateSessionContents('support-refund')));
  await expect(text).toMatchFileSnapshot(`${root}examples/refund/support-refund.tape.json`);
  await expect(client.putOperation('op')).rejects.toMatchObject({ code: 'PERMISSION_DENIED' });
  expect(await (await fetch(origin)).text()).toContain('<script');

  demo.kill('SIGINT');
  expect(await once(demo, 'exit')).toEqual([0, null]);
  await expect(client.listSessions()).rejects.toMatchObject({ code: 'NETWORK_ERROR' });
}, 120_000);
