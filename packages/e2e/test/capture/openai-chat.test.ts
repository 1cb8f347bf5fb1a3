import { wrapOpenAI } from '@rainlib/nexus-sdk/capture';
import OpenAI from 'openai';
import OpenAI7 from 'openai-7';
import { expect, test, vi } from 'vitest';
import {
  CALL_CHUNKS,
  chunk,
  collect,
  completion,
  json,
  notingSession,
  sse,
  startProvider,
  TEXT_CHUNKS,
  USAGE,
  WEATHER_CALL,
} from '../../support/capture.js';

const question = { role: 'user', content: 'Weather in Oslo?' };
const request = { model: 'm', messages: [question] };
const asked = ['message.completed', 'user', question.content];

async function setUp(...replies) {
  const plain = new OpenAI({
    baseURL: await startProvider(...replies),
    apiKey: 'k',
    maxRetries: 0,
  });
  const session = notingSession();
  const onError = vi.fn();
  const client = wrapOpenAI(plain, session, { onError });
  return { plain, client, chat: client.chat.completions, session, onError };
}

test.each([
  [
    'whole',
    false,
    [completion({ tool_calls: [WEATHER_CALL] }), completion({ content: 'It is cold.' })],
  ],
  ['streamed', true, [sse(CALL_CHUNKS), sse(TEXT_CHUNKS)]],
])('a tool loop with %s replies records each step once', async (_, stream, replies) => {
  const { chat, session } = await setUp(...replies);
  const tools = [
    { type: 'function', function: { name: 'weather', parameters: {}, function: () => '-3' } },
  ];
  expect(await chat.runTools({ ...request, tools, stream }).finalContent()).toBe('It is cold.');
  expect(session.outline).toEqual([
    asked,
    ['tool.called', 'c1', '{"city":"Oslo"}'],
    ['tool.completed', 'c1', '-3'],
    ['message.completed', 'assistant', 'It is cold.'],
  ]);
  for (const at of [1, 3])
    expect(session.events[at].payload).toMatchObject({ model: 'm-1', usage: USAGE });
});

test('the caller gets what the plain client gives, which stays unrecorded', async () => {
  const reply = completion({ content: 'Hi' });
  const { plain, client, chat, session } = await setUp(reply, reply, reply, sse(TEXT_CHUNKS));
  const expected = await plain.chat.completions.create(request);
  expect(session.events).toEqual([]);
  expect(client).toBeInstanceOf(OpenAI);
  const { data, request_id } = await chat.create(request).withResponse();
  expect([data, request_id]).toEqual([expected, 'req_1']);
  expect(await (await chat.create(request).asResponse()).json()).toEqual(expected);
  const halves = (await chat.create({ ...request, stream: true })).tee();
  expect(await Promise.all(halves.map(collect))).toEqual([TEXT_CHUNKS, TEXT_CHUNKS]);
  expect(session.outline.filter(([, , text]) => text === 'It is cold.')).toHaveLength(1);
});

// The two versions chain their helpers onto a request in different ways.
test.each([
  [6, OpenAI],
  [7, OpenAI7],
])(
  'the parse helper of version %i records its reply, and a body that is cut short',
  async (_, Client) => {
    const cut = (response) => {
      response.writeHead(200, { 'content-type': 'application/json' });
      response.write('{"id":', () => response.socket.end());
    };
    const baseURL = await startProvider(cut, completion({ content: 'Hi' }));
    const session = notingSession();
    const chat = wrapOpenAI(new Client({ baseURL, apiKey: 'k', maxRetries: 0 }), session).chat
      .completions;
    await expect(chat.parse(request)).rejects.toThrow();
    expect((await chat.parse(request)).choices[0].message.content).toBe('Hi');
    expect(session.outline).toEqual([
      asked,
      ['model.failed', undefined, expect.any(Object)],
      ['message.completed', 'assistant', 'Hi'],
    ]);
  },
);

