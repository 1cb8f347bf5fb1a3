import { createHash } from 'node:crypto';
import { expect, test, vi } from 'vitest';
import { displayJson } from '../exact-json.js';
import { CallReader } from './call-reader.js';
import { rebuildCalls } from './rebuild-calls.js';

const digestOf = (text: string) => createHash('sha256').update(text).digest('hex').slice(0, 32);
const gone = (reason: string, items?: number) => ({ 'nexus.missing': { reason, items } });

function row(spanId: string, body: unknown, more: { customerAccountId?: string } = {}) {
  const text = typeof body === 'string' ? body : JSON.stringify(body);
  return { operationId: 'op', spanId, customerAccountId: '', text, ...more };
}
type Row = ReturnType<typeof row>;

const source = ({ spanId: span, text }: Row) => ({ operation: 'op', span, digest: digestOf(text) });
const run = (from: number, count: number, at: number) => ({
  field: 'list',
  source: 0,
  from,
  count,
  at,
});

const first = row('1', { api: 'x', body: { system: 'S', list: ['a', 'b'] } });
const second = row('2', {
  api: 'x',
  body: { system: null, list: ['c'] },
  sources: [source(first)],
  refs: [{ field: 'system', source: 0 }, run(0, 2, 0)],
});
const third = row('3', {
  api: 'x',
  body: { list: ['x', 'y'] },
  sources: [source(second)],
  refs: [run(0, 1, 1), run(1, 2, 2)],
});

test('a chain is rebuilt from the bodies that it rests on, and no others', async () => {
  const unread = row('4', {});
  const reading = vi.spyOn(unread, 'text', 'get');
  const reader = new CallReader([first, second, third, unread]);
  expect(await reader.read(third)).toEqual({
    api: 'x',
    value: { list: ['x', 'a', 'b', 'c', 'y'] },
    missing: [],
  });
  expect((await reader.read(second)).value).toEqual({ system: 'S', list: ['a', 'b', 'c'] });
  expect(reading).not.toHaveBeenCalled();
});

test.each([
  ['expired', { ...first, text: undefined, contentUnavailable: 'expired' }],
  ['not_found', undefined],
  ['not_found', { ...first, customerAccountId: 'another' }],
  ['mismatch', row('1', { body: { system: 'other', list: ['other', 'other'] } })],
  ['malformed', row('1', '[]')],
])('a source that is %s reads as missing, and the rest still reads', async (reason, kept) => {
  const reader = new CallReader([...(kept ? [kept] : []), second, third]);
  expect((await reader.read(second)).value).toEqual({
    system: gone(reason),
    list: [gone(reason, 2), 'c'],
  });
  expect(await reader.read(third)).toMatchObject({
    value: { list: ['x', gone(reason, 2), 'c', 'y'] },
    missing: [{ field: 'list', reason, items: 2 }],
  });
});

test('pieces join into the exact text, and one that is gone or changed is not guessed', async () => {
  const body = '{"seed":9007199254740993,"t":1.0,"bias":{"10":1,"2":1},"cut":"\\ud83d"}';
  const text = `{"api":"x","body":${body}}`;
  const head = row('h', { pieces: ['a', 'b'], digest: digestOf(text) });
  const [a, b] = [row('a', { text: text.slice(0, 30) }), row('b', { text: text.slice(30) })];
  const read = async (...rows: Row[]) => (await new CallReader([head, ...rows]).read(head)).value;
  expect(displayJson(await read(a, b))).toBe(body);
  expect(await read(a)).toEqual(gone('not_found'));
  expect(await read(a, row('b', { text: '"}}' }))).toEqual(gone('mismatch'));
});

test.each([
  ['a run past the end of its source', run(1, 5, 0), [gone('malformed', 5)]],
  ['a run of a billion items', run(0, 1e9, 0), gone('malformed')],
  ['a run that leaves a hole', run(0, 1, 3), gone('malformed')],
  ['a source that is not listed', { ...run(0, 1, 0), source: 7 }, [gone('malformed', 1)]],
])('%s is malformed', async (_, ref, list) => {
  const forged = row('f', { body: { list: [] }, sources: [source(first)], refs: [ref] });
  expect((await new CallReader([first, forged]).read(forged)).value).toEqual({ list });
});

test('a body that refers to itself ends', async () => {
  const circle = row('c', {
    body: { list: [] },
    sources: [{ operation: 'op', span: 'c' }],
    refs: [run(0, 1, 0)],
  });
  const { value } = await new CallReader([circle]).read(circle);
  expect(value).toEqual({ list: [gone('mismatch', 1)] });
});

test('a chain of thousands is rebuilt without exhausting the stack', async () => {
  const rows = [first];
  for (let at = 0; at < 5000; at++) {
    const refs = [{ field: 'system', source: 0 }];
    rows.push(
      row(`r${at}`, { body: { system: null }, sources: [source(rows.at(-1) as Row)], refs }),
    );
  }
  expect((await new CallReader(rows).read(rows.at(-1) as Row)).value).toEqual({
    system: 'S',
  });
});

test('each call has its facts, its request, and its reply or error', async () => {
  const event = (stored: Row, type: string, ai: object) => ({
    ...stored,
    replay: { type },
    attributesJson: JSON.stringify({ 'nexus.ai': ai }),
  });
  const rows = [
    event(first, 'model.requested', { call: 'a' }),
    event(second, 'model.requested', { call: 'b', agent: 'clerk' }),
    event(row('f', { error: { status: 503 } }), 'model.failed', { call: 'a', duration_ms: 5 }),
    event(row('g', { error: 'of no call' }), 'model.failed', {}),
    event(row('r', { body: { id: 'r' } }), 'model.completed', { call: 'b', finish: 'stop' }),
  ];
  const calls = [];
  for await (const call of rebuildCalls(rows)) calls.push(call);
  expect(calls).toMatchObject([
    { call: 'a', agent: null, duration_ms: 5, reply: null, error: { status: 503 } },
    { call: 'b', agent: 'clerk', finish: 'stop', request: { system: 'S' }, reply: { id: 'r' } },
  ]);
});
