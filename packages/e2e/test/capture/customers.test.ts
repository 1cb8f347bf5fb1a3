// Many customers share clients, queues and workers. Each has a marker of their own in every text.

import { setImmediate as nextTurn } from 'node:timers/promises';
import { ChatOpenAI } from '@langchain/openai';
import { bindSession, memorySpool, NexusClient, Recorder, withSession } from '@rainlib/nexus-sdk';
import { captureFetch, langChainHandler } from '@rainlib/nexus-sdk/capture';
import { InMemoryRecorder } from '@rainlib/nexus-sdk/testing/memory';
import OpenAI from 'openai';
import { expect, test } from 'vitest';
import { collect } from '../../support/capture.js';
import { Workbench } from '../../support/cli.js';
import { startServer } from '../../support/server.js';

const CUSTOMERS = [...Array(10).keys()].map((n) => `customer-${n}`);
const CONCURRENCY = 3;
const SYSTEM = { role: 'system', content: 'You look up bookings.' };
const bench = new Workbench(startServer);

const markerOf = (customer: string) => `<${customer}>`;
const markersIn = (text: string) => [...new Set(text.match(/<customer-\d+>/g))];

/** Repeats the asker's marker, and asks for a tool if there is one. Every call has one ID. */
async function provider(_, { body }): Promise<Response> {
  await nextTurn();
  const { tools, messages } = JSON.parse(body);
  const call = { name: 'look', arguments: JSON.stringify({ about: markersIn(body)[0] }) };
  const message =
    tools && messages.length < 6
      ? { role: 'assistant', tool_calls: [{ id: 'call_0', type: 'function', function: call }] }
      : { role: 'assistant', content: `Done for ${markersIn(body)[0]}` };
  return Response.json({ id: 'r', choices: [{ index: 0, message, finish_reason: 'stop' }] });
}

// Each starts a job in the context of some other job, as queues and pools do.
const QUEUES = {
  'the next job starts where one ended'() {
    const waiting = [];
    let running = 0;
    async function next() {
      if (running === CONCURRENCY || waiting.length === 0) return;
      running++;
      await waiting.shift()();
      running--;
      next();
    }
    return (job) =>
      new Promise((done) => {
        waiting.push(() => job().then(done));
        next();
      });
  },
  'the first job starts the workers'() {
    const { readable, writable } = new TransformStream({}, {}, { highWaterMark: 100 });
    const [jobs, writer] = [readable.getReader(), writable.getWriter()];
    const workers = [];
    const work = async () => {
      for (;;) await (await jobs.read()).value();
    };
    return (job) => {
      while (workers.length < CONCURRENCY) workers.push(work());
      return new Promise((done) => writer.write(() => job().then(done)));
    };
  },
};

// Each gives the number of its model calls.
const AGENTS = {
  async 'one call, and then other work'(ask, marker) {
    await ask([SYSTEM, { role: 'user', content: marker }]);
    for (let turn = 0; turn < 20; turn++) await nextTurn();
    return 1;
  },
  async 'a chat'(ask, marker) {
    const messages = [SYSTEM];
    for (const turn of [1, 2, 3]) {
      messages.push({ role: 'user', content: `${marker} ${turn}` });
      messages.push(await ask(messages));
    }
    return 3;
  },
  async 'a tool loop'(ask, marker, session) {
    const messages = [SYSTEM, { role: 'user', content: marker }];
    const tools = [{ type: 'function', function: { name: 'look' } }];
    for (let calls = 1; ; calls++) {
      const reply = await ask(messages, tools);
      const [call] = reply.tool_calls ?? [];
      if (!call) return calls;
      const content = await session.tool({ ...call.function, callId: call.id }, async () => marker);
      messages.push(reply, { role: 'tool', tool_call_id: call.id, content });
    }
  },
};

/** Runs an agent for every customer at once. Gives the number of their model calls. */
async function runAll(recorder: Recorder, agent, makeAsk, onError = () => {}): Promise<number> {
  const ask = makeAsk(captureFetch(undefined, { fetch: provider, onError }));
  const counts = await Promise.all(
    CUSTOMERS.map((customer) => {
      const session = recorder.session(customer, { customerAccountId: customer });
      return withSession(session, () => agent(ask, markerOf(customer), session));
    }),
  );
  return counts.reduce((sum, count) => sum + count);
}

/** Checks that no marker is in another's session. Gives the share of requests that have content. */
async function serve(agent, makeAsk): Promise<{ kept: number; codes: string[] }> {
  const codes = [];
  const onError = ({ code }) => codes.push(code);
  const recorder = new InMemoryRecorder({ onError });
  const calls = await runAll(recorder, agent, makeAsk, onError);
  for (const customer of CUSTOMERS) {
    const markers = markersIn(JSON.stringify(await recorder.events(customer)));
    expect(markers.filter((marker) => marker !== markerOf(customer))).toEqual([]);
  }
  const requests = (await recorder.events()).filter(({ type }) => type === 'model.requested');
  expect(requests).toHaveLength(calls);
  const kept = requests.filter(({ payload }) => payload).length / calls;
  return { kept, codes: [...new Set(codes)] };
}

