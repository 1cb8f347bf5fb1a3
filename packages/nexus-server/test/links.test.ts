import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fillLinks } from '../src/store/migrations/0007-links.js';
import { event, range, spanId, withAi } from './support/events.js';
import { onEachServer } from './support/harness.js';

/** Events from `[trace, type, nexus.ai, seconds]`, numbered from 1 and ten seconds apart. */
function story(steps) {
  return steps.map(([trace, type, ai = {}, seconds], at) => {
    const time = Date.UTC(2026, 2, 1) + (seconds ?? at * 10) * 1000;
    const changes = {
      type,
      traceId: String(trace).padStart(32, '0'),
      occurredAt: new Date(time).toISOString(),
    };
    return withAi(event(at + 1, changes), ai);
  });
}

async function statuses(api, query = '') {
  const rows = await api.all(`/traces?${query}`);
  return rows.sort((a, b) => a.trace_id - b.trace_id).map((row) => row.status);
}

const [OK, OPEN, FAILED] = ['SUCCEEDED', 'UNFINISHED', 'FAILED'];
const asked = (trace, call, retries) => [trace, 'model.requested', { call, retries }];
const ended = (trace, call, how = 'completed') => [trace, `model.${how}`, { call }];
const called = (trace, tool = 'a', more = {}) => [trace, 'tool.called', { tool, ...more }];
const answer = (trace, n, how = 'completed') => [trace, `tool.${how}`, { answers: spanId(n) }];
const loose = (trace, tool = 'a') => [trace, 'tool.completed', { tool, outcome: 'unknown' }];
const bare = (trace, how) => [trace, `tool.${how}`];

const STORIES = {
  'a model call with no end': [[asked(1, 'x'), asked(2, 'y'), ended(2, 'y')], OPEN, OK],
  'a failure beside a call with no end': [[called(1), asked(1, 'x'), bare(1, 'failed')], FAILED],
  'two outcomes of one call': [[called(1), called(1), answer(1, 1), answer(1, 1)], OPEN],
  'a running tool whose result was sent': [[called(1), answer(1, 1, 'sent')], OPEN],
  'a pause': [[called(1), answer(1, 1, 'paused')], OPEN],
  'a pause that is resumed': [[called(1), answer(1, 1, 'paused'), answer(2, 1)], OK, OK],
  'a pause that another process resumes': [
    [called(1), answer(1, 1, 'paused'), called(2), answer(2, 3)],
    OK,
    OK,
  ],
  'a tool that hangs, and runs again': [[called(1), called(2), answer(2, 2)], OPEN, OK],
  'a call that another process runs': [[called(1, 'a', { call: 'x' }), called(2)], OK, OPEN],
  'a stateless server': [[called(1), loose(2), called(2), loose(3), called(3)], OK, OK, OPEN],
  "another tool's result": [[called(1), called(2, 'b'), loose(3)], OK, OPEN, OK],
  'a clock that is behind': [
    [
      [...called(1), 1],
      [...loose(2), 0],
    ],
    OK,
    OK,
  ],
  'a result whose call was not recorded': [[loose(1), called(1), called(2, 'b')], OPEN, OPEN],
  'events without links': [[bare(1, 'called'), bare(2, 'called'), bare(1, 'completed')], OK, OPEN],
  'a call in the history': [[called(1, 'a', { source: 'history' })], OK],
};

