import { once } from 'node:events';
import { memorySpool, Recorder } from '@rainlib/nexus-sdk';
import { NylorunClient } from '@rainlib/nexus-sdk/nylorun';
import { expect, onTestFinished, test, vi } from 'vitest';
import { collect, json, startProvider } from '../../support/capture.js';
import { Workbench } from '../../support/cli.js';
import { spawnNexus, startServer } from '../../support/server.js';

const bench = new Workbench(startServer);

async function say(sessionId, ...texts) {
  const recorder = new Recorder({
    client: bench.client,
    spool: memorySpool(),
    contentCapture: 'FULL',
  });
  const session = recorder.session(sessionId);
  for (const content of texts) await session.message({ role: 'user', content });
  await recorder.close();
}

const envelope = (seq, content, time = `2026-03-01T10:00:0${seq}.000Z`) => ({
  schema: 'nylorun.event/2',
  eventId: `ev-${seq}`,
  seq,
  cursor: `e${seq}`,
  time,
  type: 'command.message',
  payload: { content },
  novel: true,
});

test('each envelope becomes one event, an oversized one without its body, and a rerun adds nothing', async () => {
  const items = [
    envelope(0, 'Hi'),
    envelope(3, 'x'.repeat(2 ** 20)),
    envelope(4, 'Bye', '2026-03-01T09:00:00.000Z'),
  ];
  const page = json({ items, cursor: 'h1.4', tail: true });
  const args = [
    'nylorun',
    'import',
    'ses_1',
    '--nylorun-url',
    await startProvider(page, page),
    '--nylorun-key',
    'nyl_1',
  ];
  const first = await bench.runJson(...args);
  expect(first).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('seq 3: imported without its body'),
  });
  expect(first.json).toEqual({
    sessions: ['ses_1'],
    accepted: 3,
    duplicate: 0,
    rejected: 0,
    without_body: 1,
  });
  expect(await bench.stored('ses_1')).toEqual([
    { type: 'command.message', sequence: 1, at: items[0].time, text: JSON.stringify(items[0]) },
    { type: 'command.message', sequence: 4, at: items[1].time, text: undefined },
    { type: 'command.message', sequence: 5, at: items[1].time, text: JSON.stringify(items[2]) },
  ]);
  expect((await bench.runJson(...args)).json).toMatchObject({ accepted: 0, duplicate: 3 });
  expect((await bench.run('show', 'ses_1')).stdout).toContain('user\n    Bye');
});

test('a failure of the runtime is named as such, and what came before it is kept', async () => {
  const url = await startProvider(
    json({ items: [envelope(0, 'Hi')], cursor: 'h1.0', tail: false }),
    json({ code: 'scope_required', message: 'No' }, 403),
  );
  expect(
    await bench.runJson(
      'nylorun',
      'import',
      'ses_2',
      '--nylorun-url',
      url,
      '--nylorun-key',
      'nyl_1',
    ),
  ).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Nylorun: scope_required'),
    json: { accepted: 1 },
  });
});

test('--follow copies new events until it is interrupted', async () => {
  await say('live', 'one');
  const { url, key } = bench.server;
  const env = {
    NEXUS_URL: url,
    NEXUS_API_KEY: key,
    NEXUS_NYLORUN_URL: url,
    NEXUS_NYLORUN_KEY: key,
  };
  const child = spawnNexus(
    ['nylorun', 'import', 'live', '--session', 'copy', '--follow', '--json'],
    { env },
  );
  onTestFinished(() => child.kill('SIGKILL'));
  const copied = (count) =>
    vi.waitUntil(async () => (await bench.stored('copy')).length === count, 30_000);
  await copied(1);
  await say('live', 'two', 'three');
  await copied(3);
  child.kill('SIGINT');
  const [output, [status]] = await Promise.all([child.stdout.toArray(), once(child, 'exit')]);
  expect([status, JSON.parse(output.join(''))]).toMatchObject([0, { accepted: 3, duplicate: 0 }]);
});

test('the reader pages through our server, and follows it across a crash', async () => {
  const texts = ['a', 'b', 'c', 'd', 'e'].map((letter) => letter.repeat(900_000));
  // One at a time, since the history is in order of arrival and large batches travel side by side.
  for (const text of texts) await say('team/a b', text);
  const session = new NylorunClient({
    baseUrl: bench.server.url,
    apiKey: bench.server.key,
  }).session('team/a b');
  const { items, cursor } = await session.history();
  expect(items.map(({ payload }) => payload.content[0])).toEqual(['a', 'b', 'c', 'd', 'e']);
  expect(await collect(session.items({ limit: 2 }))).toEqual(items);

  const events = session.follow({ cursor });
  await say('team/a b', 'before');
  expect((await events.next()).value.payload.content).toBe('before');
  await bench.server.restart();
  await say('team/a b', 'after');
  expect((await events.next()).value.payload.content).toBe('after');
  await events.return();
});
