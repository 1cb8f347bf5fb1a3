// What a tape serves, for every exchange of the capture vectors and for the providers' own clients.

import Anthropic from '@anthropic-ai/sdk';
import { BedrockRuntime } from '@aws-sdk/client-bedrock-runtime';
import { GoogleGenAI } from '@google/genai';
import { makeTape, rebuildCalls } from '@rainlib/nexus-replay-view';
import { captureBedrock, captureFetch, withSession } from '@rainlib/nexus-sdk/capture';
import { firstDifference } from '@rainlib/nexus-sdk/internal';
import { createGateway, streamText } from 'ai';
import OpenAI from 'openai';
import { describe, expect, test } from 'vitest';
import { FakeProvider } from '../../../../conformance/driver/script/exchange.js';
import { tapeFile } from '../../../../conformance/format/tape-file.js';
import { loadVectors } from '../../../../conformance/format/vectors.js';
import {
  CALL_CHUNKS,
  chunk,
  collect,
  json,
  messageFrames,
  outputText,
  responseOf,
  sse,
  startProvider,
  TEXT_CHUNKS,
} from '../../support/capture.js';
import { loadText, record, tapeOf } from '../../support/tapes.js';

const vectors = loadVectors().filter(({ kind }) => kind === 'capture');

/** A stream with no block gives a `content` that is null or empty, as its frames were. */
const withoutNull = ({ content, ...reply }) => ({ ...reply, ...(content && { content }) });

async function endings(events) {
  const calls = await collect(rebuildCalls(events));
  return calls.map(({ reply, error }) => {
    const { name, message, status } = Object(error);
    // The words of a broken connection are the runtime's own.
    return error
      ? { name, status, message: name === 'ProviderError' && message }
      : { content: [], ...withoutNull(reply) };
  });
}

test('a tap records from the tape of an exchange what it recorded from the exchange', async () => {
  const exchanges = vectors.flatMap(({ name, input }) =>
    input.steps
      .filter((step) => step.do === 'exchange' && typeof step.request === 'string')
      .filter((step) => JSON.stringify(step).length < 20_000 && !/leave|stay/.test(step.end))
      .map((step) => ({ name, step })),
  );
  const played = new Set();
  const distinct = new Map(
    exchanges.map((each) => [
      JSON.stringify([each.step.url, each.step.reply, each.step.end]),
      each,
    ]),
  );
  for (const { name, step } of distinct.values()) {
    const { events } = await record(() =>
      new FakeProvider(() => {}).exchange(step, async () => {}),
    );
    const made = await makeTape(events).catch(({ message }) => {
      expect(message, name).toMatch(
        /holds no model's request|lacks its reply|holds vectors|is not JSON/,
      );
    });
    if (!made) continue;
    const file = tapeFile.parse(JSON.parse(made.text));
    const tape = await loadText(made.text);
    const send = captureFetch(undefined, { fetch: tape.fetch, onError() {} });
    const again = await record(async () => {
      const reply = send(`https://provider.test${step.url}`, {
        method: 'POST',
        body: step.request,
      });
      await reply.then((response) => response.text()).catch(() => {});
    });
    const { request, reply } = file.steps.find((each) => 'call' in each);
    expect
      .soft(firstDifference(await endings(events), await endings(again.events)), name)
      .toBeUndefined();
    played.add(`${request.api}${reply.stream ? ' stream' : ''}`);
  }
  const apis = [
    'openai.chat',
    'openai.responses',
    'anthropic.messages',
    'gemini.generate',
    'bedrock.converse',
    'plain',
  ];
  expect([...played]).toEqual(
    expect.arrayContaining(apis.flatMap((api) => [api, `${api} stream`])),
  );
});

const settings = (baseURL) => ({ baseURL, apiKey: 'k', fetch: captureFetch(), maxRetries: 1 });
const ASKED = { model: 'm', messages: [{ role: 'user' as const, content: 'Oslo?' }] };
const HEAD = { ...responseOf({}, 'in_progress'), output: [] };
const CALL = { id: 'i2', type: 'function_call', call_id: 'c', name: 'f', arguments: '{"a":1}' };
const TOOL_USE = { type: 'tool_use', id: 't', name: 'f', input: { city: 'Oslo' } };

/** Gives the pieces of text that came, and then the reply or the error. */
async function streamed(stream, event, final) {
  const pieces = [];
  stream.on(event, (piece) => pieces.push(piece.delta ?? piece));
  const end = await stream[final]().catch(({ status, message }) => ({ status, message }));
  return { pieces, end };
}