onEachServer((nexus) => {
  it.each(Object.entries(STORIES))('gives the status of %s', async (_, [steps, ...expected]) => {
    const events = story(steps);
    for (const batches of [[events], events.map((one) => [one]).reverse()]) {
      const api = await nexus.caller();
      for (const batch of batches) await api.store(batch);
      expect(await statuses(api)).toEqual(expected);
      const open = expected.filter((status) => status === OPEN);
      expect(await statuses(api, 'status=UNFINISHED')).toEqual(open);
    }
  });

  it('shows a failure that was retried, and counts only the last', async () => {
    const api = await nexus.caller();
    const [first, failure, retry, second] = story([
      asked(1, 'x'),
      ended(1, 'x', 'failed'),
      asked(1, 'y', spanId(2)),
      ended(1, 'y', 'failed'),
    ]);
    const positions = () => api.all('/session-positions?session_id=s&failed=true');
    await api.store([first, failure]);
    expect(await positions()).toEqual([{ position: 1 }]);
    await api.store([retry], 'op-2', '?customer_account_id=eve');
    expect(await positions()).toEqual([{ position: 1 }]);
    await api.store([retry]);
    for (const list of ['sessions', 'traces']) {
      expect(await api.all(`/${list}?failed=true`)).toEqual([]);
    }
    await api.store([second]);
    expect(await positions()).toEqual([{ position: 4 }]);
    expect(await api.all('/sessions?failed=true')).toMatchObject([
      { failed_count: 1, event_count: 4 },
    ]);
  });

  it('agrees with a ledger, whatever the order of arrival and the duplicates', async () => {
    const turn = fc.record({
      failures: fc.nat(2),
      model: fc.constantFrom('completed', 'completed', 'failed', 'hangs'),
      tool: fc.constantFrom('none', 'linked', 'loose', 'later', 'failed', 'resumed', 'hangs'),
    });
    const inputs = [fc.array(turn, { minLength: 1, maxLength: 4 }), fc.infiniteStream(fc.nat(5))];
    const property = fc.asyncProperty(...inputs, async (turns, dice) => {
      const steps = [];
      const ledger = turns.map(({ failures, model, tool }, at) => {
        const trace = at + 1;
        let retries: string | undefined;
        for (const attempt of range(failures)) {
          const call = `${trace}.${attempt}`;
          retries = spanId(steps.push(asked(trace, call, retries), ended(trace, call, 'failed')));
        }
        steps.push(asked(trace, `${trace}`, retries));
        if (model !== 'hangs') steps.push(ended(trace, `${trace}`, model));
        const call = tool === 'none' ? 0 : steps.push(called(trace, 'a', { call: `${trace}` }));
        const next = Math.min(trace + 1, turns.length);
        const outcomes = {
          linked: [answer(trace, call)],
          loose: [loose(trace)],
          later: [loose(next)],
          failed: [answer(trace, call, 'failed')],
          resumed: [answer(trace, call, 'paused'), answer(next, call)],
        };
        steps.push(...(outcomes[tool] ?? []));
        const failed = [model, tool].filter((how) => how === 'failed').length;
        return { failed, status: failed ? FAILED : [model, tool].includes('hangs') ? OPEN : OK };
      });
      const batches = range(6).map(() => new Set());
      for (const span of story(steps)) {
        for (const _ of range(2)) batches[dice.next().value].add(span);
      }
      const api = await nexus.caller();
      for (const batch of batches.filter((each) => each.size > 0)) {
        await api.batch({ items: [...batch].map((span) => ({ event_key: span.span_id, span })) });
      }
      expect(await statuses(api)).toEqual(ledger.map(({ status }) => status));
      const failed = ledger.reduce((sum, turn) => sum + turn.failed, 0);
      expect(await api.all('/sessions?')).toMatchObject([{ failed_count: failed }]);
      expect(await api.all('/session-positions?session_id=s&failed=true')).toHaveLength(failed);
    });
    await fc.assert(property, { seed: 22, numRuns: 25 });
  });

  it('ends more calls at once than an outcome looks among', async () => {
    const api = await nexus.caller();
    const events = story(range(800).map((n) => (n <= 400 ? called(1) : loose(2))));
    await api.store(events.slice(0, -1));
    expect(await statuses(api)).toEqual([OPEN, OK]);
    await api.store(events.slice(-1));
    expect(await statuses(api)).toEqual([OK, OK]);
  });

  it('finds the unfinished traces that were stored before there were links', async () => {
    const api = await nexus.caller();
    await api.store(story([bare(1, 'called'), bare(2, 'called'), bare(2, 'completed')]));
    await nexus.sql('delete from links');
    await nexus.sql("update traces set unfinished_count = 0, status = 'SUCCEEDED'");
    await nexus.store.transaction(fillLinks);
    expect(await statuses(api)).toEqual([OPEN, OK]);
  });
});
