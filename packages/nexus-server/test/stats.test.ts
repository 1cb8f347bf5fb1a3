import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { calcPrice, waitForUpdate } from '@pydantic/genai-prices';
import { expect, it } from 'vitest';
import { lazyPricing, readPriceFile } from '../src/core/stats/prices.js';
import { fillCallsAndLabels } from '../src/store/migrations/0008-calls-and-labels.js';
import { type Api, expectRefusal, type Json } from './support/api.js';
import { event, labeled, range, scored, withAi } from './support/events.js';
import { onEachServer } from './support/harness.js';

const call = (n: number, ai: Json = {}, sessionId = 's') =>
  withAi(event(n, { type: 'model.completed', sessionId }), {
    call: `c${n}`,
    model: 'gpt-4o-2024-08-06',
    input_tokens: 1000,
    output_tokens: 100,
    ...ai,
  });

async function stats(api: Api, query: string) {
  const { status, body } = await api.get(`/stats?${query}`);
  expect(status).toBe(200);
  return body;
}

it('prices a call of every listed model as the library does', async () => {
  const costOf = await lazyPricing()();
  const times = [
    '2025-01-01T03:00:00Z',
    '2026-09-01T00:29:59Z',
    '2026-09-01T00:30:00Z',
    '2026-09-01T09:59:59Z',
  ];
  let compared = 0;
  for (const { id: provider, models } of (await waitForUpdate()) ?? []) {
    for (const { id: name, prices } of models) {
      const isTiered = JSON.stringify(prices).includes('tiers');
      for (const time of Array.isArray(prices) ? times : times.slice(0, 1)) {
        for (const input_tokens of isTiered ? [9000, 200_000, 999_000] : [9000]) {
          const timestamp = new Date(time);
          const tokens = { input_tokens, output_tokens: 700, cache_write_tokens: 50 };
          const usage = { ...tokens, cache_read_tokens: 300 };
          const theirs = calcPrice(usage, name, { providerId: provider, timestamp });
          const seconds = timestamp.getTime() / 1000;
          const ours = costOf({ name, provider, seconds, ...tokens, cached_tokens: 300 });
          // The library gives 0 for a model that is priced by something other than tokens.
          if (ours === undefined) expect(theirs?.model_price.input_mtok, name).toBeUndefined();
          else expect(ours, name).toBeCloseTo(theirs?.total_price as number, 10);
          compared += Number(ours !== undefined);
        }
      }
    }
  }
  expect(compared).toBeGreaterThan(1000);
});