test('a failure reaches the caller, and asking again does not double the question', async () => {
  const { chat, session } = await setUp(
    json({ error: { message: 'Slow down' } }, 429),
    completion({ content: 'Hi' }),
  );
  await expect(chat.create(request)).rejects.toBeInstanceOf(OpenAI.RateLimitError);
  await chat.create({ ...request, messages: [question, { role: 'user', content: 'Hello?' }] });
  expect(session.outline).toEqual([
    asked,
    ['model.failed', undefined, expect.objectContaining({ status: 429, message: 'Slow down' })],
    ['message.completed', 'user', 'Hello?'],
    ['message.completed', 'assistant', 'Hi'],
  ]);
});

test.each(['break', 'abort'])('a stream left by %s keeps the text so far', async (way) => {
  const { chat, session } = await setUp(sse(TEXT_CHUNKS.slice(0, 1), 'hang'));
  const stream = await chat.create({ ...request, stream: true });
  const chunks = stream[Symbol.asyncIterator]();
  await chunks.next();
  if (way === 'break') await chunks.return();
  else stream.controller.abort();
  await expect
    .poll(() => session.outline)
    .toEqual([asked, ['message.delta', 'assistant', 'It is ']]);
  expect(session.events[1].payload.extra).toEqual({ incomplete: true });
  expect(stream.controller.signal.aborted).toBe(true);
});

test('a stream that breaks keeps its text and its error', async () => {
  const { chat, session } = await setUp(sse(TEXT_CHUNKS.slice(0, 2), 'reset'));
  await expect(collect(await chat.create({ ...request, stream: true }))).rejects.toThrow();
  expect(session.outline.map(([type]) => type)).toEqual([
    'message.completed',
    'message.delta',
    'model.failed',
  ]);
  expect(session.events[1].payload.content).toBe('It is cold.');
});

test('streamed calls without an index are told apart by their IDs', async () => {
  const call = (id) => chunk({ tool_calls: [{ ...WEATHER_CALL, id }] });
  const { chat, session } = await setUp(sse([call('a'), call('b'), chunk({}, 'tool_calls')]));
  await collect(await chat.create({ ...request, stream: true }));
  expect(session.outline.slice(1)).toEqual(
    ['a', 'b'].map((id) => ['tool.called', id, '{"city":"Oslo"}']),
  );
});

test('a function picks the session of each call, so a stateless server repeats nothing', async () => {
  const reply = completion({ content: 'Hi' });
  const { plain } = await setUp(reply, reply, reply);
  const all = notingSession();
  const pick = ({ user }) => (user ? all : undefined);
  const { completions } = wrapOpenAI(plain, pick, { onError() {} }).withOptions({
    timeout: 9000,
  }).chat;
  await completions.create({ ...request, user: 'u' });
  await completions.create(request);
  const history = [
    question,
    { role: 'assistant', content: 'Hi' },
    { role: 'user', content: 'Bye' },
  ];
  await completions.create({ model: 'm', messages: history, user: 'u' });
  expect(all.outline.map(([, , text]) => text)).toEqual([question.content, 'Hi', 'Bye', 'Hi']);
});

test('wrapping a copy again records in the new session alone', async () => {
  const { client, session } = await setUp(completion({ content: 'Hi' }));
  const other = notingSession();
  await wrapOpenAI(client, other).chat.completions.create(request);
  expect([session.events.length, other.events.length]).toEqual([0, 2]);
});

test('a message that is too large keeps its event, with a marker', async () => {
  const { chat, session, onError } = await setUp(completion({ content: 'Hi' }));
  await chat.create({ model: 'm', messages: [{ role: 'user', content: 'x'.repeat(2 ** 20) }] });
  const marker = { 'nexus.omitted': { bytes: 2 ** 20 } };
  expect(session.events.map(({ payload }) => payload.content)).toEqual([marker, 'Hi']);
  expect(onError).not.toHaveBeenCalled();
});

const fail = () => {
  throw new Error('broken');
};

test.each([
  ['session function throws', fail],
  ['session is only an ID', 'support-42'],
])('the caller notices nothing when the %s, and onError too', async (_, source) => {
  const { plain } = await setUp(sse(TEXT_CHUNKS));
  const onError = vi.fn(fail);
  const { completions } = wrapOpenAI(plain, source, { onError }).chat;
  expect(await collect(await completions.create({ ...request, stream: true }))).toEqual(
    TEXT_CHUNKS,
  );
  expect(onError).toHaveBeenCalled();
});
