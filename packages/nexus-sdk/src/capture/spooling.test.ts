// What a caller of the tap waits for, and what becomes of events that the spool does not take.

import { afterEach, expect, test, vi } from 'vitest';
import { Intake } from '../delivery/intake.js';
import { memorySpool, NexusError } from '../index.js';
import { InMemoryRecorder } from '../testing/memory/index.js';
import { captureFetch } from './index.js';

const LOCKED = new NexusError('SPOOL_UNAVAILABLE', 'locked', { retryable: true });

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

function setUp(beforeAppend: () => unknown, spool = memorySpool()) {
  const append = spool.append.bind(spool);
  const spooled: unknown[] = [];
  spool.append = async (destination, rows) => {
    await beforeAppend();
    spooled.push(...rows);
    return append(destination, rows);
  };
  const recorder = new InMemoryRecorder({ spool, onError: () => {} });
  const reply = { choices: [{ message: { role: 'assistant', content: 'Ok' } }] };
  const fetch = async () => Response.json(reply);
  const tap = captureFetch(() => recorder.session(crypto.randomUUID()), { fetch, onError() {} });
  async function ask(more = {}): Promise<void> {
    const body = JSON.stringify({ messages: [{ role: 'user', content: 'Wind?' }], ...more });
    await (await tap('/chat/completions', { method: 'POST', body })).text();
  }
  return { recorder, spooled, ask };
}

function useFakeClock(): void {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
}

/** Moves the clock until the work is done. */
async function finish<Result>(work: Promise<Result>): Promise<Result> {
  let isDone = false;
  work.catch(() => {}).finally(() => (isDone = true));
  while (!isDone) await vi.advanceTimersByTimeAsync(100);
  return work;
}

test("a reply and a tool's result are in a slow spool before the caller has them", async () => {
  useFakeClock();
  const { recorder, spooled, ask } = setUp(() => new Promise((done) => setTimeout(done, 900)));
  await finish(ask());
  expect(spooled).toHaveLength(4);
  await finish(recorder.session('s').tool({ name: 'wind' }, async () => 'calm'));
  expect(spooled).toHaveLength(6);
});

test("a call's events outlast a lock that holds up no caller, and refuses a record call", async () => {
  useFakeClock();
  let isLocked = true;
  const { recorder, spooled, ask } = setUp(() => isLocked && Promise.reject(LOCKED));
  await finish(Promise.all([ask(), ask()]));
  const own = recorder.session('s').message({ role: 'user', content: 'Hi' });
  await expect(finish(own)).rejects.toBe(LOCKED);
  await vi.advanceTimersByTimeAsync(30_000);
  expect(spooled).toEqual([]);
  isLocked = false;
  expect(await finish(recorder.close())).toEqual({
    accepted: 8,
    duplicate: 0,
    rejected: 0,
    pending: 0,
  });
});

test('behind a spool that is stuck, memory is bounded and what is dropped is counted', async () => {
  useFakeClock();
  // Each event weighs a hundred times its size, so that 300 KB stand for 30 MB.
  const { add } = Intake.prototype;
  vi.spyOn(Intake.prototype, 'add').mockImplementation(function (row, isKept) {
    return add.call(this, { ...row, item: new Uint8Array(row.item.length * 100) }, isKept);
  });
  const { recorder, ask } = setUp(() => Promise.reject(LOCKED));
  await finish(ask({ image: 'a'.repeat(300e3) }));
  await finish(ask({ image: 'b'.repeat(300e3) }));
  expect(recorder.stats().dropped).toBeUndefined();
  await finish(ask({ image: 'c'.repeat(100e3) }));
  await finish(ask());
  expect(recorder.stats().dropped).toBe(4);
});

test('events that a full spool refused show in the result of flush and close', async () => {
  const { recorder, ask } = setUp(() => {}, memorySpool({ maxBytes: 1 }));
  await ask();
  expect(await recorder.flush()).toMatchObject({ dropped: 4 });
  expect(await recorder.close()).toMatchObject({ dropped: 4 });
});

test('events that still wait for a lock at close are dropped, and not called pending', async () => {
  useFakeClock();
  const { recorder, ask } = setUp(() => Promise.reject(LOCKED));
  await finish(ask());
  expect(await finish(recorder.close({ timeoutMs: 0 }))).toMatchObject({ pending: 0, dropped: 4 });
});
