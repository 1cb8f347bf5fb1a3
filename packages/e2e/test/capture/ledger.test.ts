// What the readers make of random agents, against a ledger of what those did.

import { buildTranscript, decodePayload, stepOf } from '@rainlib/nexus-replay-view';
import { beforeAll, expect, test, vi } from 'vitest';
import { buildSession, entryAsOf } from '../../../nexus-console/src/lib/session/session.js';
import { layOutWaterfall } from '../../../nexus-console/src/lib/waterfall.js';
import { dice, RandomAgents } from '../../support/random-agents.js';

const SEEDS = Number(process.env.NEXUS_LEDGER_SEEDS ?? 40);
const HOUR_MS = 3_600_000;
const worlds = [];

function asListed({ span, payload, operationId, ...replay }) {
  const ai = JSON.parse(span.attributes_json)['nexus.ai'] ?? {};
  const camel = (name) => name.replace(/_./g, ([, letter]) => letter.toUpperCase());
  return {
    replay,
    operationId,
    customerAccountId: '',
    traceId: span.trace_id,
    spanId: span.span_id,
    startedAt: span.started_at,
    ai: Object.fromEntries(Object.entries(ai).map(([name, value]) => [camel(name), value])),
    text: JSON.stringify(payload),
    view: decodePayload(replay.schema, payload),
  };
}

beforeAll(async () => {
  // Each event has a time of its own, so that the only skew is the one that a test adds.
  let now = Date.now();
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => ++now);
  for (let seed = 1; seed <= SEEDS; seed++) {
    const agents = new RandomAgents(seed);
    await agents.talk();
    const read = (recorders) =>
      Promise.all(recorders.map(async (each) => (await each.events()).map(asListed)));
    const [servers, services] = [await read(agents.servers), await read(agents.services)];
    await Promise.all([...agents.servers, ...agents.services].map((each) => each.close()));
    worlds.push({ seed, ledger: agents.ledger, totals: agents.totals, servers, services });
  }
  clock.mockRestore();
});

/** The events as a server lists them, when the clocks of the `skewed` processes are wrong. */
function listed(exact, skewed = [], roll = () => 1) {
  const timed = (events, by) =>
    events.map((event) => ({ event, at: Date.parse(event.startedAt) + by }));
  const all = [
    ...exact.flatMap((events) => timed(events, 0)),
    ...skewed.flatMap((events) => timed(events, [-HOUR_MS, -20, 20, HOUR_MS][roll(4)])),
  ];
  return all.sort((a, b) => a.at - b.at).map(({ event }) => event);
}

const stepsOf = (events) => events.map((event) => stepOf(event, event.view));
const jobOf = ({ value }) => (typeof value === 'string' ? JSON.parse(value) : value)?.job;
const outcomeText = ({ kind, view }) => `${kind}: ${view.value.message ?? view.value}`;

function lineOf({ view, runs, isRetried }, workOf = (work) => work.map((each) => lineOf(each))) {
  if (view.kind === 'tool' && view.phase !== 'called') return `stray: ${view.value}`;
  if (view.kind === 'tool') {
    const { outcomes, work } = runs.get(view);
    return { job: jobOf(view), outcomes: outcomes.map(outcomeText), work: workOf(work) };
  }
  if (view.error) return isRetried ? 'retried' : 'failed';
  return `${view.role}: ${view.parts[0].text}`;
}

/** Under each job, the job that started its agent. Messages stand under their text. */
function startersIn(lines, starter = 'nobody', starters = new Map()) {
  for (const line of lines) {
    starters.set(line.job ?? line, starter);
    if (line.job) startersIn(line.work, line.job, starters);
  }
  return starters;
}

/** The reader may say that it cannot tell, but each pair and each nesting that it claims is true. */
function expectNothingFalse(entries, { seed, ledger }) {
  const starters = startersIn(ledger);
  for (const { view, runs, parent } of entries) {
    for (const [call, { outcomes }] of runs) {
      for (const outcome of call.lacksBody ? [] : outcomes) {
        expect(outcomeText(outcome), `seed ${seed}`).toMatch(new RegExp(` of ${jobOf(call)}$`));
      }
    }
    const name = view?.kind === 'tool' ? jobOf({ value: runs.size > 0 && view.value }) : undefined;
    const text = view?.kind === 'message' && `${view.role}: ${view.parts[0]?.text}`;
    const own = name ?? (/\d/.test(text) ? text : undefined);
    if (parent && !parent.view.lacksBody && starters.has(own)) {
      expect(jobOf(parent.view), `seed ${seed}: ${own}`).toBe(starters.get(own));
    }
  }
}