const SETTINGS = { baseURL: 'http://127.0.0.1:1/v1', apiKey: 'k' };
const WHOLE = { kept: 1, codes: [] };

function throughOpenAI(enqueue) {
  return (fetch) => {
    const { chat } = new OpenAI({ ...SETTINGS, fetch });
    return async (messages, tools) =>
      (await enqueue(() => chat.completions.create({ model: 'm', messages, tools }))).choices[0]
        .message;
  };
}

function throughLangChain(callbacks) {
  return (fetch) => {
    const configuration = { ...SETTINGS, fetch };
    const model = new ChatOpenAI({
      model: 'm',
      apiKey: 'k',
      maxConcurrency: CONCURRENCY,
      configuration,
      callbacks,
    });
    return async (messages, tools) => {
      const { content, additional_kwargs: more } = await model.invoke(messages, { tools });
      return { role: 'assistant', content, tool_calls: more.tool_calls };
    };
  };
}

const agents = Object.entries(AGENTS);
const queued = Object.keys(QUEUES).flatMap((queue) =>
  agents.map(([name, agent]) => [name, queue, agent]),
);
const TOLD = { codes: ['CAPTURE_SESSION_UNCERTAIN'] };

test.each(agents)('%s on a shared client is recorded whole', async (_, agent) => {
  expect(
    await serve(
      agent,
      throughOpenAI((job) => job()),
    ),
  ).toEqual(WHOLE);
});

test.each(queued)('%s, when %s, is under no other customer', async (_, queue, agent) => {
  expect(await serve(agent, throughOpenAI(QUEUES[queue]()))).toMatchObject(TOLD);
});

test.each(queued)('%s, when %s, is recorded whole with bindSession', async (_, queue, agent) => {
  const enqueue = QUEUES[queue]();
  expect(
    await serve(
      agent,
      throughOpenAI((job) => enqueue(bindSession(job))),
    ),
  ).toEqual(WHOLE);
});

test.each(agents)("%s in LangChain's queue is under no other customer", async (_, agent) => {
  expect(await serve(agent, throughLangChain([]))).toMatchObject(TOLD);
});

test.each(agents)(
  "%s in LangChain's queue is recorded whole, and once, with the handler",
  async (_, agent) => {
    expect(await serve(agent, throughLangChain([langChainHandler()]))).toEqual(WHOLE);
  },
);

test("in LangChain's queue, calls that differ only in a tool's result stay apart", async () => {
  async function agent(ask, marker) {
    const call = { id: 'call_0', type: 'function', function: { name: 'look', arguments: '{}' } };
    const asked = [
      { role: 'user', content: 'Mine?' },
      { role: 'assistant', content: '', tool_calls: [call] },
    ];
    for (const turn of [1, 2])
      await ask([...asked, { role: 'tool', tool_call_id: call.id, content: marker + turn }]);
    return 2;
  }
  const apart = (ask, marker, session) =>
    agent((...given) => withSession(session, () => ask(...given)), marker);
  expect(await serve(apart, throughLangChain([langChainHandler()]))).toEqual(WHOLE);
});

test('side calls, and calls at once, are recorded whole while other customers get ready', async () => {
  async function agent(ask, marker) {
    const user = { role: 'user', content: marker };
    for (let turn = 0; turn < Number(/\d+/.exec(marker)) * 3; turn++) await nextTurn();
    await ask([{ role: 'system', content: 'Is this safe?' }, user]);
    await Promise.all([1, 2, 3].map((page) => ask([SYSTEM, { ...user, content: marker + page }])));
    return 4;
  }
  expect(
    await serve(
      agent,
      throughOpenAI((job) => job()),
    ),
  ).toEqual(WHOLE);
});

test("a customer's key reads no other's marker, and erasure leaves none", async () => {
  const { client } = bench;
  const recorder = new Recorder({ client, spool: memorySpool(), contentCapture: 'FULL' });
  await runAll(
    recorder,
    AGENTS['a tool loop'],
    throughOpenAI(QUEUES['the first job starts the workers']()),
  );
  expect(await recorder.close()).toMatchObject({ pending: 0, rejected: 0 });
  const [customer, other] = CUSTOMERS;
  async function everything(apiKey: string): Promise<string[]> {
    const client = new NexusClient({ baseUrl: bench.server.url, apiKey });
    const events = [];
    for await (const { sessionId } of client.iterateSessions()) {
      events.push(await collect(client.iterateSessionContents(sessionId)));
    }
    return markersIn(JSON.stringify(events));
  }
  expect(await everything(await bench.server.createKey({ customer }))).toEqual([
    markerOf(customer),
  ]);
  const scope = ['--tenant', 'default', '--environment', 'default'];
  expect(await bench.run('erase', ...scope, '--customer', other, '--yes')).toMatchObject({
    status: 0,
  });
  const left = await everything(bench.server.key);
  expect([left.includes(markerOf(customer)), left.includes(markerOf(other))]).toEqual([
    true,
    false,
  ]);
});
