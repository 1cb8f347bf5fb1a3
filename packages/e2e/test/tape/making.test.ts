// Which of a session's events a tape holds, and how the application meets them.

import { makeTape, readTape } from '@rainlib/nexus-replay-view';
import {
  captureFetch,
  captureTool,
  currentSession,
  vercelMiddleware,
  withSession,
} from '@rainlib/nexus-sdk/capture';
import { InMemoryRecorder } from '@rainlib/nexus-sdk/testing/memory';
import { generateText, wrapLanguageModel } from 'ai';
import { MockLanguageModelV3 } from 'ai/test';
import OpenAI from 'openai';
import { describe, expect, test, vi } from 'vitest';
import { chunk, collect, startProvider, USAGE } from '../../support/capture.js';
import { loadText, record, tapeOf } from '../../support/tapes.js';

const URL = 'http://model.test/v1/chat/completions';
let replies = 0;

/** A model that repeats the last message. */
const model = vi.fn(async (_, { body }) => {
  const { messages, stream } = JSON.parse(body);
  const message = { role: 'assistant', content: `You said: ${messages.at(-1).content}` };
  const head = {
    id: `chatcmpl-${++replies}`,
    created: 1_790_000_000 + replies,
    usage: { ...USAGE, prompt_tokens: replies },
  };
  if (!stream)
    return Response.json({ ...head, choices: [{ index: 0, message, finish_reason: 'stop' }] });
  const frames = `data: ${JSON.stringify({ ...chunk(message, 'stop'), ...head })}\n\ndata: [DONE]\n\n`;
  return new Response(frames, { headers: { 'content-type': 'text/event-stream' } });
});
const tapped = captureFetch(undefined, { fetch: model });
const user = (content) => ({ role: 'user', content });
const post = (body, send = tapped) =>
  send(URL, { method: 'POST', body: JSON.stringify(body) }).then((reply) => reply.text());
const say = (text, send?) => post({ messages: [user(text)] }, send);
const tool = (name, fn, given = {}) => currentSession().tool({ name, arguments: given }, fn);
const stepsOf = async (events, options?) => readTape((await makeTape(events, options)).text).steps;

test.each([
  ['whole', false, Infinity],
  ['streamed', true, Infinity],
  ['with only its last messages sent', false, 9],
])(
  'a chat, %s, makes the same tape each time, under three times its transcript',
  async (_, stream, window) => {
    const messages = [];
    const { events } = await record(async () => {
      for (let turn = 0; turn < 40; turn++) {
        const text = `${turn}: ${'Is there a ferry? '.repeat(12)}`;
        messages.push(user(text));
        await post({ stream, messages: messages.slice(-window) });
        messages.push({ role: 'assistant', content: `You said: ${text}` });
      }
    });
    const { text } = await makeTape(events);
    expect(text.length).toBeLessThan(3 * JSON.stringify(messages).length);
    expect((await makeTape(structuredClone(events))).text).toBe(text);
    expect(readTape(text).steps.at(-1).request.body.messages).toEqual(
      messages.slice(0, -1).slice(-window),
    );
  },
);

test("a reply keeps its members' order and its numbers' spelling", async () => {
  const bodies = [
    '{"a":1,"b":9007199254740993}',
    '{"b":9007199254740993,"a":1}',
    '{"b":9007199254740993,"a":1.0}',
  ];
  const left = [...bodies];
  const padding = JSON.stringify('.'.repeat(300));
  const send = captureFetch(undefined, {
    fetch: async () => new Response(`{"pad":${padding},"x":${left.shift()}}`),
  });
  const { events } = await record(async () => {
    for (const text of bodies) await say(text, send);
  });
  const { text } = await makeTape(events);
  expect(text).toContain('"x": {"a":1,"b":9007199254740993}');
  expect(text).toContain('["replace","/x",{"b":9007199254740993,"a":1}]');
  expect(text).toContain('1.0');
});