onEachServer((nexus) => {
  it('dates a session by its steps, however late or early its labels and scores are', async () => {
    const api = await nexus.caller();
    const time = (day: number, minute = 0) => `2026-03-0${day}T10:0${minute}:00Z`;
    const at = (sessionId: string, ...when: [number, number?]) => ({
      sessionId,
      occurredAt: time(...when),
    });
    await api.store([
      event(1, at('late', 3)),
      event(2, at('late', 3, 1)),
      scored(3, 'thumbs', 1, at('together', 8)),
      event(4, at('together', 3)),
      labeled(5, { prompt: 'A' }, at('together', 1)),
      event(6, at('together', 3, 2)),
      scored(7, 'thumbs', 1, at('first', 8)),
      labeled(8, { prompt: 'A' }, at('alone', 2)),
    ]);
    await api.store([
      event(9, at('first', 3)),
      event(10, at('first', 3, 3)),
      scored(11, 'stars', 5, at('alone', 8)),
    ]);
    await api.store([scored(12, 'thumbs', -1, at('late', 8))]);
    const ids = async (query: string) =>
      (await api.all(`/sessions?${query}`)).map((row) => row.session_id);
    async function check() {
      const rows = await api.all('/sessions?sort=duration');
      expect(
        rows.map((row) => [row.session_id, row.first_occurred_at, row.last_occurred_at]),
      ).toEqual([
        ['first', time(3), time(3, 3)],
        ['together', time(3), time(3, 2)],
        ['late', time(3), time(3, 1)],
        ['alone', time(2), time(2)],
      ]);
      expect((await stats(api, `by=customer&since=${time(4)}`)).total.sessions).toBe(0);
      const period = `since=${time(3)}&until=${time(4)}`;
      expect((await stats(api, `by=customer&${period}`)).total).toMatchObject({
        sessions: 3,
        scores: { thumbs: { count: 3 } },
      });
      expect(await ids(`${period}&score=thumbs<0`)).toEqual(['late']);
      expect(await ids('')).toEqual(['late', 'alone', 'first', 'together']);
    }
    await check();
    // As a store has them before its migration.
    await nexus.sql(`update session_parts set only_remarks = 0, duration_class = 2,
      (last_at, last_instant) = (select max(started_at), max(instant) from spans where part = session_parts.id),
      (first_at, first_instant) = (select min(started_at), min(instant) from spans where part = session_parts.id)
      where session_id in ('late', 'together', 'first', 'alone')`);
    await nexus.store.transaction(fillCallsAndLabels);
    await check();
  });

  it('lets no total or label cross a tenant, an environment or a bound customer', async () => {
    const { tenant } = (await nexus.caller()).named;
    const apis = {
      ada: await nexus.caller({ tenant, customer: 'ada' }),
      bob: await nexus.caller({ tenant, customer: 'bob' }),
      staging: await nexus.caller({ tenant, environment: 'staging' }),
      stranger: await nexus.caller(),
    };
    for (const [who, api] of Object.entries(apis)) {
      const tool = withAi(event(4, { type: 'tool.failed' }), { tool: who });
      await api.store(
        [
          call(1, { model: who, agent: who }),
          labeled(2, { who, [who]: 'x' }),
          scored(3, who, 1),
          tool,
        ],
        who,
      );
    }
    for (const [who, api] of Object.entries(apis)) {
      const others = Object.keys(apis).filter((name) => name !== who);
      for (const by of ['model', 'tool', 'agent', 'customer', 'day', 'label:who']) {
        const reply = await stats(api, `by=${by}`);
        expect(reply).toMatchObject({ data: [{ calls: 1 }], total: { sessions: 1, calls: 1 } });
        expect(JSON.stringify(reply)).not.toMatch(new RegExp(others.join('|')));
      }
      const [row, ...rest] = await api.all('/sessions?sort=cost');
      expect([row.labels, row.scores, rest]).toEqual([{ who, [who]: 'x' }, { [who]: 1 }, []]);
      for (const filter of ['label', 'score', 'model', 'agent', 'tool', 'failed_tool']) {
        expect(await api.all(`/sessions?${filter}=${others[0]}`)).toEqual([]);
      }
    }
    expectRefusal(
      await apis.ada.get('/stats?by=day&customer_account_id=bob'),
      403,
      'PERMISSION_DENIED',
    );
    const viewer = await nexus.caller({ tenant, permissions: ['metering.view'] });
    expect((await stats(viewer, 'by=customer')).data).toMatchObject([
      { key: 'ada' },
      { key: 'bob' },
    ]);
    const reporter = await nexus.caller({ tenant, permissions: ['metering.report'] });
    expectRefusal(await reporter.get('/stats?by=day'), 403, 'PERMISSION_DENIED');
  });

  it('lets the later stored of two values at one time stand, and passes over what is unfit', async () => {
    const api = await nexus.caller();
    await api.store([labeled(2, { a: '1', b: '1' }), labeled(1, { a: '2' }), scored(3, 'a', 1e-7)]);
    const odd = JSON.parse('{"b":"2","__proto__":"3","c":4,"d=":"5"}');
    await api.store([labeled(4, odd), labeled(5, null), scored(6, 'a', '9')]);
    const [{ labels, scores }] = await api.all('/sessions?label=__proto__=3&score=a<1e-6');
    expect(JSON.stringify([labels, scores])).toBe('[{"__proto__":"3","a":"2","b":"2"},{"a":1e-7}]');
  });

  it('counts what was recorded by hand, and says what a migration could not read', async () => {
    const api = await nexus.caller();
    const usage = {
      prompt_tokens: 1000,
      completion_tokens: 100,
      prompt_tokens_details: { cached_tokens: 400 },
    };
    await api.store([
      event(1, { payload: { model: 'gpt-4o', usage }, sessionId: 'old' }),
      event(2, { payload: { model: 'gpt-4o' }, type: 'model.failed' }),
      event(3, { payload: { name: 'book' }, type: 'tool.failed' }),
      withAi(event(4, { type: 'tool.called' }), { tool: 'hangs' }),
      withAi(event(5, { type: 'tool.completed' }), { tool: 'book', source: 'history' }),
      labeled(6, { age: 'old' }, { sessionId: 'old' }),
      call(7),
    ]);
    expect((await stats(api, 'by=model&sort=calls')).data).toMatchObject([
      {
        key: 'gpt-4o',
        calls: 2,
        failures: 1,
        cached_tokens: 400,
        cost_usd: 0.003,
        unpriced_calls: 1,
      },
      { calls: 1, cached_tokens: null, cost_usd: 0.0035, p50_ms: null },
    ]);
    expect((await stats(api, 'by=tool')).data).toMatchObject([
      { key: 'book', calls: 1, failures: 1 },
    ]);
    expect(await api.all('/sessions?tool=hangs')).toHaveLength(1);

    await nexus.sql('delete from calls');
    await nexus.sql('delete from labels');
    await nexus.store.transaction(fillCallsAndLabels);
    const unknown = { calls: null, failures: null, input_tokens: null, cost_usd: null };
    expect((await stats(api, 'by=label:age')).data).toMatchObject([
      { key: null, calls: 2, failures: 1, cost_usd: 0.0035, unrecorded_sessions: 0 },
      { key: 'old', sessions: 1, unrecorded_sessions: 1, ...unknown },
    ]);
    const [old] = await api.all('/sessions?session_id=old');
    expect([old.model_calls, old.unpriced_calls, old.cost_usd]).toEqual([1, 1, undefined]);
  });

  it('reads long sessions whole, and cuts many rows to the limit', async () => {
    const api = await nexus.caller();
    const sessionOf = (n: number) => (n <= 1100 ? 'long' : `s${n}`);
    await api.store(
      range(1700).map((n) => call(n, { agent: `a${n}`, duration_ms: n }, sessionOf(n))),
    );
    const { data, row_count, total } = await stats(api, 'by=agent&sort=duration');
    expect([data.length, data[0].key, row_count]).toEqual([1000, 'a1700', 1700]);
    expect(total).toMatchObject({ sessions: 601, calls: 1700, cost_usd: 5.95, p95_ms: 1615 });
    const first = async (sort: string) =>
      (await api.get(`/sessions?sort=${sort}&limit=1`)).body.data[0];
    expect(await first('cost')).toMatchObject({ session_id: 'long', cost_usd: 3.85 });
    expect((await first('slowest_call')).slowest_call).toEqual({
      duration_ms: 1700,
      model: 'gpt-4o-2024-08-06',
      event_id: 'e1700',
      operation_id: 'op',
    });
  });

  it('applies a price file to what is stored, and refuses one that is unclear', async () => {
    const api = await nexus.caller();
    const bedrock = { model: 'us.anthropic.claude-sonnet-4-20250514-v1:0', provider: 'aws' };
    const mine = (n: number, input_tokens: number) => call(n, { model: 'Mine', input_tokens });
    await api.store([call(1), mine(2, 1000), mine(3, 2000), call(4, bedrock)]);
    const costs = async (at: Api) =>
      (await stats(at, 'by=model&sort=calls')).data.map((row: Json) => row.cost_usd);
    expect(await costs(api)).toEqual([null, 0.0035, expect.closeTo(0.005, 2)]);

    const read = (text: string) => {
      writeFileSync(join(nexus.options.data, 'prices.json'), text);
      return readPriceFile(join(nexus.options.data, 'prices.json'));
    };
    const prices = read(`\ufeff{"gpt-4o": {"input_mtok": 0, "output_mtok": 0},
      "mine": {"input_mtok": {"base": 1, "tiers": [{"start": 1000, "price": 3}]}, "output_mtok": 10}}`);
    const priced = await costs(api.at(await nexus.start({ prices })));
    expect(priced).toEqual([0.009, 0, expect.closeTo(0.005, 2)]);
    const fit = '{"input_mtok":1,"output_mtok":1}';
    expect(() => read('{"m":{"input_mtok":1}}')).toThrow(/m\.output_mtok must be a number/);
    expect(() => read(`{"m":${fit},"M":${fit}}`)).toThrow(/m twice/);
    expect(() => read('[]')).toThrow(/prices\.json: it must be a JSON object/);
  });

  it.each([
    ['/stats', /by must be one of model/],
    ['/stats?by=label:', /or label:NAME/],
    ['/stats?by=day&time_zone=Oslo', /time_zone must be a name/],
    ['/stats?by=day&customer=bob', /use customer_account_id/],
    ['/sessions?label=prompt=', /label must be NAME=VALUE/],
    ['/sessions?score=thumbs<low', /score must be a name, or a test/],
    ['/sessions?score=thumbs<1e999', /score must be a name, or a test/],
    [
      `/sessions?${range(17)
        .map((n) => `label=${n}`)
        .join('&')}`,
      /16 times at most/,
    ],
    ['/sessions?finish=max_tokens', /finish must be one of stop/],
    ['/sessions?without=customer', /without must be/],
  ])('refuses %s', async (path, message) => {
    expectRefusal(await (await nexus.caller()).get(path), 400, 'REQUEST_INVALID', message);
  });
});
