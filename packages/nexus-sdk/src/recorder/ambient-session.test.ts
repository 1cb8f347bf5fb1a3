import { afterAll, expect, test } from 'vitest';
import { currentBlock } from '../session/blocks.js';
import { InMemoryRecorder } from '../testing/memory/index.js';
import { bindSession, currentSession, withSession } from './ambient-session.js';

const recorder = new InMemoryRecorder();
afterAll(() => recorder.close());
const [ada, bo] = [recorder.session('ada'), recorder.session('bo')];

test('a bound function has its own session wherever it is called, and its arguments and this', () => {
  const look = function (this: unknown, given: number) {
    return [currentSession(), this, given];
  };
  const [bound, unbound] = [withSession(ada, () => bindSession(look)), bindSession(look)];
  expect(withSession(bo, () => bound.call('self', 7))).toEqual([ada, 'self', 7]);
  expect(withSession(bo, () => unbound(7))[0]).toBeUndefined();
});

test.each([
  ['a value', async () => 7, true],
  ['a rejection', () => Promise.reject(new Error('no')), true],
  ['a Response', async () => new Response(''), false],
  ['a stream', async () => new ReadableStream(), false],
  ['no promise', () => ({}), false],
])('a block that gives %s has ended only if nothing of it can go on', async (_, fn, isOver) => {
  let block = currentBlock();
  await Promise.allSettled([
    withSession(ada, () => {
      block = currentBlock();
      return fn();
    }),
  ]);
  expect(block?.isOver).toBe(isOver);
});

test("a client's own kind of promise comes back as it is, and is not asked how it ends", () => {
  class LazyPromise extends Promise<void> {}
  const lazy = Object.defineProperty(LazyPromise.resolve(), 'then', { value: expect.unreachable });
  const withMembers = Object.assign(Promise.resolve(), { cancel() {} });
  for (const promise of [lazy, withMembers]) expect(withSession(ada, () => promise)).toBe(promise);
});