test('a tool gives its outcome in the form in which its function did', async () => {
  const ran = vi.fn();
  const work = async () => [
    tool('value', () => ran() ?? 1),
    await tool('promise', () => Promise.resolve(ran() ?? 2)).then((value) => value),
    [
      ...tool('generator', function* () {
        yield ran() ?? 3;
      }),
    ],
    await collect(
      tool('later', async function* () {
        yield ran() ?? 4;
      }),
    ),
    await tool('throws', async () => {
      ran();
      throw Object.assign(new TypeError('No.'), { code: 7 });
    }).catch((error) => error),
    await tool('mcp', async () => ran() ?? { isError: true, content: [] }),
    await say('Done?').then(() => 'asked'),
  ];
  const { result, events } = await record(work);
  const tape = await tapeOf(events);
  ran.mockClear();
  expect(await withSession(tape.session, work)).toStrictEqual(result);
  expect(ran).not.toHaveBeenCalled();
  tape.verify();
});

test('a call inside a tool that names no agent need not be made, and asks nothing of the user', async () => {
  const work = async () => [await say('Outer'), await tool('summarize', () => say('Inner'))];
  const { events } = await record(work);
  for (const runTools of [[], ['summarize']]) {
    const tape = await tapeOf(events, { runTools });
    await withSession(tape.session, work);
    tape.verify();
    expect([tape.userMessages, tape.requests.length]).toEqual([['Outer'], 1 + runTools.length]);
  }
});

test("the application's own session plays from the tape too, and so does one that a tap is given", async () => {
  const { events } = await record(async () => [
    await say('Hi'),
    await tool('f', () => 1),
    await say('Bye'),
  ]);
  const tape = await tapeOf(events);
  const own = new InMemoryRecorder().session('own');
  model.mockClear();
  await withSession(tape.session, () =>
    withSession(own, async () => {
      await say('Hi', captureFetch(own, { fetch: model }));
      expect(own.tool({ name: 'f' }, () => 2)).toBe(1);
    }),
  );
  await say(
    'Bye',
    captureFetch(() => tape.session, { fetch: model }),
  );
  tape.verify();
  expect(model).not.toHaveBeenCalled();
});

test('a client with no tap, in a process that has not called init, plays from the tape too', async () => {
  const asked = { model: 'm', messages: [user('Hi')] };
  const tape = await tapeOf((await record(() => post(asked))).events);
  const client = new OpenAI({ baseURL: await startProvider(), apiKey: 'k' });
  const { choices } = await withSession(tape.session, () => client.chat.completions.create(asked));
  expect(choices[0].message.content).toBe('You said: Hi');
  await expect(client.chat.completions.create(asked)).rejects.toMatchObject({ status: 418 });
});

test('an application whose init is disabled plays from the tape, in its own session too', async () => {
  const asked = { model: 'm', messages: [user('Hi')] };
  const { events } = await record(() => post(asked));
  vi.stubEnv('NEXUS_DISABLED', '1');
  vi.spyOn(console, 'warn').mockImplementationOnce(() => {});
  const recorder = (await import('@rainlib/nexus-sdk/init')).init();
  const client = new OpenAI({ baseURL: await startProvider(), apiKey: 'k' });
  const app = () =>
    withSession(recorder.session('own'), () => client.chat.completions.create(asked));
  const tape = await tapeOf(events);
  expect((await withSession(tape.session, app)).choices[0].message.content).toBe('You said: Hi');
  tape.verify();
  await recorder.close();
});

test('a live call leaves the tape, even through a fetch that has a tap, and is recorded once', async () => {
  const { events } = await record(() => say('Hi'));
  const recorder = new InMemoryRecorder();
  const tape = await tapeOf(events, { live: { fetch: tapped, session: recorder.session('live') } });
  expect(await withSession(tape.session, () => say('Hello'))).toContain('You said: Hello');
  expect((await recorder.events()).filter(({ type }) => type === 'model.completed')).toHaveLength(
    1,
  );
});

