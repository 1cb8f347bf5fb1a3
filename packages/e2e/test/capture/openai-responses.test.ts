import { wrapOpenAI } from '@rainlib/nexus-sdk/capture';
import OpenAI from 'openai';
import { expect, test } from 'vitest';
import { collect, json, notingSession, sse, startProvider } from '../../support/capture.js';

const usage = { input_tokens: 9, output_tokens: 4 };
const content = [{ type: 'output_text', text: 'Cold.', annotations: [] }];
const message = { type: 'message', id: 'msg_1', role: 'assistant', status: 'completed', content };
const call = (id) => ({ type: 'function_call', call_id: id, name: 'weather', arguments: '{}' });
const output = (id) => ({ type: 'function_call_output', call_id: id, output: `for ${id}` });
const response = (...items) => ({
  id: 'resp_1',
  object: 'response',
  model: 'm-1',
  status: 'completed',
  output: items,
  usage,
  error: null,
});
const opening = [
  { type: 'response.created', response: { ...response(), status: 'in_progress', usage: null } },
  { type: 'response.output_item.added', output_index: 0, item: { ...message, content: [] } },
  {
    type: 'response.content_part.added',
    output_index: 0,
    item_id: 'msg_1',
    content_index: 0,
    part: { ...content[0], text: '' },
  },
  {
    type: 'response.output_text.delta',
    output_index: 0,
    item_id: 'msg_1',
    content_index: 0,
    delta: 'Cold.',
  },
];

async function setUp(...replies) {
  const plain = new OpenAI({
    baseURL: await startProvider(...replies),
    apiKey: 'k',
    maxRetries: 0,
  });
  const session = notingSession();
  return { responses: wrapOpenAI(plain, session).responses, session };
}

test.each([
  [
    'after all calls',
    (input) => ({ input: [...input, call('a'), call('b'), output('a'), output('b')] }),
  ],
  [
    'each after its call',
    (input) => ({ input: [...input, call('a'), output('a'), call('b'), output('b')] }),
  ],
  [
    'alone, with the previous ID',
    () => ({ input: [output('a'), output('b')], previous_response_id: 'resp_1' }),
  ],
])('results sent %s are recorded once', async (_, next) => {
  const { responses, session } = await setUp(
    json(response(call('a'), call('b'))),
    json(response(message)),
  );
  const shared = { model: 'm', instructions: 'Be brief.' };
  await responses.create({ ...shared, input: 'Weather?' });
  const reply = await responses.create({
    ...shared,
    ...next([{ role: 'user', content: 'Weather?' }]),
  });
  expect(reply.output_text).toBe('Cold.');
  expect(session.outline).toEqual([
    ['message.completed', 'system', 'Be brief.'],
    ['message.completed', 'user', 'Weather?'],
    ['tool.called', 'a', '{}'],
    ['tool.called', 'b', '{}'],
    ['tool.completed', 'a', 'for a'],
    ['tool.completed', 'b', 'for b'],
    ['message.completed', 'assistant', content],
  ]);
});

test('a built-in tool gives a call and a result, and an unknown item is kept', async () => {
  const search = {
    type: 'file_search_call',
    id: 'fs',
    status: 'completed',
    queries: ['q'],
    results: [1],
  };
  const unknown = { type: 'hologram', shape: 'cube' };
  const { responses, session } = await setUp(json(response(search, unknown)));
  await responses.create({ model: 'm', input: 'Find it' });
  expect(session.outline.slice(1)).toEqual([
    ['tool.called', 'fs', ['q']],
    ['tool.completed', 'fs', [1]],
    ['message.completed', 'assistant', [unknown]],
  ]);
});

test('the stream helper records the whole reply with its usage', async () => {
  const { responses, session } = await setUp(
    sse([...opening, { type: 'response.completed', response: response(message) }]),
  );
  await responses.stream({ model: 'm', input: 'Weather?' }).finalResponse();
  expect(session.events).toHaveLength(2);
  expect(session.events[1].payload).toMatchObject({ content, usage, model: 'm-1' });
});

test('a stream that reports its own failure keeps its text and its error', async () => {
  const error = { code: 'server_error', message: 'Lost' };
  const { responses, session } = await setUp(
    sse([
      ...opening,
      { type: 'response.failed', response: { ...response(), status: 'failed', error } },
    ]),
  );
  await collect(await responses.create({ model: 'm', input: 'Weather?', stream: true }));
  expect(session.outline.slice(1)).toEqual([
    ['message.delta', 'assistant', 'Cold.'],
    ['model.failed', undefined, { name: 'ProviderError', ...error }],
  ]);
});
