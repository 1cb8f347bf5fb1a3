import { expect, it } from 'vitest';
import { type Api, expectRefusal } from './support/api.js';
import { event, range, withAi } from './support/events.js';
import { onEachServer } from './support/harness.js';

const at = (seconds: number) => new Date(Date.UTC(2026, 2, 1) + seconds * 1000).toISOString();
const totals = async (api: Api) => {
  const [{ model_calls, input_tokens, output_tokens }] = await api.all('/sessions?session_id=s');
  return [model_calls, input_tokens, output_tokens];
};

onEachServer((nexus) => {
  it('gives what a plain filter of the whole list gives, for every mix of filters', async () => {
    const api = await nexus.caller();
    // More sessions than one round of a period's search looks at, of every duration class.
    const sessions = range(1300).map((n) => ({
      id: `s${n}`,
      first: (n % 50 === 0 ? 1300 - n : n) * 100,
      duration: n % 97 === 0 ? 50_000 : n % 7 === 0 ? 3000 : 10,
      failed: n % 3 === 0,
      customer: n > 1250 ? 'few' : 'many',
    }));
    for (const customer of ['many', 'few']) {
      const own = sessions.filter((session) => session.customer === customer);
      const query = `?customer_account_id=${customer}`;
      // In two commits, so that a session changes its duration class.
      const firsts = own.map(({ id, first }, n) =>
        event(n + 1, { sessionId: id, occurredAt: at(first) }),
      );
      const lasts = own.map(({ id, first, duration, failed }, n) =>
        event(n + 5000, {
          sessionId: id,
          occurredAt: at(first + duration),
          type: failed ? 'tool.failed' : 'end',
        }),
      );
      await api.store([...firsts, ...lasts], customer, query);
    }
    const periods = [
      [129_000],
      [undefined, 900],
      [20_000, 20_400],
      [30_010, 30_010],
      [2000, 70_000],
      [999_999],
    ];
    const others: [string, (session: (typeof sessions)[number]) => boolean][] = [
      ['', () => true],
      ['failed=true', ({ failed }) => failed],
      ['failed=false&q=s2', ({ failed, id }) => !failed && id.startsWith('s2')],
      ['type=tool.failed&customer_account_id=many', (s) => s.failed && s.customer === 'many'],
      ['failed=true&customer_account_id=few', (s) => s.failed && s.customer === 'few'],
    ];
    for (const [since, until] of [[], ...periods]) {
      for (const [query, keeps] of others) {
        const path = `/sessions?${query}&since=${since ? at(since) : ''}&until=${until ? at(until) : ''}`;
        const expected = sessions
          .filter(
            (s) => keeps(s) && s.first + s.duration >= (since ?? 0) && s.first <= (until ?? 1e9),
          )
          .map((s) => s.id);
        expect(
          (await api.all(path)).map((row) => row.session_id),
          path,
        ).toEqual(expected.reverse());
      }
    }
  });

  it('compares instants, not spellings', async () => {
    const api = await nexus.caller();
    await api.store([event(1, { occurredAt: '2026-03-01T12:00:00.000000001+02:00' })]);
    expect(await api.all('/sessions?since=2026-03-01T11:00:00%2B01:00')).toHaveLength(1);
    expect(await api.all('/sessions?until=2026-03-01T10:00:00Z')).toEqual([]);
  });

  it.each([
    ['/sessions?customer=bob', /use customer_account_id/],
    ['/traces?customer=bob', /use customer_account_id/],
    ['/session-contents?session_id=s&customer=bob', /use customer_account_id/],
    ['/sessions?from=x', /use since$/],
    ['/operations?to=x', /use until, which only/],
    ['/sessions?since=yesterday', /since must be a timestamp/],
    ['/sessions?failed=1', /failed must be one of true, false/],
    [`/sessions?since=${at(2)}&until=${at(1)}`, /until must not be before since/],
  ])('refuses %s', async (path, message) => {
    expectRefusal(await (await nexus.caller()).get(path), 400, 'REQUEST_INVALID', message);
  });

  it('counts a call once, however its events arrive', async () => {
    const api = await nexus.caller();
    const usage = { payload: { usage: { prompt_tokens: 10, completion_tokens: 2 } } };
    const ending = (n: number, call: string) =>
      withAi(event(n), { call, input_tokens: 10, output_tokens: 2 });
    await api.store([withAi(event(1, usage), { call: 'a' })]);
    expect(await totals(api)).toEqual([1, 0, 0]);
    await api.store([ending(2, 'a'), ending(3, 'b'), withAi(event(4, usage), { call: 'b' })]);
    await api.store([ending(5, 'a')], 'another');
    await api.report(ending(3, 'b'));
    expect(await totals(api)).toEqual([2, 20, 4]);
  });

  it('counts the usage of an event that belongs to no call, and ignores nonsense', async () => {
    const api = await nexus.caller();
    const usages = [
      { input_tokens: 5, cache_read_input_tokens: 100, output_tokens: 1 },
      { prompt_tokens: -1, completion_tokens: 2 },
      ...[1.5, '7', 1e15, null].map((prompt_tokens) => ({ prompt_tokens })),
      [1],
    ];
    await api.store(usages.map((usage, n) => event(n + 1, { payload: { usage } })));
    await api.store([
      withAi(event(20, { payload: { usage: { prompt_tokens: 9 } } }), { input_tokens: 1000 }),
      withAi(event(21), { call: 7, output_tokens: 'many' }),
      withAi(event(22), null),
      withAi(event(23, { payload: { usage: { prompt_tokens: 9 } } }), { source: 'history' }),
      withAi(event(24), { source: 'history', call: 'old', input_tokens: 9 }),
    ]);
    expect(await totals(api)).toEqual([3, 1105, 3]);
  });

  it('gives no totals for a session whose start was not counted', async () => {
    const api = await nexus.caller();
    await api.store([event(1)], 'op', '?customer_account_id=uncounted');
    await nexus.sql(`update session_parts set model_calls = null, input_tokens = null,
      output_tokens = null where customer = 'uncounted'`);
    await api.store([
      withAi(event(2), { call: 'a', input_tokens: 1 }),
      withAi(event(3), { input_tokens: 1 }),
    ]);
    expect(await totals(api)).toEqual([undefined, undefined, undefined]);
  });
});