test('one agent is kept with those that it started, and its task is the user message', async () => {
  const clerk = captureTool('clerk', () => say('File it'));
  const billing = captureTool('billing', async () => [await say('Refund it'), await clerk()]);
  const { events } = await record(async () => [await say('Hi'), await billing()]);
  expect(await stepsOf(events, { agent: 'billing' })).toMatchObject([
    { user: 'Refund it' },
    { call: 1, agent: 'billing' },
    { tool: 1, name: 'clerk' },
    { call: 2, agent: 'clerk', within: 1 },
  ]);
  await expect(makeTape(events, { agent: 'sales' })).rejects.toThrow(
    'those that did are billing, clerk',
  );
});

test('a text is replaced wherever and however it is spelled, and the tape still plays', async () => {
  const work = async (name, number) => {
    await say(`I am ${name}, of order ${number}.`);
    const found = await tool('find', async () => ({ [name]: number }), { name, number });
    await say(JSON.stringify(JSON.stringify(found)).replace('ë', '\\u00eb'));
    await say(`See /find?q=${encodeURIComponent(name)}, for ${name.normalize('NFD')}.`);
  };
  const { events } = await record(() => work('Zoë', 4417));
  const { text } = await makeTape(events, {
    replace: [
      ['Zoë', 'Al "Z"'],
      ['4417', '1000'],
    ],
  });
  expect(text).not.toMatch(/Zo|4417/);
  const tape = await loadText(text);
  await withSession(tape.session, () => work('Al "Z"', 1000));
  tape.verify();
  await expect(makeTape(events, { replace: [['zoë', 'Al']] })).rejects.toThrow('no text "zoë"');
});

test('a text that is left in another letter case is pointed out', async () => {
  const { events } = await record(() => say('I am Ada, at ada@example.com.'));
  const notesOf = async (...replace) => (await makeTape(events, { replace })).notes;
  expect(await notesOf(['Ada', 'Jo'])).toEqual([expect.stringContaining('still has "Ada"')]);
  expect(await notesOf(['Ada', 'Jo'], ['ada', 'jo'])).toEqual([]);
});

describe('a tape is refused with the reason', () => {
  const asked = async () => (await record(() => say('Hi'))).events;
  const changing = async (type, change) =>
    (await asked()).flatMap((event) => (event.replay.type === type ? change(event) : event));
  const generated = {
    content: [],
    finishReason: { unified: 'stop' },
    usage: { inputTokens: {}, outputTokens: {} },
    warnings: [],
  };
  const wrapped = wrapLanguageModel({
    model: new MockLanguageModelV3({ doGenerate: generated }),
    middleware: vercelMiddleware(),
  });
  const recorded = async (...given) => (await record(...given)).events;

  test.each([
    ['recorded by hand', () => recorded(() => currentSession().message(user('Hi')))],
    [
      'its request was not captured',
      () => recorded(() => say('Hi'), new InMemoryRecorder({ contentCapture: 'DISABLED' })),
    ],
    [
      'its request is in the form of vercel.ai',
      () => recorded(() => generateText({ model: wrapped, prompt: 'Hi' })),
    ],
    [
      'its request is only approximate',
      () =>
        changing('model.requested', (event) => ({
          ...event,
          text: event.text.replace('{', '{"origin":"otlp",'),
        })),
    ],
    [
      'its reply was erased',
      () =>
        changing('model.completed', ({ text, ...event }) => ({
          ...event,
          contentUnavailable: 'erased',
        })),
    ],
    ['lacks its request', () => changing('model.requested', () => [])],
    ['lacks its reply', () => changing('model.completed', () => [])],
    [
      'several customers',
      async () => [
        ...(await asked()),
        ...(await asked()).map((event) => ({ ...event, customerAccountId: 'other' })),
      ],
    ],
  ])('%s', async (reason, events) => {
    await expect(makeTape(await events())).rejects.toThrow(reason);
  });
});
