// Makes up some days of sessions, keeps its own books, and delivers the events as badly as it can.

import { calcPrice } from '@pydantic/genai-prices';
import type { Span } from '@rainlib/nexus-sdk';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { eraseSession } from '../src/core/governance/erasure.js';
import type { Api, Json } from './support/api.js';
import { event, items, labeled, scored, withAi } from './support/events.js';
import { onEachServer } from './support/harness.js';

/** Oslo's clocks go forward on the 29th, and Lord Howe's go back half an hour on 5 April. */
const WORLDS = [
  { seed: 1, zone: 'Europe/Oslo', start: Date.parse('2026-03-27T20:00:00Z') },
  { seed: 2, zone: 'Australia/Lord_Howe', start: Date.parse('2026-04-03T10:00:00Z') },
];
const MINUTE = 60_000;

const maybe = <T>(value: fc.Arbitrary<T>) => fc.option(value, { nil: undefined, freq: 4 });
const some = <T>(value: fc.Arbitrary<T>) => fc.array(value, { maxLength: 5 });
const upTo = (max: number) => fc.noBias(fc.nat(max));
// In half hours, so that some calls begin exactly at midnight and at a period's ends.
const minute = upTo(150).map((halfHours) => halfHours * 30);
const sessionPlan = fc.record({
  customer: fc.constantFrom('', 'ada', 'bob'),
  calls: some(
    fc.record({
      minute,
      model: fc.constantFrom('gpt-4o', 'gemini-2.5-pro', 'deepseek-chat', 'home-made'),
      agent: maybe(fc.constantFrom('planner', 'coder')),
      end: fc.constantFrom('stop', 'stop', 'length', 'failed', 'retried', 'none'),
      ms: upTo(9000),
      fresh: upTo(300_000),
      cached: maybe(upTo(1000)),
      output: upTo(2000),
    }),
  ),
  runs: some(
    fc.record({
      minute,
      tool: maybe(fc.constantFrom('search', 'book')),
      end: fc.constantFrom('completed', 'failed', 'unknown'),
      ms: maybe(upTo(500)),
    }),
  ),
  labels: fc.uniqueArray(fc.tuple(minute, fc.constantFrom('A', 'B', 'a=b')), {
    selector: ([at]) => at,
    maxLength: 3,
  }),
  thumbs: fc.uniqueArray(fc.tuple(minute, fc.constantFrom(-1, 0.1, 1)), {
    selector: ([at]) => at,
    maxLength: 2,
  }),
});

function makeWorld(seed: number, start: number) {
  const deliveries: { customer: string; span: Span }[] = [];
  const sessions = fc.sample(sessionPlan, { seed, numRuns: 40 }).map((plan, index) => {
    // Two customers may share a session ID.
    const id = `s${plan.customer === 'bob' ? index - 1 : index}`;
    const { customer } = plan;
    const times: number[] = [];
    const add = (at: number, make: (n: number, where: Json) => Span) => {
      const where = { sessionId: id, occurredAt: new Date(at).toISOString() };
      const span = make(deliveries.length + 1, where);
      deliveries.push({ customer, span });
      if (!span.name.startsWith('session.')) times.push(at);
      return span.span_id;
    };
    const say = (at: number, type: string, ai: Json) =>
      add(at, (n, where) => withAi(event(n, { ...where, type }), ai));
    say(start + index * 100 * MINUTE, 'message.completed', {});

    const calls = plan.calls.flatMap(
      ({ minute, model, agent, end, ms, fresh, cached, output }, n) => {
        const [at, call] = [start + minute * MINUTE, `c${n}`];
        say(at, 'model.requested', { call, agent });
        if (end === 'none') return [{ at, agent }];
        const ending = { call, agent, model, duration_ms: ms };
        // Its end may fall on the next day, or in another price.
        const later = at + 45 * MINUTE;
        if (end === 'stop' || end === 'length') {
          const input = fresh + (cached ?? 0);
          const tokens = { input_tokens: input, output_tokens: output };
          say(later, 'model.completed', {
            ...ending,
            ...tokens,
            cached_tokens: cached,
            finish: end,
          });
          const usage = { ...tokens, cache_read_tokens: cached };
          const cost = calcPrice(usage, model, { timestamp: new Date(at) })?.total_price;
          return [{ at, agent, model, end, ms, input, cached, output, cost }];
        }
        const retries = say(later, 'model.failed', ending);
        if (end === 'failed') return [{ at, agent, model, end, ms }];
        say(later, 'model.requested', { call: `${call}-again`, retries });
        return [{ at, agent, model, end, ms }, { at: later }];
      },
    ) as Json[];
    const runs = plan.runs.map(({ minute, tool, end, ms }) => {
      const at = start + minute * MINUTE;
      const answers = say(at, 'tool.called', { tool });
      const ai = { answers, duration_ms: ms, outcome: end === 'unknown' ? end : undefined };
      say(at + MINUTE, end === 'failed' ? 'tool.failed' : 'tool.completed', ai);
      return { at, tool, end, ms };
    });
    for (const [minute, prompt] of plan.labels) {
      add(start + minute * MINUTE, (n, where) => labeled(n, { prompt }, where));
    }
    for (const [minute, value] of plan.thumbs) {
      add(start + minute * MINUTE, (n, where) => scored(n, 'thumbs', value, where));
    }
    const latest = (values: Json[]) => values.toSorted((a, b) => a[0] - b[0]).at(-1)?.[1];
    const [prompt, thumbs] = [latest(plan.labels), latest(plan.thumbs)];
    const [first, last] = [Math.min(...times), Math.max(...times)];
    return { name: `${id} ${customer}`, id, customer, calls, runs, prompt, thumbs, first, last };
  });
  return { deliveries, sessions };
}

