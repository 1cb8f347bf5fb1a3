import { existsSync, readFileSync } from 'node:fs';
import { NexusClient, Recorder } from '@rainlib/nexus-sdk';
import { openSpool } from '@rainlib/nexus-sdk/spool';
import { expect, test } from 'vitest';
import { Workbench } from '../../support/cli.js';
import { startServer } from '../../support/server.js';

const bench = new Workbench(startServer);
const occurredAt = '2026-03-01T10:00:00Z';

/** Leaves events in a spool, as an application does when the network is down. */
async function fill(file, sessionId, texts, apiKey = bench.server.key) {
  const fetch = () => Promise.reject(new Error('offline'));
  const client = new NexusClient({ baseUrl: bench.server.url, apiKey, fetch });
  const recorder = new Recorder({
    client,
    spool: openSpool(bench.path(file)),
    contentCapture: 'FULL',
    onError() {},
  });
  const session = recorder.session(sessionId, { operationId: sessionId });
  for (const [at, content] of texts.entries()) {
    await session.message({ role: 'user', content, eventId: `e${at}`, occurredAt });
  }
  await recorder.close({ timeoutMs: 0 });
}

const spool = (...args) => bench.runJson('spool', ...args);

test('drain delivers what is pending, and a rejected event can be listed, requeued and purged', async () => {
  await fill('a.db', 'a', ['one', 'two']);
  expect((await spool('status', 'a.db')).json).toMatchObject({ pending: 2, rejected: 0 });
  expect(await spool('drain', 'a.db')).toMatchObject({
    status: 0,
    json: { accepted: 2, pending: 0 },
  });
  expect(await bench.stored('a')).toHaveLength(2);

  await fill('a.db', 'a', ['one', 'secret']);
  const conflict = await spool('drain', 'a.db');
  expect(conflict).toMatchObject({ status: 1, json: { duplicate: 1, rejected: 1 } });
  const { stdout } = await bench.run('spool', 'rejected', 'a.db');
  expect(stdout).toMatch(/\na +[0-9a-f]{16} +IDEMPOTENCY_CONFLICT/);
  expect(stdout + conflict.stderr).not.toContain('secret');
  expect((await spool('requeue', 'a.db')).json).toEqual({ requeued: 1 });
  expect((await spool('purge', 'a.db')).json).toEqual({ purged: 0 });
  expect((await spool('purge', 'a.db', '--all')).json).toEqual({ purged: 1 });
});

test('events meant for another key stay until they are adopted', async () => {
  await fill('b.db', 'b', ['one'], 'nxs_old');
  const refused = await spool('drain', 'b.db', '--api-key', 'nxs_old');
  expect(refused).toMatchObject({
    status: 1,
    json: { pending: 1 },
    stderr: expect.stringContaining('UNAUTHENTICATED'),
  });
  expect(await spool('drain', 'b.db')).toMatchObject({
    status: 1,
    json: { accepted: 0, foreign: 1 },
    stderr: expect.stringContaining('--adopt'),
  });
  expect(await spool('drain', 'b.db', '--adopt')).toMatchObject({
    status: 0,
    json: { accepted: 1 },
  });
});

test('drain adopts the one former key that is named', async () => {
  await fill('keys.db', 'mine', ['mine'], 'nxs_old');
  await fill('keys.db', 'theirs', ["another tenant's"], 'nxs_other');
  const drained = await spool('drain', 'keys.db', '--adopt-from-key', 'nxs_old');
  expect(drained.json).toMatchObject({ accepted: 1, foreign: 1 });
  expect(await bench.stored('theirs')).toEqual([]);
});

test("drain waits for a running application's events too", async () => {
  const client = new NexusClient({ baseUrl: bench.server.url, apiKey: bench.server.key });
  const stuck = { ...openSpool(bench.path('e.db')), claim: () => undefined };
  const recorder = new Recorder({ client, spool: stuck });
  await recorder.session('e').message({ role: 'user', content: 'one' });
  expect((await spool('drain', 'e.db')).json).toMatchObject({ accepted: 1, pending: 0 });
  expect(await recorder.close()).toMatchObject({ accepted: 1, pending: 0 });
});

test('a wrong path makes no file, and a file that is no spool is left alone', async () => {
  expect(await spool('drain', 'typo.db')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('typo.db: no such file'),
  });
  expect(existsSync(bench.path('typo.db'))).toBe(false);
  const notes = 'These are my notes, not a spool.\n'.repeat(9);
  expect(await spool('purge', bench.write('notes', notes), '--all')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('SPOOL_DAMAGED'),
  });
  expect(readFileSync(bench.path('notes'), 'utf8')).toBe(notes);
});

test('with the server down, drain gives up in time and keeps the events', async () => {
  await fill('c.db', 'c', ['one']);
  await bench.server.kill();
  expect(await spool('drain', 'c.db', '--timeout', '1')).toMatchObject({
    status: 1,
    json: { pending: 1 },
    stderr: expect.stringContaining('NETWORK_ERROR'),
  });
  await bench.server.restart();
  expect((await spool('drain', 'c.db')).json).toMatchObject({ accepted: 1 });
});
