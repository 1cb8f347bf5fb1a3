import { readdirSync } from 'node:fs';
import { dirname } from 'node:path';
import Sqlite from 'better-sqlite3';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { fakeTime, Gate, startRecorder } from '../../test/gate.js';
import { item, tempPath } from '../../test/support.js';
import { openSpool, purgeSpool } from './index.js';

describe('two recorders on one file', () => {
  it('leave a batch alone for as long as its request lasts', async () => {
    const pass = fakeTime();
    const path = tempPath();
    const slow = Object.assign(new Gate(), { state: 'stalled' });
    await startRecorder({ client: slow, spool: openSpool(path) }).say();
    await pass(100);
    const rival = new Gate();
    startRecorder({ client: rival, spool: openSpool(path) });
    await pass(20_000);
    expect([slow.batches.length, rival.batches.length]).toEqual([1, 0]);
  });

  it('each hear of their own events, whoever sends them', async () => {
    const path = tempPath();
    const client = new Gate();
    const first = startRecorder({ client });
    await Promise.all([1, 2].map((n) => first.recorder.enqueue('op', item(n))));
    await first.recorder.flush();

    // It never claims, so the other sends all that it records.
    const idle = { ...openSpool(path), claim: () => undefined };
    const owner = startRecorder({ client, spool: idle });
    const other = startRecorder({ client, spool: openSpool(path) });
    const items = [item(1), item(2, { payload: 'changed' }), item(3)];
    await Promise.all(items.map((each) => owner.recorder.enqueue('op', each)));
    expect(other.recorder.stats().pending).toBe(0);
    expect(await owner.recorder.flush()).toEqual({
      accepted: 1,
      duplicate: 1,
      rejected: 1,
      pending: 0,
    });
    expect(await other.recorder.flush()).toEqual({
      accepted: 0,
      duplicate: 0,
      rejected: 0,
      pending: 0,
    });
    expect([owner.codes, other.codes]).toEqual([['IDEMPOTENCY_CONFLICT'], []]);
  });

  it('hear of their events that were purged as rejected, and not as accepted', async () => {
    const path = tempPath();
    const idle = { ...openSpool(path), claim: () => undefined };
    const { recorder, say, codes } = startRecorder({ spool: idle });
    await Promise.all([say(), say()]);
    expect(purgeSpool(path, { all: true })).toBe(2);
    expect(await recorder.close()).toMatchObject({ accepted: 0, rejected: 2, pending: 0 });
    expect(codes).toEqual(['SPOOL_ROW_PURGED', 'SPOOL_ROW_PURGED']);
  });

  it("adopt none of each other's events while they run, and say so when they do", async () => {
    const path = tempPath();
    const down = Object.assign(new Gate(), { state: 'down', destination: () => 'tenant b' });
    const b = startRecorder({ client: down, spool: openSpool(path) });
    await b.say();
    const early = startRecorder({ spool: openSpool(path), adopt: true });
    expect(await early.recorder.close()).toMatchObject({ accepted: 0 });
    expect(await b.recorder.close({ timeoutMs: 0 })).toMatchObject({ pending: 1 });
    const late = startRecorder({ spool: openSpool(path), adopt: true });
    expect(await late.recorder.close()).toMatchObject({ accepted: 1 });
    expect([early.codes, late.codes]).toEqual([['SPOOL_FOREIGN_ROWS'], ['SPOOL_ADOPTED']]);
    expect(readdirSync(dirname(path))).toEqual(['spool.db']);
  });
});

describe('while another process holds the lock', () => {
  function lockedFile() {
    const path = tempPath();
    openSpool(path).close();
    const holder = new Sqlite(path).exec('BEGIN IMMEDIATE');
    onTestFinished(() => void holder.close());
    return { path, holder };
  }

  // If a step blocked, the holder in this same thread could never let go.
  it('the event loop runs, and recording goes on when the lock is freed', async () => {
    const { path, holder } = lockedFile();
    const { recorder, say } = startRecorder({ spool: openSpool(path) });
    setTimeout(() => holder.exec('COMMIT'), 30);
    await say();
    holder.exec('BEGIN IMMEDIATE');
    setTimeout(() => holder.exec('COMMIT'), 30);
    await say();
    expect(await recorder.close()).toMatchObject({ accepted: 2, pending: 0 });
  });

  it('a record is refused after ten seconds', async () => {
    const pass = fakeTime();
    const { say } = startRecorder({ spool: openSpool(lockedFile().path) });
    const outcome = say().catch((error) => error.code);
    await pass(10_100);
    expect(await outcome).toBe('SPOOL_UNAVAILABLE');
  });

  it.each(['flush', 'close'] as const)('%s keeps its deadline', async (method) => {
    const pass = fakeTime();
    const { recorder, say } = startRecorder({ spool: openSpool(lockedFile().path) });
    say().catch(() => {});
    const ended = vi.fn();
    recorder[method]({ timeoutMs: 1000 }).then(ended);
    await pass(2000);
    expect(ended).toHaveBeenCalledWith({ accepted: 0, duplicate: 0, rejected: 0, pending: 1 });
  });
});