/** Each event twice, in any order, to either server, with erasures in between. */
async function deliver(
  apis: Api[],
  deliveries: Json[],
  seed: number,
  erase: (id: string) => Promise<unknown>,
) {
  const length = deliveries.length;
  const orders = fc.sample(fc.shuffledSubarray(deliveries, { minLength: length }), {
    seed,
    numRuns: 2,
  });
  const sending = orders.map(async (order, server) => {
    for (let at = 0; at < length; at += 90) {
      for (const customer of ['', 'ada', 'bob']) {
        const own = order.slice(at, at + 90).filter((each) => each.customer === customer);
        if (own.length === 0) continue;
        const batch = { items: items(own.map(({ span }) => span)) };
        const reply = await apis[server].batch(
          batch,
          `op-${customer}`,
          `?customer_account_id=${customer}`,
        );
        expect(reply.body.rejected_count).toBe(0);
      }
      if (server === 0) await erase(`s${at / 90}`);
    }
  });
  await Promise.all(sending);
}

const known = (rows: Json[], name: string) => rows.flatMap((row) => row[name] ?? []);
const sum = (values: number[]) => (values.length > 0 ? values.reduce((a, b) => a + b) : null);
const about = (value: number | null) => (value === null ? null : expect.closeTo(value, 8));

function figures(sessions: Json[], calls: Json[], isTool: boolean) {
  const ending = (end: string) => calls.filter((call) => call.end === end).length;
  const durations = known(calls, 'ms').sort((a, b) => a - b);
  const reaching = (percent: number) =>
    durations.find((_, index) => (index + 1) * 100 >= percent * durations.length) ?? null;
  const thumbs = known(sessions, 'thumbs');
  return {
    sessions: sessions.length,
    unrecorded_sessions: 0,
    calls: calls.length,
    failures: ending('failed'),
    retried: ending('retried'),
    unknown: isTool ? ending('unknown') : undefined,
    input_tokens: sum(known(calls, 'input')),
    cached_tokens: sum(known(calls, 'cached')),
    output_tokens: sum(known(calls, 'output')),
    cost_usd: about(sum(known(calls, 'cost'))),
    unpriced_calls: isTool ? null : calls.length - known(calls, 'cost').length,
    p50_ms: reaching(50),
    p95_ms: reaching(95),
    scores:
      thumbs.length > 0
        ? { thumbs: { count: thumbs.length, mean: about(sum(thumbs) / thumbs.length) } }
        : {},
  };
}

const nameOf = (row: Json) => `${row.session_id} ${row.customer_account_id}`;
const namesOf = (sessions: Json[]) => sessions.map(({ name }) => name).sort();

