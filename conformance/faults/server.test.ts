import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { gzipSync } from 'node:zlib';
import { afterAll, expect, test, vi } from 'vitest';
import { type Script, type Step, startFaultServer } from './index.js';

const server = await startFaultServer();
afterAll(() => server.close());

const BATCH = JSON.stringify({ items: [{ event_key: 'a' }, { event_key: 'b' }] });
const post = (url: string, init?: RequestInit) =>
  fetch(url, { method: 'POST', body: BATCH, ...init });
const playOnce = (step: Step) => post(server.install({ steps: [step] }).url);

async function statuses(script: Script, count: number): Promise<number[]> {
  const { url } = server.install(script);
  const result = [];
  while (result.length < count) result.push((await post(url)).status);
  return result;
}

test('steps play in order, and the last repeats', async () => {
  const steps = [{ status: 503, times: 2 }, { status: 429 }, { status: 204 }];
  expect(await statuses({ steps }, 5)).toEqual([503, 503, 429, 204, 204]);
});

test('a seed fixes the series of random faults', async () => {
  const series = (seed: number) =>
    statuses({ steps: [{}], random: { seed, rate: 0.5, steps: [{ status: 503 }] } }, 20);
  const first = await series(1);
  expect(new Set(first)).toEqual(new Set([200, 503]));
  expect(await series(1)).toEqual(first);
  expect(await series(2)).not.toEqual(first);
});

test('a gzipped request is recorded decoded and acknowledged', async () => {
  const script = server.install({ steps: [{ ack: ['duplicate'] }] });
  const reply = await post(`${script.url}/a%2Fb/c?q=x%26y`, {
    body: gzipSync(BATCH),
    headers: { 'content-encoding': 'gzip' },
  });
  expect(await reply.json()).toMatchObject({ accepted_count: 1, duplicate_count: 1 });
  expect(script.seen().requests).toMatchObject([
    { segments: ['a/b', 'c'], query: { q: 'x&y' }, body: BATCH },
  ]);
});

test('a trickled body arrives whole, and a cut one fails', async () => {
  expect(await (await playOnce({ body: 'é!', trickle_ms: 1 })).text()).toBe('é!');
  await expect((await playOnce({ ack: true, end: 'cut' })).text()).rejects.toThrow();
});

test.each(['stall', 'endless'] as const)('%s stays open until the client leaves', async (end) => {
  const script = server.install({ steps: [{ ack: true, end }] });
  const reply = await post(script.url);
  expect(script.seen().open).toBe(1);
  await reply.body?.cancel();
  await vi.waitUntil(() => script.seen().open === 0, 30_000);
});

test('a forwarded request arrives even when its reply is dropped or damaged', async () => {
  const upstream = server.install({ steps: [{ ack: true }] });
  const proxy = server.install({
    upstream: upstream.url,
    steps: [
      { forward: true, drop: 'reset' },
      { forward: true, damage: 'missing_key' },
    ],
  });
  await expect(post(`${proxy.url}/x`)).rejects.toThrow();
  const damaged = await (await post(`${proxy.url}/x`)).json();
  expect(damaged.acknowledgements).toEqual([{ event_key: 'b', accepted: true }]);
  expect(upstream.seen()).toMatchObject({ attempts: 2, distinct_bodies: 1 });

  upstream.replace({ steps: [{ drop: 'reset' }] });
  await expect(post(`${proxy.url}/x`)).rejects.toThrow();
});

test('as a process, it takes scripts over HTTP and ends with its input', async () => {
  const child = spawn(process.execPath, ['--import', 'tsx', 'main.ts'], {
    cwd: import.meta.dirname,
  });
  try {
    const [url] = await once(createInterface(child.stdout), 'line');
    const typo = await post(`${url}/scripts`, { body: '{"steps":[{"staus":503}]}' });
    expect((await typo.json()).message).toContain('staus');

    const script = await (await post(`${url}/scripts`, { body: '{"steps":[{}]}' })).json();
    expect((await post(script.url)).status).toBe(200);
    await fetch(script.seen_url, { method: 'PUT', body: '{"steps":[{"status":503}]}' });
    expect((await post(script.url)).status).toBe(503);
    expect(await (await fetch(script.seen_url)).json()).toMatchObject({ attempts: 2 });
  } finally {
    child.stdin.end();
  }
  expect(await once(child, 'exit')).toEqual([0, null]);
});
