import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import Sqlite from 'better-sqlite3';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { fakeTime, Gate, startRecorder } from '../../test/gate.js';
import { item, tempPath } from '../../test/support.js';
import { SpoolFile } from './file.js';
import { listRejected, openSpool, spoolStatus } from './index.js';

afterEach(() => void vi.restoreAllMocks());

async function backlog(path: string, contents: unknown[]) {
  const client = Object.assign(new Gate(), { state: 'down' });
  const started = startRecorder({ client, spool: openSpool(path) });
  await Promise.all(contents.map(started.say));
  return { client, ...started };
}

describe('when its folder is deleted during an outage, a spool', () => {
  it('says so within a second, and its events outlast the process', async () => {
    const pass = fakeTime();
    const path = tempPath();
    const { recorder, say, codes } = await backlog(path, [1, 2]);
    rmSync(dirname(path), { recursive: true });
    await say(3);
    await pass(1000);
    expect(codes).toContain('SPOOL_REPLACED');
    await say(4);
    expect(spoolStatus(path).pending).toBe(4);
    await recorder.close({ timeoutMs: 0 });
    const next = startRecorder({ spool: openSpool(path) });
    expect(await next.recorder.close()).toMatchObject({ accepted: 4 });
  });

  it('refuses events if it cannot be made again, and still delivers those it has', async () => {
    const pass = fakeTime();
    const path = tempPath('folder/spool.db');
    const { client, recorder, say, codes } = await backlog(path, [1, 2]);
    rmSync(dirname(path), { recursive: true });
    writeFileSync(dirname(path), 'a file in the way');
    await pass(1000);
    expect(codes).toContain('SPOOL_UNAVAILABLE');
    await expect(say()).rejects.toMatchObject({ code: 'SPOOL_UNAVAILABLE' });
    client.state = 'open';
    await pass(6000);
    expect(await recorder.close()).toMatchObject({ accepted: 2, pending: 0 });
  });
});

it('sets aside a row in which a bit has flipped, and delivers its neighbours', async () => {
  const path = tempPath();
  await (await backlog(path, ['one', 'pay 100', 'three'])).recorder.close({ timeoutMs: 0 });
  const bytes = readFileSync(path);
  bytes[bytes.indexOf('pay 100') + 4] ^= 8;
  writeFileSync(path, bytes);
  const client = new Gate();
  const { recorder, codes } = startRecorder({ client, spool: openSpool(path) });
  expect(await recorder.close()).toEqual({ accepted: 2, duplicate: 0, rejected: 1, pending: 0 });
  expect(client.store.events().map(({ payload }) => payload.content)).toEqual(['one', 'three']);
  expect(codes).toEqual(['SPOOL_ROW_DAMAGED']);
  expect(listRejected(path)).toMatchObject([{ errorCode: 'SPOOL_ROW_DAMAGED' }]);
});

it('leaves no delivered body in the WAL once it is idle', async () => {
  const pass = fakeTime();
  const path = tempPath();
  const { recorder, say } = startRecorder({ spool: openSpool(path) });
  await say('a secret');
  await recorder.flush();
  expect(readFileSync(`${path}-wal`).includes('a secret')).toBe(true);
  await pass(1500);
  expect(readFileSync(`${path}-wal`)).toHaveLength(0);
});

it('delivers from a disk that takes no write, and saves its verdicts when it does', async () => {
  const path = tempPath();
  const contents = Array.from({ length: 250 }, (_, n) => n);
  await (await backlog(path, contents)).recorder.close({ timeoutMs: 0 });
  const { sql } = SpoolFile.prototype;
  const full = vi.spyOn(SpoolFile.prototype, 'sql').mockImplementation(function (text) {
    if (text === 'COMMIT') throw new Sqlite.SqliteError('disk is full', 'SQLITE_FULL');
    return sql.call(this, text);
  });
  const { recorder, say } = startRecorder({ spool: openSpool(path) });
  await expect(say()).rejects.toMatchObject({ code: 'SPOOL_FULL' });
  expect(await recorder.flush()).toEqual({ accepted: 250, duplicate: 0, rejected: 0, pending: 0 });
  expect(spoolStatus(path).pending).toBe(250);
  full.mockRestore();
  await recorder.close();
  expect(spoolStatus(path)).toMatchObject({ pending: 0, bytes: 0 });
});

it.each([
  [true, [2, 1]],
  [false, [1, 0]],
])('with fsync %s sets synchronous and fullfsync to %j', (fsync, expected) => {
  const exec = vi.spyOn(Sqlite.prototype, 'exec');
  const spool = openSpool(tempPath(), { fsync });
  const db = exec.mock.contexts[0] as Sqlite.Database;
  const read = (name: string) => db.pragma(name, { simple: true });
  expect(['synchronous', 'fullfsync'].map(read)).toEqual(expected);
  spool.close();
});

describe('a close', () => {
  it.each([
    ['a file', 'down', undefined, 2000],
    ['a file', 'stalled', undefined, 10_000],
    ['a file', 'down', 20_000, 20_000],
    ['memory', 'down', undefined, 30_000],
  ])(
    'on %s, with the server %s and timeout %s, ends after %i ms',
    async (store, state, timeoutMs, ms) => {
      const pass = fakeTime();
      const client = Object.assign(new Gate(), { state });
      const { recorder, say } = startRecorder(
        store === 'memory' ? { client } : { client, spool: openSpool(tempPath()) },
      );
      await say();
      const ended = vi.fn();
      recorder.close({ timeoutMs }).then(ended);
      await pass(ms - 100);
      expect(ended).not.toHaveBeenCalled();
      await pass(300);
      expect(ended).toHaveBeenCalledWith(expect.objectContaining({ pending: 1 }));
    },
  );

  it('goes on for as long as events are acknowledged, though others fail', async () => {
    const pass = fakeTime();
    const [up, down] = [new Gate(), Object.assign(new Gate(), { state: 'down' })];
    let queue = Promise.resolve();
    const sendBatch = async (batch) => {
      if (batch.operationId === 'op0') return down.sendBatch(batch);
      // A link that carries one batch in a second.
      queue = queue.then(() => new Promise((resolve) => setTimeout(resolve, 1000)));
      return queue.then(() => up.sendBatch(batch));
    };
    const { recorder } = startRecorder({ client: { sendBatch }, spool: openSpool(tempPath()) });
    for (let n = 0; n < 13; n++) await recorder.enqueue(`op${n}`, item());
    const closed = recorder.close();
    await pass(30_000);
    expect(await closed).toMatchObject({ accepted: 12, pending: 1 });
  });
});
