import { createOpenAI } from '@ai-sdk/openai';
import { captureFetch, vercelMiddleware } from '@rainlib/nexus-sdk/capture';
import { InMemoryRecorder } from '@rainlib/nexus-sdk/testing/memory';
import { generateText, stepCountIs, streamText, tool, wrapLanguageModel } from 'ai';
import { expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import {
  aiOf,
  CALL_CHUNKS,
  collect,
  completion,
  json,
  notingSession,
  sse,
  startProvider,
  TEXT_CHUNKS,
  typesIn,
  WEATHER_CALL,
} from '../../support/capture.js';

const prompt = 'Weather in Oslo?';
const text = (words) => [expect.objectContaining({ type: 'text', text: words })];
const asked = ['message.completed', 'user', text(prompt)];

async function setUp(...replies) {
  const provider = createOpenAI({ baseURL: await startProvider(...replies), apiKey: 'k' });
  const session = notingSession();
  const middleware = vercelMiddleware(() => session);
  return { model: wrapLanguageModel({ model: provider.chat('m'), middleware }), session };
}

function withTool(execute) {
  const weather = tool({ inputSchema: z.object({ city: z.string() }), execute });
  return { prompt, tools: { weather }, stopWhen: stepCountIs(3) };
}

test.each([
  [
    'generateText',
    generateText,
    [completion({ tool_calls: [WEATHER_CALL] }), completion({ content: 'It is cold.' })],
  ],
  ['streamText', streamText, [sse(CALL_CHUNKS), sse(TEXT_CHUNKS)]],
])('%s records each step of a tool loop once', async (_, run, replies) => {
  const { model, session } = await setUp(...replies);
  const result = await run({ model, system: 'Be brief.', ...withTool(() => ({ celsius: -3 })) });
  expect(await result.text).toBe('It is cold.');
  expect(session.outline).toEqual([
    ['message.completed', 'system', 'Be brief.'],
    asked,
    ['tool.called', 'c1', '{"city":"Oslo"}'],
    ['tool.completed', 'c1', { celsius: -3 }],
    ['message.completed', 'assistant', text('It is cold.')],
  ]);
  expect(session.events[4].payload).toMatchObject({
    model: 'm-1',
    usage: { inputTokens: { total: 9 } },
  });
});

test('a tool that throws is a failed tool', async () => {
  const { model, session } = await setUp(
    completion({ tool_calls: [WEATHER_CALL] }),
    completion({ content: 'Sorry.' }),
  );
  await generateText({ model, ...withTool(() => Promise.reject(new Error('down'))) });
  expect(session.outline[2]).toEqual(['tool.failed', 'c1', expect.stringContaining('down')]);
});

test("the SDK's own retry records the failure and does not double the question", async () => {
  const { model, session } = await setUp(
    json({ error: { message: 'Busy' } }, 503),
    completion({ content: 'Hi' }),
  );
  await generateText({ model, prompt });
  expect(session.outline).toEqual([
    asked,
    ['model.failed', undefined, { name: 'AI_APICallError', message: 'Busy', status: 503 }],
    ['message.completed', 'assistant', text('Hi')],
  ]);
});

test('an aborted stream keeps the text so far', async () => {
  const { model, session } = await setUp(sse(TEXT_CHUNKS.slice(0, 1), 'hang'));
  const stop = new AbortController();
  for await (const _ of streamText({ model, prompt, abortSignal: stop.signal }).textStream)
    stop.abort();
  expect(session.outline).toEqual([asked, ['message.delta', 'assistant', text('It is ')]]);
});

test('a stream that the caller just leaves is recorded once the SDK has drained it', async () => {
  const { model, session } = await setUp(sse(TEXT_CHUNKS));
  for await (const _ of streamText({ model, prompt }).textStream) break;
  await vi.waitUntil(() => session.events.length > 1, 30_000);
  expect(session.outline).toEqual([asked, ['message.completed', 'assistant', text('It is cold.')]]);
});

test('text recorded while the reader paused is not repeated when it then leaves', async () => {
  const session = notingSession();
  const parts = ['It is ', 'cold.'].map((delta) => ({ type: 'text-delta', id: '0', delta }));
  const { stream } = await vercelMiddleware(session).wrapStream({
    params: { prompt: [] },
    model: { modelId: 'm' },
    doStream: async () => ({ stream: ReadableStream.from(parts) }),
  });
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => vi.useRealTimers());
  const reader = stream.getReader();
  await reader.read();
  await vi.advanceTimersByTimeAsync(2000);
  await reader.read();
  await reader.cancel();
  await vi.advanceTimersByTimeAsync(0);
  expect(session.outline).toEqual(parts.map(({ delta }) => ['message.delta', 'assistant', delta]));
});

test.each([false, true])('with a tap (%s), each event comes once', async (isTapped) => {
  const recorder = new InMemoryRecorder();
  const baseURL = await startProvider(sse([...TEXT_CHUNKS, '[DONE]']));
  const provider = createOpenAI({
    baseURL,
    apiKey: 'k',
    fetch: isTapped ? captureFetch() : undefined,
  });
  const middleware = vercelMiddleware(recorder.session('s'));
  await streamText({
    model: wrapLanguageModel({ model: provider.chat('m'), middleware }),
    prompt,
    headers: { 'x-key': 'private' },
    providerOptions: { anthropic: { mcpServers: [{ authorizationToken: 'private' }] } },
  }).text;
  expect(await typesIn(recorder)).toEqual([
    'user',
    'model.requested',
    'assistant',
    'model.completed',
  ]);
  const events = await recorder.events();
  expect(aiOf(events[3])).toMatchObject({
    call: aiOf(events[1]).call,
    finish: 'stop',
    input_tokens: 9,
  });
  expect(JSON.stringify(events)).not.toContain('private');
});

test("version 4's replies are read, whole and streamed", async () => {
  const session = notingSession();
  const middleware = vercelMiddleware(session);
  const call = { toolCallId: 'c1', toolName: 'weather', args: '{}' };
  const given = { params: { prompt: [] }, model: { modelId: 'm' } };
  await middleware.wrapGenerate({
    ...given,
    doGenerate: async () => ({ text: 'Hi', toolCalls: [call] }),
  });
  const parts = [
    { type: 'text-delta', textDelta: 'Hi' },
    { type: 'tool-call-delta', ...call },
    { type: 'tool-call', ...call },
    { type: 'finish', finishReason: 'tool-calls' },
  ];
  const doStream = async () => ({ stream: ReadableStream.from(parts) });
  await collect((await middleware.wrapStream({ ...given, doStream })).stream);
  const reply = [
    ['message.completed', 'assistant', text('Hi')],
    ['tool.called', 'c1', '{}'],
  ];
  expect(session.outline).toEqual([...reply, ...reply]);
});

test('a question beside a large file given as bytes keeps its text', async () => {
  const recorder = new InMemoryRecorder();
  const content = [
    { type: 'text', text: 'Which bird?' },
    { type: 'file', data: new Uint8Array(1_200_000) },
  ];
  await vercelMiddleware(recorder.session('s')).wrapGenerate({
    params: { prompt: [{ role: 'user', content }] },
    model: { modelId: 'm' },
    doGenerate: async () => ({ content: [] }),
  });
  expect((await recorder.events())[0].payload.content).toMatchObject([
    { text: 'Which bird?' },
    { data: { 'nexus.omitted': { bytes: 1_600_000 } } },
  ]);
});
