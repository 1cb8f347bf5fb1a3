import Anthropic from '@anthropic-ai/sdk';
import { wrapAnthropic } from '@rainlib/nexus-sdk/capture';
import { expect, test } from 'vitest';
import { collect, json, notingSession, sse, startProvider } from '../../support/capture.js';

const question = { role: 'user', content: 'Weather in Oslo?' };
const request = { model: 'm', max_tokens: 50, messages: [question] };
const usage = { input_tokens: 9, output_tokens: 4 };
const text = (words) => ({ type: 'text', text: words });
const thinking = { type: 'thinking', thinking: 'Look it up.', signature: 'sig' };
const unknown = { type: 'hologram', shape: 'cube' };
const use = { type: 'tool_use', id: 't1', name: 'weather', input: { city: 'Oslo' } };
const message = (...content) => ({
  id: 'msg_1',
  type: 'message',
  role: 'assistant',
  model: 'm-1',
  content,
  stop_reason: 'end_turn',
  usage,
});
const block = (index, start, ...deltas) => [
  { type: 'content_block_start', index, content_block: start },
  ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
  { type: 'content_block_stop', index },
];
const events = [
  {
    type: 'message_start',
    message: { ...message(), stop_reason: null, usage: { ...usage, output_tokens: 1 } },
  },
  ...block(
    0,
    { ...thinking, thinking: '', signature: '' },
    { type: 'thinking_delta', thinking: 'Look it up.' },
    { type: 'signature_delta', signature: 'sig' },
  ),
  ...block(
    1,
    text(''),
    { type: 'text_delta', text: 'One ' },
    { type: 'text_delta', text: 'moment.' },
  ),
  ...block(2, unknown),
  ...block(
    3,
    { ...use, input: {} },
    ...['{"city":', '"Oslo"}'].map((piece) => ({ type: 'input_json_delta', partial_json: piece })),
  ),
  { type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage: { output_tokens: 4 } },
  { type: 'message_stop' },
];
const whole = message(thinking, text('One moment.'), unknown, use);

async function setUp(...replies) {
  const plain = new Anthropic({
    baseURL: await startProvider(...replies),
    apiKey: 'k',
    maxRetries: 0,
  });
  const session = notingSession();
  return { client: wrapAnthropic(plain, session), session };
}

test('a tool loop records the system prompt and each block once', async () => {
  const { client, session } = await setUp(json(whole), json(message(text('No luck.'))));
  const { content } = await client.messages.create({ ...request, system: 'Be brief.' });
  const result = { type: 'tool_result', tool_use_id: 't1', content: 'down', is_error: true };
  const messages = [question, { role: 'assistant', content }, { role: 'user', content: [result] }];
  await client.messages.create({ ...request, system: 'Be brief.', messages });
  expect(session.outline).toEqual([
    ['message.completed', 'system', 'Be brief.'],
    ['message.completed', 'user', question.content],
    ['message.completed', 'assistant', [thinking, text('One moment.'), unknown]],
    ['tool.called', 't1', { city: 'Oslo' }],
    ['tool.failed', 't1', 'down'],
    ['message.completed', 'assistant', [text('No luck.')]],
  ]);
});

test.each([
  ['create', async (client) => collect(await client.messages.create({ ...request, stream: true }))],
  ['the helper', (client) => client.messages.stream(request).finalMessage()],
  ['the beta helper', (client) => client.beta.messages.stream(request).finalMessage()],
])('a reply streamed by %s is recorded like a whole one', async (_, read) => {
  const { client, session } = await setUp(json(whole), sse(events));
  await client.messages.create(request);
  const expected = session.events.splice(0);
  await read(client);
  expect(session.events).toEqual(expected);
  expect(expected[1].payload.usage).toEqual(usage);
});

test('an error inside a stream keeps the arguments so far', async () => {
  const error = { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } };
  const { client, session } = await setUp(sse([...events.slice(0, -4), error]));
  await expect(client.messages.stream(request).finalMessage()).rejects.toThrow('Overloaded');
  expect(session.outline.slice(2)).toEqual([
    ['tool.called', 't1', '{"city":'],
    [
      'model.failed',
      undefined,
      expect.objectContaining({ message: expect.stringContaining('Overloaded') }),
    ],
  ]);
});

test('a prefilled answer is recorded with its question, and a continued one is not repeated', async () => {
  const { client, session } = await setUp(json(message(text('1,'))), json(message(text('2]'))));
  for (const content of ['[', '[1,']) {
    await client.messages.create({
      ...request,
      messages: [question, { role: 'assistant', content }],
    });
  }
  expect(session.outline.map(([, , value]) => value)).toEqual([
    question.content,
    '[',
    [text('1,')],
    [text('2]')],
  ]);
});

test("a call that the application adds in the model's voice is recorded with its result", async () => {
  const { client, session } = await setUp(json(message(use)), json(message(text('Done.'))));
  await client.messages.create(request);
  const exchange = (id) => [
    { role: 'assistant', content: [{ ...use, id }] },
    { role: 'user', content: [{ type: 'tool_result', tool_use_id: id, content: 'ok' }] },
  ];
  await client.messages.create({
    ...request,
    messages: [question, ...exchange('t1'), ...exchange('own')],
  });
  expect(session.outline.slice(1, -1).map(([type, id]) => `${type} ${id}`)).toEqual([
    'tool.called t1',
    'tool.completed t1',
    'tool.called own',
    'tool.completed own',
  ]);
});
