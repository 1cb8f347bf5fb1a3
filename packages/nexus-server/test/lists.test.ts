import { expect, it } from 'vitest';
import { FEW_MATCHES } from '../src/store/lists/filters.js';
import { type Api, expectRefusal } from './support/api.js';
import { event, range, spanId, TRACE } from './support/events.js';
import { onEachServer } from './support/harness.js';

const column = async (api: Api, path: string, name: string, limit?: number) =>
  (await api.all(path, limit)).map((row) => row[name]);
const traceId = (n: number) => spanId(n).repeat(2);

onEachServer((nexus) => {
  /** Three operations, each with one trace and one session. */
  async function seeded() {
    const api = await nexus.caller();
    for (const [index, status] of ['RUNNING', 'FAILED', 'SUCCEEDED'].entries()) {
      const n = index + 1;
      const type = n === 2 ? 'tool.failed' : 'message.completed';
      const spans = [1, 2].map((m) => event(m, { sessionId: `s${n}`, traceId: traceId(n), type }));
      await api.store(spans, `op${n}`);
      const labels = {
        operation_key: `k${n % 2}`,
        entry_point: `e${n % 2}`,
        operation_type: `t${n}`,
      };
      await api.send('PUT', `/operations/op${n}`, { status, ...labels });
    }
    return api;
  }

  it('orders by the instant to the nanosecond, whatever the offset and the arrival', async () => {
    const api = await nexus.caller();
    const withinOneMs = range(200).map((n) => {
      const nanos = String(n).padStart(9, '0');
      return n % 2 ? `2026-03-01T18:00:00.${nanos}+08:00` : `2026-02-28T23:30:00.${nanos}-10:30`;
    });
    const times = [
      '0001-01-01T00:00:00+23:59',
      '1969-12-31T23:59:59.9Z',
      ...withinOneMs,
      '9999-12-31T23:59:59.999999999-23:59',
    ];
    const spans = times.map((occurredAt, n) => event(n + 1, { occurredAt, sequence: 999 - n }));
    await api.store(spans.toReversed());
    expect(await column(api, '/session-events?session_id=s', 'started_at', 7)).toEqual(times);
    expect(await column(api, `/traces/${TRACE}/spans?`, 'started_at', 7)).toEqual(times);
    expect(await api.all('/sessions?')).toMatchObject([
      { event_count: 203, first_occurred_at: times[0], last_occurred_at: times.at(-1) },
    ]);
  });

  it('breaks a tie by sequence, then by row', async () => {
    const api = await nexus.caller();
    const sequences = [Number.MAX_SAFE_INTEGER, 10, 9, 10];
    await api.store(sequences.map((sequence, n) => event(n + 1, { sequence })));
    const order = await column(api, '/session-events?session_id=s', 'span_id', 1);
    expect(order).toEqual([3, 2, 4, 1].map(spanId));
  });

  it('gives 50 rows by default, no body, and an empty cursor at the end', async () => {
    const api = await nexus.caller();
    await api.store(range(100).map((n) => event(n)));
    const first = await api.get('/session-events?session_id=s');
    expect(first.body.data).toHaveLength(50);
    expect(first.text).not.toContain('text 1');
    const last = await api.get(`/session-events?session_id=s&cursor=${first.body.next_cursor}`);
    expect([last.body.data.length, last.body.next_cursor]).toEqual([50, '']);
  });

  it('shows a delayed upload on reload, and repeats nothing meanwhile', async () => {
    const api = await nexus.caller();
    await api.store([event(2), event(3)], 'live');
    const path = '/session-events?session_id=s&limit=1';
    const { next_cursor } = (await api.get(path)).body;
    await api.store([event(1)], 'offline');
    expect((await api.get(`${path}&cursor=${next_cursor}`)).body).toMatchObject({
      data: [{ span_id: spanId(3) }],
      next_cursor: '',
    });
    expect((await api.events()).map((row) => row.span_id)).toEqual([1, 2, 3].map(spanId));
  });

  it('never lists a row whose stored sequence is not valid', async () => {
    const api = await nexus.caller();
    const bad = [
      '0',
      '-1',
      '9007199254740992',
      ...(nexus.engine === 'SQLite' ? ['1.5', "'2x'"] : []),
    ];
    await api.store(range(bad.length + 1).map((n) => event(n)));
    const [good, ...rows] = await api.events();
    for (const [index, { id }] of rows.entries()) {
      await nexus.sql(`update spans set sequence = ${bad[index]} where id = ${id}`);
    }
    expect(await api.events('s', 1)).toEqual([good]);
  });

  it('filters operations and traces, newest first', async () => {
    const api = await seeded();
    const cases = {
      '/operations?': [3, 2, 1],
      '/operations?status=FAILED': [2],
      '/operations?operation_key=k1': [3, 1],
      '/operations?operation_key=k1&status=RUNNING': [1],
      '/traces?q=op&entry_point=e1&operation_status=FAILED&operation_status=RUNNING': [1],
      '/operations?operation_id=op1': [1],
      '/traces?status=SUCCEEDED': [3, 1],
      '/traces?status=FAILED': [2],
      '/traces?failed=true': [2],
      '/traces?failed=false': [3, 1],
      '/traces?session_id=s3': [3],
      '/traces?session_id=s3&failed=true': [],
      [`/traces?trace_id=${traceId(2)}`]: [2],
      '/traces?operation_status=RUNNING&operation_status=SUCCEEDED': [3, 1],
      '/traces?entry_point=e1&operation_type=t1': [1],
      '/traces?operation_id=op2': [2],
      '/traces?q=tool.': [2],
      '/traces?q=op': [3, 2, 1],
      [`/traces?q=${traceId(3)}`]: [3],
      '/traces?q=%25': [],
    };
    for (const [path, expected] of Object.entries(cases)) {
      expect(await column(api, path, 'operation_id', 1), path).toEqual(
        expected.map((n) => `op${n}`),
      );
    }
  });

  it('lists sessions by latest arrival, also under a type that came earlier', async () => {
    const api = await seeded();
    await api.store([event(9, { sessionId: 's1', type: 'model.failed' })], 'op1');
    const ids = (query: string) => column(api, `/sessions?${query}`, 'session_id', 1);
    expect(await ids('')).toEqual(['s1', 's3', 's2']);
    expect(await ids('type=message.completed')).toEqual(['s1', 's3']);
    expect(await ids('type=message.completed&q=s3')).toEqual(['s3']);
    expect(await ids('q=_')).toEqual([]);
    expect(await column(api, '/sessions?', 'failed_count')).toEqual([1, 0, 2]);
  });

  it('filters sessions by type and customer, whichever is the rarer', async () => {
    const api = await nexus.caller();
    const sessions = { a: ['x', 'y', 'x'], b: ['x'], c: ['y'] };
    for (const [customer, types] of Object.entries(sessions)) {
      const spans = types.map((type, n) => event(n + 1, { sessionId: `${customer}${n}`, type }));
      await api.store(spans, customer, `?customer_account_id=${customer}`);
    }
    const ids = (query: string) =>
      column(api, `/sessions?customer_account_id=${query}`, 'session_id');
    const found = await Promise.all(['a&type=x', 'a&type=y', 'b&type=x', 'b&type=y'].map(ids));
    expect(found).toEqual([['a2', 'a0'], ['a1'], ['b0'], []]);
  });

  it('finds every match of a search, whether they are few or many', async () => {
    const api = await nexus.caller();
    const names = range(FEW_MATCHES + 60).map((n) => `${n % 20 ? 'many' : 'few'} 🙂${n}`);
    await api.store(
      names.map((name, n) =>
        event(n + 1, { sessionId: name, type: name, traceId: traceId(n + 1) }),
      ),
    );
    for (const q of ['many ', 'few 🙂']) {
      const expected = names.filter((name) => name.startsWith(q)).reverse();
      const query = `?q=${encodeURIComponent(q)}`;
      expect(await column(api, `/sessions${query}`, 'session_id')).toEqual(expected);
      expect(await column(api, `/traces${query}`, 'name')).toEqual(expected);
    }
  });

  it.each([
    ['/session-events?session_id=s1', ['/session-events?session_id=s2']],
    [`/traces/${traceId(1)}/spans?`, [`/traces/${traceId(2)}/spans?`]],
    ['/sessions?', ['/sessions?q=s', '/sessions?type=tool.failed']],
    ['/operations?', ['/operations?status=FAILED', '/operations?operation_key=k1', '/traces?']],
    [
      '/traces?',
      [
        'status=FAILED',
        'operation_status=FAILED',
        'entry_point=e1',
        'operation_type=t1',
        'q=op',
      ].map((filter) => `/traces?${filter}`),
    ],
  ])('binds a cursor of %s to its scope and filters', async (path, others) => {
    const api = await seeded();
    const cursor: string = (await api.get(`${path}&limit=1`)).body.next_cursor;
    const refused = async (caller: Api, target: string, given = cursor) =>
      expectRefusal(
        await caller.get(`${target}&cursor=${given}`),
        400,
        'REQUEST_INVALID',
        /cursor/,
      );
    for (const other of [...others, `${path}&customer_account_id=acme`]) await refused(api, other);
    await refused(await nexus.caller(), path);
    await refused(await nexus.caller({ ...api.named, environment: 'test' }), path);
    await refused(await nexus.caller({ ...api.named, customer: 'acme' }), path);
    await refused(api, path, cursor.split('.')[0]);

    const colleague = await nexus.caller(api.named);
    const { body } = await colleague.get(`${path}&limit=99&cursor=${cursor}`);
    expect(body.data).toEqual((await api.all(path)).slice(1));
  });

  it('takes a cursor under another order of the same statuses', async () => {
    const api = await seeded();
    const path = (...statuses: string[]) =>
      `/traces?limit=1${statuses.map((status) => `&operation_status=${status}`).join('')}`;
    const { next_cursor } = (await api.get(path('RUNNING', 'FAILED'))).body;
    const { body } = await api.get(`${path('FAILED', 'RUNNING', 'FAILED')}&cursor=${next_cursor}`);
    expect(body.data).toMatchObject([{ operation_id: 'op1' }]);
  });
});