test('the agents do all that the ledger is to hold', () => {
  const text = JSON.stringify(worlds.map(({ ledger }) => ledger));
  for (const word of ['"retried"', '"failed"', 'promise', 'paused:', 'sent:', 'unknown:']) {
    expect(text).toContain(word);
  }
  const events = worlds.flatMap(({ servers }) => servers.flat());
  expect(events.some(({ ai }) => ai.source === 'history')).toBe(true);
  expect(events.some(({ replay, ai }) => replay.type === 'tool.called' && !ai.call)).toBe(true);
  expect(worlds.some(({ services }) => services.flat().some(({ ai }) => ai.parent))).toBe(true);
});

test("the transcript, the nesting and the totals equal the ledger, whatever other services' clocks", () => {
  for (const { seed, ledger, totals, servers, services } of worlds) {
    const entries = buildTranscript(stepsOf(listed(servers, services, dice(seed))));
    const roots = entries.filter(({ parent }) => !parent).map((entry) => lineOf(entry));
    expect(roots, `seed ${seed}`).toEqual(ledger);
    const calls = entries.flatMap(({ call }) => call?.ai ?? []);
    const sum = (name) => calls.reduce((all, ai) => all + (ai[name] ?? 0), 0);
    const counted = { calls: calls.length, input: sum('inputTokens'), output: sum('outputTokens') };
    expect(counted, `seed ${seed}`).toEqual(totals);
  }
});

test('nothing false is claimed, whatever the order of arrival and however much has arrived', () => {
  for (const world of worlds) {
    const roll = dice(world.seed);
    const queues = [...world.servers, ...world.services].map((events) => [...events]);
    const arrived = [];
    while (queues.some((queue) => queue.length > 0)) {
      arrived.push(...queues[roll(queues.length)].splice(0, 1 + roll(20)));
    }
    const skewed = listed([], [...world.servers, ...world.services], roll);
    for (const events of [arrived, arrived.slice(0, roll(arrived.length)), skewed]) {
      expectNothingFalse(buildTranscript(stepsOf(events)), world);
    }
  }
});

test('nothing false is claimed of events without links, or of those in a window', () => {
  for (const world of worlds) {
    const roll = dice(world.seed);
    const events = listed([...world.servers, ...world.services]);
    // As recorders wrote them before they knew links, history and these two types.
    const unlinked = events
      .filter(({ replay, ai }) => !ai.source && !/paused|sent/.test(replay.type))
      .filter(({ ai }) => !events.find(({ spanId }) => spanId === ai.answers)?.ai.source)
      .map(({ ai: { agent, parentCall, call }, ...event }) => {
        return { ...event, ai: { agent, parentCall, call } };
      });
    expectNothingFalse(buildTranscript(stepsOf(unlinked)), world);
    const window = stepsOf(events.slice(roll(events.length)));
    expectNothingFalse(buildTranscript(window, { fromStart: false }), world);
  }
});

test("the console's page equals the ledger, and its playback shows each event and none after it", () => {
  for (const { seed, ledger, servers, services } of worlds) {
    const roll = dice(seed);
    const { roots, extents, steps, shown, entryAt } = buildSession(listed(servers, services, roll));
    expect(
      roots.map((entry) => lineOf(entry)),
      `seed ${seed}`,
    ).toEqual(ledger);
    const until = shown[roll(shown.length)];
    const drawn = [...extents.keys()].filter((entry) => extents.get(entry).first <= until);
    for (let entry = entryAt.get(until); entry; entry = entry.parent)
      expect(drawn).toContain(entry);
    const runs = drawn.flatMap((entry) => [...entryAsOf(entry, until, steps).runs.values()]);
    const outcomes = runs.flatMap((run) => run.outcomes.map(({ index }) => index));
    expect(Math.max(...outcomes), `seed ${seed}`).toBeLessThanOrEqual(until);
    expect(entryAt.has(until), `seed ${seed}`).toBe(true);
  }
});

test('the waterfall nests each call under the call that started its agent, with no body', () => {
  for (const { seed, ledger, servers, services } of worlds) {
    const starters = startersIn(ledger);
    const { rows } = layOutWaterfall([...servers, ...services].flat().reverse());
    rows.forEach(({ span, depth }, at) => {
      if (span.replay.type !== 'tool.called' || span.ai.source) return;
      const above = rows.slice(0, at).findLast((row) => row.depth < depth);
      const starter = above ? jobOf(above.span.view) : 'nobody';
      expect(starter, `seed ${seed}`).toBe(starters.get(jobOf(span.view)));
    });
  }
});
