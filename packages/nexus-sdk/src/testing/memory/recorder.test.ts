import { readFileSync } from 'node:fs';
import { expect, it, onTestFinished, vi } from 'vitest';
import { InMemoryRecorder } from './index.js';

/** The packages that an entry imports, through any of its files. */
function packagesOf(entry: string): string[] {
  const files = new Set([new URL(entry, import.meta.url).href]);
  const packages = [];
  for (const file of files) {
    const source = readFileSync(new URL(file), 'utf8');
    for (const [, name] of source.matchAll(/(?:from|import) '([^']+)';$/gm)) {
      if (name.startsWith('.')) files.add(new URL(name.replace(/\.js$/, '.ts'), file).href);
      else packages.push(name);
    }
  }
  return packages;
}

it('loads without MSW, as the tape player does, and the mock server does not', () => {
  const entries = ['./index.ts', '../tape/index.ts', '../index.ts'];
  expect(entries.map((entry) => packagesOf(entry).includes('msw'))).toEqual([false, false, true]);
});

it('gives the events of one session or of all, awaited or not', async () => {
  const recorder = new InMemoryRecorder();
  recorder.session('a', { customerAccountId: 'x' }).message({ role: 'user', content: 'one' });
  recorder.session('b').toolCall({ callId: 'c', name: 'find', arguments: [2] });
  recorder.session('a', { customerAccountId: 'x' }).message({ role: 'user', content: 'three' });
  expect((await recorder.events()).map(({ sessionId }) => sessionId)).toEqual(['a', 'b', 'a']);
  expect(await recorder.events('b')).toMatchObject([
    { type: 'tool.called', payload: { call_id: 'c', name: 'find', arguments: [2] } },
  ]);
});

it('knows a duplicate from a conflict', async () => {
  const recorder = new InMemoryRecorder({ onError: () => {} });
  for (const content of ['same', 'same', 'other']) {
    const session = recorder.session('s', { operationId: 'op' });
    const ids = { eventId: 'e', occurredAt: '2026-01-01T00:00:00Z' };
    await session.message({ role: 'user', content, ...ids });
    await recorder.flush();
  }
  expect(await recorder.close()).toEqual({ accepted: 1, duplicate: 1, rejected: 1, pending: 0 });
  expect(await recorder.events()).toMatchObject([{ payload: { content: 'same' } }]);
});

it('works while timers are faked', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const recorder = new InMemoryRecorder();
  const session = recorder.session('s');
  for (let n = 0; n < 250; n++) await session.message({ role: 'user', content: n });
  expect(await recorder.events()).toHaveLength(250);
});
