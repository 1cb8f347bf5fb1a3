// From a provider's client, through a spool on disk, to the real server and back.

import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { type RebuiltCall, rebuildCalls } from '@rainlib/nexus-replay-view';
import { Recorder } from '@rainlib/nexus-sdk';
import { captureFetch } from '@rainlib/nexus-sdk/capture';
import { openSpool } from '@rainlib/nexus-sdk/spool';
import OpenAI from 'openai';
import { expect, test } from 'vitest';
import {
  collect,
  completion,
  json,
  outputText,
  responseOf,
  startProvider,
} from '../../support/capture.js';
import { Workbench } from '../../support/cli.js';
import { startServer } from '../../support/server.js';

const bench = new Workbench(startServer);

async function callsOf(sessionId: string): Promise<RebuiltCall[]> {
  return collect(rebuildCalls(await collect(bench.client.iterateSessionContents(sessionId))));
}

test('a 5 MB image is stored once, rebuilds whole, and is gone after erasure', async () => {
  const spool = openSpool(bench.path('image.db'));
  const recorder = new Recorder({ client: bench.client, spool, contentCapture: 'FULL' });
  const answer = { role: 'assistant', content: 'A razorbill.' } as const;
  const baseURL = await startProvider(completion(answer), completion(answer));
  const session = recorder.session('bird', { customerAccountId: 'ann' });
  const openai = new OpenAI({ baseURL, apiKey: 'k', fetch: captureFetch(session) });
  const url = `data:image/jpeg;base64,${randomBytes(5_000_000).toString('base64')}`;
  const content = [
    { type: 'text', text: 'Which bird is this?' },
    { type: 'image_url', image_url: { url } },
  ];
  const first = { model: 'm', messages: [{ role: 'user', content }] };
  const second = {
    ...first,
    messages: [...first.messages, answer, { role: 'user', content: 'Sure?' }],
  };
  await openai.chat.completions.create(first);
  await recorder.flush();
  await openai.chat.completions.create(second);
  expect(await recorder.close()).toMatchObject({ rejected: 0, pending: 0 });

  const stored = await bench.stored('bird');
  expect(stored[0].text).toContain('Which bird is this?');
  expect(stored.reduce((sum, { text }) => sum + text.length, 0)).toBeLessThan(url.length * 1.01);
  const sent = (await callsOf('bird')).map(({ request }) => JSON.stringify(request));
  expect(sent.map((text, at) => text === JSON.stringify([first, second][at]))).toEqual([
    true,
    true,
  ]);

  expect(
    (
      await bench.run(
        'erase',
        '--session',
        'bird',
        '--tenant',
        'default',
        '--environment',
        'default',
        '--customer',
        'ann',
      )
    ).status,
  ).toBe(0);
  expect((await bench.stored('bird')).filter(({ text }) => text !== undefined)).toEqual([]);
  const gone = { 'nexus.missing': { reason: expect.stringMatching(/erased/i) } };
  expect(await callsOf('bird')).toMatchObject(
    Array(2).fill({ request: gone, reply: gone, input_tokens: 9 }),
  );
});

const hide = (value: unknown) =>
  JSON.parse(JSON.stringify(value).replaceAll('private-word', '***'));

test.each([
  ['redact', { redact: hide }, false],
  ['both hooks', { redact: hide, redactCall: hide }, true],
])(
  'with %s, no key, token or redacted word reaches the spool',
  async (name, hooks, keepsRequests) => {
    const file = `secrets-${keepsRequests}.db`;
    const client = {
      destination: () => 'nowhere',
      sendBatch: () => Promise.reject(new Error('down')),
    };
    const options = { contentCapture: 'FULL', onError: () => {}, ...hooks } as const;
    const recorder = new Recorder({ client, spool: openSpool(bench.path(file)), ...options });
    const tools = [
      {
        type: 'mcp',
        server_label: 'shop',
        authorization: 'private-token',
        headers: { x: 'private-header' },
      },
    ];
    const baseURL = await startProvider(
      json({ error: { message: 'Bad private-api-key, private-token or private-word' } }, 503),
      json({ ...responseOf(outputText('Your private-word.')), tools }),
    );
    const fetch = captureFetch(recorder.session(name));
    const openai = new OpenAI({
      baseURL,
      apiKey: 'private-api-key',
      defaultQuery: { k: 'private-query' },
      fetch,
    });
    await openai.responses.create({ model: 'm', input: 'My private-word.', tools });
    expect(await recorder.close({ timeoutMs: 200 })).toMatchObject({ pending: 6 });

    const names = readdirSync(bench.path('.')).filter((each) => each.startsWith(file));
    const bytes = names.map((each) => readFileSync(bench.path(each), 'latin1')).join('');
    expect(bytes).toContain('My ***.');
    expect(bytes.includes('server_label')).toBe(keepsRequests);
    expect(bytes.match(/private-\w+/g)).toBeNull();
  },
);
