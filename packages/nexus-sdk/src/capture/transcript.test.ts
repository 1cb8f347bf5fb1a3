import { describe, expect, test } from 'vitest';
import { type MappedEvent, mapMessage, mapOpenAIMessage, mapTranscript } from './index.js';

const brief = (events: MappedEvent[]) => events.map(({ type, payload }) => [type, payload]);
const map = (message: unknown) => brief(mapMessage(message));
const text = (value: string) => ({ type: 'text', text: value });
const openAICall = { id: 'c1', type: 'function', function: { name: 'f', arguments: '{ "a": 1' } };
const called = { call_id: 'c1', name: 'f', arguments: '{ "a": 1' };

describe('OpenAI', () => {
  test('content comes before calls, and strings stay as they are', () => {
    expect(
      map({ role: 'assistant', content: '', refusal: null, tool_calls: [openAICall] }),
    ).toEqual([
      ['message.completed', { role: 'assistant', content: '' }],
      ['tool.called', called],
    ]);
  });

  test('usage rides on the first call when there is no content', () => {
    const message = { role: 'assistant', content: null, tool_calls: [openAICall, openAICall] };
    expect(brief(mapOpenAIMessage(message, { usage: { total_tokens: 9 } }))).toEqual([
      ['tool.called', { ...called, usage: { total_tokens: 9 } }],
      ['tool.called', called],
    ]);
  });

  test('a tool message is only a result', () => {
    expect(map({ role: 'tool', tool_call_id: 'c1', content: '' })).toEqual([
      ['tool.completed', { call_id: 'c1', result: '' }],
    ]);
  });

  test('a legacy function call and its result share the name as their ID', () => {
    const events = mapTranscript([
      { role: 'assistant', content: null, function_call: openAICall.function },
      { role: 'function', name: 'f', content: 'ok' },
    ]).flat();
    expect(events.map(({ payload }) => payload.call_id)).toEqual(['f', 'f']);
  });

  test('a refusal and unknown fields are kept', () => {
    expect(map({ role: 'assistant', content: null, refusal: 'No.', name: 'bot' })).toEqual([
      [
        'message.completed',
        {
          role: 'assistant',
          content: [{ type: 'refusal', refusal: 'No.' }],
          extra: { name: 'bot' },
        },
      ],
    ]);
  });
});

describe('Anthropic', () => {
  test('blocks keep their order, unknown ones included, and usage is given once', () => {
    const novel = { type: 'hologram', frames: 3 };
    const error = { type: 'web_search_tool_result_error', error_code: 'unavailable' };
    const events = mapMessage({
      type: 'message',
      role: 'assistant',
      usage: { output_tokens: 4 },
      content: [
        novel,
        text('Looking.'),
        { type: 'server_tool_use', id: 's1', name: 'web_search', input: {} },
        { type: 'web_search_tool_result', tool_use_id: 's1', content: error },
        text('No luck.'),
      ],
    });
    expect(brief(events)).toMatchObject([
      ['message.completed', { content: [novel, text('Looking.')] }],
      ['tool.called', { call_id: 's1', arguments: {}, extra: { type: 'server_tool_use' } }],
      ['tool.failed', { call_id: 's1', error }],
      ['message.completed', { content: [text('No luck.')] }],
    ]);
    expect(events.filter(({ payload }) => payload.usage)).toHaveLength(1);
  });

  test('a turn of results has no chat event', () => {
    const result = { type: 'tool_result', tool_use_id: 't1', content: 'boom', is_error: true };
    expect(map({ role: 'user', content: [result] })).toEqual([
      ['tool.failed', { call_id: 't1', error: 'boom' }],
    ]);
  });
});

describe('LangChain', () => {
  const serialised = (name: string, kwargs: object) => ({
    lc: 1,
    type: 'constructor',
    id: ['langchain_core', 'messages', name],
    kwargs,
  });
  const fields = {
    content: [text('On it.'), { type: 'tool_use', id: 'c1', name: 'f', input: { a: 1 } }],
    tool_calls: [{ id: 'c1', name: 'f', args: { a: 1 } }],
    additional_kwargs: { tool_calls: [openAICall] },
  };
  class AIMessage {
    lc_kwargs = fields;
    _getType = () => 'ai';
  }

  test.each([
    ['constructor', serialised('AIMessage', fields)],
    ['stored', { type: 'ai', data: fields }],
    ['flat', { type: 'ai', ...fields }],
    ['live', Object.assign(new AIMessage(), fields)],
  ])('a call held three times in the %s form is recorded once', (_, message) => {
    expect(map(message)).toEqual([
      ['message.completed', { role: 'assistant', content: [text('On it.')] }],
      ['tool.called', { call_id: 'c1', name: 'f', arguments: { a: 1 } }],
    ]);
  });

  test('a call whose arguments did not parse, and a failed result, are kept', () => {
    const invalid = { id: 'c1', name: 'f', args: '{ "a": 1', error: 'Malformed args.' };
    const events = mapTranscript([
      { type: 'ai', content: '', invalid_tool_calls: [invalid] },
      { type: 'tool', content: 'bad', tool_call_id: 'c1', status: 'error' },
    ]);
    expect(brief(events.flat())).toEqual([
      ['tool.called', { ...called, extra: { error: 'Malformed args.' } }],
      ['tool.failed', { call_id: 'c1', error: 'bad' }],
    ]);
  });

  const chunk = (id: string, kwargs: object) => [
    ['agent:1'],
    [serialised('AIMessageChunk', { id, content: '', ...kwargs }), { langgraph_node: 'agent' }],
  ];

  test('interleaved chunks of a stream become whole messages', () => {
    const events = mapTranscript([
      chunk('m1', { tool_call_chunks: [{ index: 0, id: 'c1', name: 'f', args: '{ "a"' }] }),
      chunk('m2', { content: 'Hel' }),
      chunk('m1', { tool_call_chunks: [{ index: 0, args: ': 1' }], tool_calls: [{ name: '' }] }),
      chunk('m2', { content: 'lo' }),
    ]);
    expect(brief(events.flat())).toEqual([
      ['tool.called', { ...called, message_id: 'm1' }],
      ['message.completed', { role: 'assistant', content: 'Hello', message_id: 'm2' }],
    ]);
  });

  test('a whole message replaces its chunks', () => {
    const events = mapTranscript([
      chunk('m1', { content: 'Hel' }),
      serialised('AIMessage', { id: 'm1', content: 'Hello' }),
    ]);
    expect(events.flat().map(({ payload }) => payload.content)).toEqual(['Hello']);
  });
});

test.each([
  ['hello', 'message 2: a message must be an object'],
  [{ content: 'x' }, 'message 2: a message must have a string "role"'],
  [{ role: 'assistant', tool_calls: {} }, 'message 2: "tool_calls" must be a list'],
])('%j is refused by its number', (message, reason) => {
  expect(() => mapTranscript([{ role: 'user', content: '' }, message])).toThrow(reason);
});