const clients = {
  async gemini(baseUrl) {
    const { models } = new GoogleGenAI({
      apiKey: 'k',
      httpOptions: { baseUrl, fetch: captureFetch() },
    });
    const pieces = [];
    try {
      const frames = await models.generateContentStream({ model: 'm', contents: 'Oslo?' });
      for await (const frame of frames) pieces.push(frame);
    } catch ({ status, message }) {
      return { pieces: pieces.map(({ text }) => text), end: { status, message } };
    }
    return { pieces: pieces.map(({ text }) => text), end: pieces.at(-1).usageMetadata };
  },
  chat: (url) =>
    streamed(
      new OpenAI(settings(url)).chat.completions.stream(ASKED),
      'content',
      'finalChatCompletion',
    ),
  responses: (url) =>
    streamed(
      new OpenAI(settings(url)).responses.stream({ model: 'm', input: 'Oslo?' }),
      'response.output_text.delta',
      'finalResponse',
    ),
  messages: (url) =>
    streamed(
      new Anthropic(settings(url)).messages.stream({ ...ASKED, max_tokens: 9 }),
      'text',
      'finalMessage',
    ),
};
const responseFrames = (item) => [
  { type: 'response.created', response: HEAD },
  { type: 'response.completed', response: responseOf(item) },
];
const slowDown = json({ error: { message: 'Slow down', type: 'rate_limit_error' } }, 429);
const overloaded = { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } };
const cold = messageFrames({ type: 'text', text: 'It is cold.' });
const candidate = { content: { role: 'model', parts: [{ text: 'It is cold.' }] } };
const answered = {
  candidates: [{ ...candidate, finishReason: 'STOP' }],
  usageMetadata: { totalTokenCount: 13 },
};
const unavailable = { error: { code: 503, message: 'Busy', status: 'UNAVAILABLE' } };
const lost = { type: 'error', error: { message: 'Lost', type: 'server_error' } };
const TWO = ['It is', ' cold.'];

describe("a provider's client gets from the tape what it got from the provider", () => {
  test.each([
    ['chat', 'text after a 429', [slowDown, sse([...TEXT_CHUNKS, '[DONE]'])], TWO],
    ['chat', 'a tool call', [sse([...CALL_CHUNKS, '[DONE]'])], []],
    ['chat', 'an error status', [slowDown, slowDown], []],
    [
      'chat',
      'an error in the stream',
      [sse([TEXT_CHUNKS[0], { error: { message: 'No' } }])],
      ['It is '],
    ],
    [
      'chat',
      'a stream that breaks',
      [sse([chunk({ role: 'assistant', content: 'It' })], 'reset')],
      ['It'],
    ],
    ['responses', 'text', [sse(responseFrames(outputText('It is cold.')))], TWO],
    ['responses', 'a tool call', [sse(responseFrames(CALL))], []],
    ['responses', 'an error in the stream', [sse([responseFrames(CALL)[0], lost])], []],
    ['gemini', 'text', [sse([answered])], TWO],
    ['gemini', 'an error status', [json(unavailable, 503)], []],
    [
      'gemini',
      'an error in the stream',
      [(response) => response.end(JSON.stringify(unavailable))],
      [],
    ],
    ['messages', 'text', [sse(cold)], TWO],
    ['messages', 'a tool call', [sse(messageFrames(TOOL_USE))], []],
    [
      'messages',
      'an error in the stream',
      [sse([...cold.slice(0, 3), overloaded])],
      ['It is cold.'],
    ],
    ['messages', 'a stream that ends early', [sse(cold.slice(0, 3))], ['It is cold.']],
  ])('%s: %s', async (client, _, replies, pieces) => {
    const url = await startProvider(...replies);
    const { result, events } = await record(() => clients[client](url));
    const tape = await tapeOf(events);
    const again = await withSession(tape.session, () => clients[client](url));
    tape.verify();
    expect(again).toMatchObject({ pieces, end: JSON.parse(JSON.stringify(result.end)) });
  });
});

test("the AI SDK reads its gateway's stream from a tape", async () => {
  const usage = { inputTokens: { total: 9 }, outputTokens: { total: 4 } };
  const frames = [
    { type: 'text-start', id: 'a' },
    { type: 'text-delta', id: 'a', delta: 'It is cold.' },
    { type: 'text-end', id: 'a' },
    { type: 'finish', finishReason: { unified: 'stop' }, usage },
  ];
  const model = createGateway(settings(await startProvider(sse(frames))))('maker/m');
  async function ask() {
    const { textStream, usage } = streamText({ model, prompt: 'Oslo?' });
    return [await collect(textStream), (await usage).totalTokens];
  }
  const tape = await tapeOf((await record(ask)).events);
  expect(await withSession(tape.session, ask)).toEqual([TWO, 13]);
  tape.verify();
});

test("AWS's client takes a tape's binary stream, with its checksums", async () => {
  const step = vectors
    .flatMap(({ input }) => input.steps)
    .find(({ url, reply, end, status }) => /converse-stream/.test(url) && reply && !end && !status);
  const { events } = await record(() => new FakeProvider(() => {}).exchange(step, async () => {}));
  const [{ output, stopReason }] = await endings(events);
  const tape = await tapeOf(events);
  const credentials = { accessKeyId: 'id', secretAccessKey: 'secret' };
  const options = { endpoint: await startProvider(), region: 'eu-north-1', credentials };
  const client = captureBedrock(
    new BedrockRuntime({ ...options, defaultsMode: 'standard' }),
    tape.session,
  );
  const modelId = decodeURIComponent(step.url.split('/')[2]);
  const { stream } = await client.converseStream({ modelId, ...JSON.parse(step.request) });
  const frames = await collect(stream);
  tape.verify();
  const texts = frames.flatMap((frame) => frame.contentBlockDelta?.delta.text ?? []);
  expect(texts.length).toBeGreaterThan(1);
  expect(texts.join('')).toBe(output.message.content.map(({ text = '' }) => text).join(''));
  expect(frames.at(-2).messageStop).toEqual({ stopReason });
});