onEachServer((nexus) => {
  it.each(WORLDS)('agrees with the ledger in $zone', async ({ seed, zone, start }) => {
    const world = makeWorld(seed, start);
    const api = await nexus.caller();
    const other = await nexus.start();
    await deliver([api, api.at(other)], world.deliveries, seed, (session) =>
      eraseSession(nexus.store, 'tester', { ...api.named, session }),
    );
    await other.close();
    const list = (query: Json, limit?: number) =>
      api.all(`/sessions?${new URLSearchParams(query)}`, limit);
    const listed = async (query: Json) => (await list(query)).map(nameOf).sort();
    const dates = new Intl.DateTimeFormat('sv-SE', { timeZone: zone });
    const keys = {
      model: (call: Json) => call.model,
      tool: (run: Json) => run.tool,
      agent: (call: Json) => call.agent,
      day: (call: Json) => dates.format(call.at),
      customer: (session: Json) => session.customer,
      'label:prompt': (session: Json) => session.prompt,
    };

    const [since, until] = [start + 600 * MINUTE, start + 3600 * MINUTE];
    const period = { since: new Date(since).toISOString(), until: new Date(until).toISOString() };
    for (const filter of [{}, period]) {
      const isWhole = filter !== period;
      const sessions = world.sessions.filter(
        (each) => isWhole || (each.last >= since && each.first <= until),
      );
      for (const [by, keyOf] of Object.entries(keys)) {
        const isTool = by === 'tool';
        const callsOf = (session: Json): Json[] =>
          session[isTool ? 'runs' : 'calls'].filter(
            ({ at }) => isWhole || (at >= since && at < until),
          );
        const ofSessions = by === 'customer' || by === 'label:prompt';
        const { body } = await api.get(
          `/stats?${new URLSearchParams({ by, time_zone: zone, ...filter })}`,
        );
        expect(body.total, by).toEqual(figures(sessions, sessions.flatMap(callsOf), isTool));
        const wanted = (ofSessions ? sessions : sessions.flatMap(callsOf)).map(
          (each) => keyOf(each) || null,
        );
        expect(body.data.map((row: Json) => row.key).sort(), by).toEqual(
          [...new Set(wanted)].sort(),
        );
        for (const { key, filter: leads, ...row } of body.data) {
          const isOwn = (each: Json) => (keyOf(each) || null) === key;
          const own = sessions.filter((each) =>
            ofSessions ? isOwn(each) : callsOf(each).some(isOwn),
          );
          const calls = own.flatMap(callsOf).filter((call) => ofSessions || isOwn(call));
          expect(row, `${by} ${key}`).toEqual(figures(own, calls, isTool));
          expect(await listed({ ...filter, ...leads }), `${by} ${key}`).toEqual(namesOf(own));
        }
      }
    }

    const isCut = ({ calls }: Json) => calls.some(({ end }) => end === 'length');
    const filters: [string, (session: Json) => boolean][] = [
      ['score=thumbs<0', ({ thumbs }) => thumbs < 0],
      ['score=thumbs=0.1', ({ thumbs }) => thumbs === 0.1],
      ['score=thumbs != 1&label=prompt', ({ thumbs, prompt }) => thumbs < 1 && !!prompt],
      [
        'failed_tool=book',
        ({ runs }) => runs.some((run) => run.tool === 'book' && run.end === 'failed'),
      ],
      ['called=false', ({ calls }) => calls.length === 0],
      ['min_calls=4&finish=length', (each) => each.calls.length >= 4 && isCut(each)],
      ['min_calls=4&finish=length&match=any', (each) => each.calls.length >= 4 || isCut(each)],
    ];
    for (const [query, keeps] of filters) {
      const kept = world.sessions.filter(keeps);
      expect(kept, query).not.toEqual([]);
      expect(await listed(query), query).toEqual(namesOf(kept));
      const { body } = await api.get(`/stats?by=model&${query}`);
      expect(body.total, query).toEqual(
        figures(
          kept,
          kept.flatMap(({ calls }) => calls),
          false,
        ),
      );
    }

    const ranks = {
      cost: ({ calls }: Json) => sum(known(calls, 'cost')) ?? -1,
      calls: ({ calls }: Json) => calls.length,
      duration: ({ first, last }: Json) => last - first,
      slowest_call: ({ calls }: Json) => Math.max(-1, ...known(calls, 'ms')),
    };
    for (const [sort, rankOf] of Object.entries(ranks)) {
      const rows = await list({ sort }, 15);
      const sessions = rows.map((row) => world.sessions.find(({ name }) => name === nameOf(row)));
      expect(namesOf(sessions)).toEqual(namesOf(world.sessions));
      expect(sessions.map(rankOf), sort).toEqual(sessions.map(rankOf).sort((a, b) => b - a));
      rows.forEach((row, at) => {
        const { calls, prompt, thumbs } = sessions[at];
        const { cost_usd, unpriced_calls } = figures([], calls, false);
        expect([row.labels, row.scores]).toEqual([{ prompt }, { thumbs }]);
        expect([row.cost_usd ?? null, row.unpriced_calls]).toEqual([cost_usd, unpriced_calls]);
        if (sort === 'slowest_call')
          expect(row.slowest_call?.duration_ms ?? -1).toBe(rankOf(sessions[at]));
      });
    }
  });
});
