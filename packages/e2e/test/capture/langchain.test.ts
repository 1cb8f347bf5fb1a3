import { HumanMessage, ToolMessage } from '@langchain/core/messages';
import { FakeLLM } from '@langchain/core/utils/testing';
import { ChatOpenAI } from '@langchain/openai';
import { langChainHandler } from '@rainlib/nexus-sdk/capture';
import { expect, test, vi } from 'vitest';
import {
  CALL_CHUNKS,
  collect,
  completion,
  json,
  NotingSession,
  sse,
  startProvider,
  TEXT_CHUNKS,
  WEATHER_CALL,
} from '../../support/capture.js';

const question = new HumanMessage('Weather in Oslo?');
const asked = ['message.completed', 'user', 'Weather in Oslo?'];

async function setUp(...replies) {
  const session = new NotingSession();
  const handler = langChainHandler(session);
  const configuration = { baseURL: await startProvider(...replies) };
  const model = new ChatOpenAI({
    model: 'm',
    apiKey: 'k',
    maxRetries: 0,
    configuration,
    callbacks: [handler],
  });
  return { model, session, handler };
}

const invoke = (model, messages) => model.invoke(messages);
const stream = async (model, messages) =>
  (await collect(await model.stream(messages))).reduce((all, piece) => all.concat(piece));

test.each([
  [
    'invoke',
    invoke,
    [completion({ tool_calls: [WEATHER_CALL] }), completion({ content: 'It is cold.' })],
  ],
  ['stream', stream, [sse(CALL_CHUNKS), sse(TEXT_CHUNKS)]],
])('%s records each step of a tool loop once', async (_, ask, replies) => {
  const { model, session } = await setUp(...replies);
  const call = await ask(model, [question]);
  await ask(model, [question, call, new ToolMessage({ tool_call_id: 'c1', content: '-3' })]);
  expect(session.outline).toEqual([
    asked,
    ['tool.called', 'c1', { city: 'Oslo' }],
    ['tool.completed', 'c1', '-3'],
    ['message.completed', 'assistant', 'It is cold.'],
  ]);
  expect(session.events[3].payload).toMatchObject({ model: 'm-1', usage: { input_tokens: 9 } });
});

test('a failure is recorded once, even by a handler that is given twice', async () => {
  const { model, session, handler } = await setUp(json({ error: { message: 'Too long' } }, 400));
  await expect(model.invoke([question], { callbacks: [handler] })).rejects.toThrow('Too long');
  expect(session.outline).toEqual([
    asked,
    ['model.failed', undefined, expect.objectContaining({ status: 400 })],
  ]);
});

test.each(['a flush', 'silence'])(
  'the text of an abandoned stream is recorded on %s',
  async (cause) => {
    const { model, session, handler } = await setUp(sse(TEXT_CHUNKS));
    for await (const piece of await model.stream([question])) if (piece.content === 'cold.') break;
    if (cause === 'a flush') handler.flush();
    else await vi.waitUntil(() => session.events.length > 1, 30_000);
    expect(session.outline).toEqual([
      asked,
      ['message.delta', 'assistant', expect.stringMatching(/^It is /)],
    ]);
  },
);

test('a function picks the session from the metadata, for a text model too', async () => {
  const sessions = { a: new NotingSession(), b: new NotingSession() };
  const callbacks = [langChainHandler(({ metadata }) => sessions[metadata.thread_id])];
  await new FakeLLM({ response: 'Hi' }).invoke('Hello', {
    callbacks,
    metadata: { thread_id: 'b' },
  });
  expect(sessions.a.events).toEqual([]);
  expect(sessions.b.outline).toEqual([
    ['message.completed', 'user', 'Hello'],
    ['message.completed', 'assistant', 'Hi'],
  ]);
});
