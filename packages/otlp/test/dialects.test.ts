import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DIALECTS, EXPECTED, libraryChat } from './library-chat.js';
import { map } from './map.js';
import { answers, asks, chat, log, says, span, tool } from './telemetry.js';

const time = [0, 10];
const one = (attributes, options = {}) => map([span(1, { time, ...options }, attributes)]);

describe.each(Object.entries(DIALECTS))('%s', (_, teller) => {
  const records = libraryChat(teller);

  test('gives the conversation, its agent, its usage once, and each request', () => {
    const { sessions, lines, notes, events, named } = map(records);
    expect([sessions.map(({ session_id }) => session_id), notes]).toEqual([['desk'], '']);
    expect(lines).toEqual(EXPECTED);
    expect(new Set(events.map(({ ai }) => ai.agent))).toEqual(new Set(['librarian']));
    expect(events.flatMap(({ ai }) => ai.input_tokens ?? [])).toEqual([20, 50, 70]);
    expect(named('tool.failed')[0]).toMatchObject({
      ai: { duration_ms: 20 },
      body: { extra: { cause: 'lapsed' } },
    });
    expect(named('model.requested')[0].body).toEqual({
      api: 'openai.chat',
      origin: 'otlp',
      body: {
        model: 'desk-1',
        temperature: 0.5,
        messages: [
          { role: 'system', content: 'You run the library desk.' },
          { role: 'user', content: 'Can I borrow Emma?' },
        ],
      },
    });
  });

  test('gives the same bytes in any order, split and repeated', () => {
    const { sessions } = map(records);
    const twice = [...records, ...records];
    const shuffled = fc.shuffledSubarray(twice, { minLength: twice.length });
    const property = fc.property(shuffled, (order) => {
      expect(map(...order.map((record) => [record])).sessions).toEqual(sessions);
    });
    fc.assert(property, { seed: 4318, numRuns: 15 });
  });
});

describe('gen_ai', () => {
  test('keeps reasoning and unknown parts, and makes an image one that viewers show', () => {
    const image = { type: 'blob', modality: 'image', mime_type: 'image/png', content: 'AAAA' };
    const file = { type: 'file', file_id: 'f1' };
    const reply = {
      role: 'assistant',
      parts: [
        { type: 'reasoning', content: 'Hm' },
        { type: 'text', content: 'A cat' },
      ],
    };
    const { named } = one(chat([{ role: 'user', parts: [image, file] }], reply));
    expect(named('message.completed').map(({ body }) => body.content)).toEqual([
      [{ type: 'image_url', image_url: { url: 'data:image/png;base64,AAAA' } }, file],
      [
        { type: 'reasoning', text: 'Hm' },
        { type: 'text', text: 'A cat' },
      ],
    ]);
  });

  test("reads a result under the user's role, and an integer that a double would round", () => {
    const input = `[{"role":"user","parts":[{"type":"tool_call_response","id":"c","name":"get","result":{"id":9007199254740993}}]}]`;
    const { lines } = one(chat([], says('assistant', 'Ok'), { 'gen_ai.input.messages': input }));
    expect(lines[0]).toBe('tool.completed get c: {"id":"9007199254740993"}');
  });

  test('joins results that have no ID by their order, and finds calls beside the message', () => {
    const calls = ['a', 'b'].map((id) => ({
      id,
      function: { name: `get_${id}`, arguments: '{}' },
    }));
    const { lines } = map([
      log({ span: 1, at: 1 }, 'gen_ai.user.message', { body: { content: '[{"n":1}]' } }),
      log({ span: 1, at: 2 }, 'gen_ai.choice', { body: { message: {}, tool_calls: calls } }),
      span(1, { time }, chat(undefined)),
      span(
        2,
        { time: [20, 30] },
        chat(
          [
            asks(['a', 'get_a', {}], ['b', 'get_b', {}]),
            answers(undefined, 'A'),
            answers(undefined, 'B'),
          ],
          says('assistant', 'Ok'),
        ),
      ),
    ]);
    expect(lines).toEqual([
      'user: [{"n":1}]',
      'tool.called get_a a: {}',
      'tool.called get_b b: {}',
      'tool.completed get_a a: A',
      'tool.completed get_b b: B',
      'assistant: Ok',
    ]);
  });

  test('keeps two equal messages that a coarse clock logged at one time', () => {
    const said = log({ span: 1, at: 1 }, 'gen_ai.user.message', { body: { content: 'Well?' } });
    const { lines } = map([
      said,
      said,
      span(1, { time }, chat(undefined, says('assistant', 'Ok'))),
    ]);
    expect(lines).toEqual(['user: Well?', 'user: Well?', 'assistant: Ok']);
  });

  test('makes a call of a log whose span never comes', () => {
    const attributes = chat([says('user', 'Hi')], says('assistant', 'Hello'), {
      'gen_ai.conversation.id': 's',
    });
    const { lines, sessions } = map([
      log({ span: 7, at: 1 }, 'gen_ai.client.inference.operation.details', { attributes }),
    ]);
    expect([sessions[0].session_id, ...lines]).toEqual(['s', 'user: Hi', 'assistant: Hello']);
  });

  test("takes a failed call's messages from the Pydantic AI span above it", () => {
    const history = {
      'gen_ai.operation.name': 'invoke_agent',
      'pydantic_ai.all_messages': JSON.stringify([says('user', 'Hi')]),
    };
    const { lines } = map([
      span(2, { parent: 1, time, error: 'Overloaded' }, chat(undefined)),
      span(1, { time, error: 'Overloaded' }, history),
    ]);
    expect(lines).toEqual(['user: Hi', 'model failed: Overloaded']);
  });

  test("masks a credential in a tool's definition", () => {
    const tools = JSON.stringify([
      { type: 'mcp', server_label: 'x', authorization: 'secret-token' },
    ]);
    const { events } = one(
      chat([says('user', 'Hi')], says('assistant', 'Hello'), { 'gen_ai.tool.definitions': tools }),
    );
    expect(JSON.stringify(events)).toContain('[masked]');
    expect(JSON.stringify(events)).not.toContain('secret-token');
  });
});

describe('the numbers of a call', () => {
  const aiOf = (more) => one(chat(undefined, undefined, more)).named('model.completed')[0].ai;
  const usage = (counts) =>
    Object.fromEntries(Object.entries(counts).map(([name, n]) => [`gen_ai.usage.${name}`, n]));
  const plain = usage({ input_tokens: 100, output_tokens: 10 });

  test.each([
    ['a cache that is part of the input', usage({ 'cache_write.input_tokens': 60 }), 100, 10, 60],
    [
      'a cache that only the total has',
      usage({ cache_write_input_tokens: 60, total_tokens: 170 }),
      160,
      10,
      60,
    ],
    ['a cache larger than the input', usage({ cache_read_input_tokens: 500 }), 600, 10, undefined],
    ['reasoning that only the total has', usage({ total_tokens: 150 }), 100, 50, undefined],
    [
      'a compaction',
      {
        'anthropic.usage.compaction.input_tokens': 7000,
        'anthropic.usage.compaction.output_tokens': 300,
      },
      7100,
      310,
      undefined,
    ],
  ])('come to what is billed with %s', (_, more, ...counts) => {
    const ai = aiOf({ ...plain, ...more });
    expect([ai.input_tokens, ai.output_tokens, ai.cache_write_tokens]).toEqual(counts);
  });

  test.each([
    ['api.groq.com', 'groq'],
    ['localhost', undefined],
    [undefined, undefined],
  ])('name the provider by the host %s, and not by the API', (host, provider) => {
    const ai = aiOf({ 'server.address': host, 'gen_ai.provider.name': 'openai' });
    expect(ai.provider).toBe(provider);
  });
});

describe('OpenInference', () => {
  const llm = (system, request, more = {}) => ({
    'openinference.span.kind': 'LLM',
    'llm.system': system,
    'input.mime_type': 'application/json',
    'input.value': JSON.stringify(request),
    ...more,
  });
  const stale = {
    'llm.input_messages.0.message.role': 'user',
    'llm.input_messages.0.message.content': 'Old',
  };
  const dropped = { raw: { droppedAttributesCount: 9 } };

  test("reads the library's own request and reply when attributes were dropped", () => {
    const messages = [
      { role: 'user', content: 'Old' },
      { role: 'assistant', content: 'Older' },
      { role: 'user', content: 'New' },
    ];
    const reply = {
      choices: [{ message: { role: 'assistant', content: 'Newest' } }],
      usage: { prompt_tokens: 7 },
    };
    const { lines, named } = one(
      llm('openai', { model: 'm', messages }, { ...stale, 'output.value': JSON.stringify(reply) }),
      dropped,
    );
    expect(lines).toEqual(['user: New', 'assistant: Newest']);
    expect(named('model.requested')[0].body.body).toEqual({ model: 'm', messages });
    expect(named('model.completed')[0].ai.input_tokens).toBe(7);
  });

  test('trusts no flattened message when attributes were dropped and there is no other copy', () => {
    expect(one({ ...stale, 'openinference.span.kind': 'LLM' }, dropped).lines).toEqual([
      'gap: truncated',
    ]);
  });

  test("keeps Anthropic's mark on a result that is an error", () => {
    const content = [
      { type: 'tool_result', tool_use_id: 't', content: 'No such shelf', is_error: true },
    ];
    const { lines } = one(
      llm('anthropic', { model: 'm', messages: [{ role: 'user', content }] }, stale),
    );
    expect(lines[0]).toMatch(/^tool.failed .* t: No such shelf$/);
  });

  test("rebuilds the Agents SDK's request from its input and the response", () => {
    const input = [{ role: 'user', content: 'Hi' }];
    const echoed = { id: 'resp_1', created_at: 1, instructions: 'Be kind.', model: 'm', top_p: 1 };
    const tools = [{ type: 'function', name: 'get', output_schema: null }];
    const requestOf = (more) =>
      one(
        llm('openai', input, {
          'llm.invocation_parameters': JSON.stringify(echoed),
          'llm.input_messages.0.message.role': 'system',
          'llm.input_messages.0.message.content': 'Be kind.',
          ...more,
        }),
      ).named('model.requested')[0].body.body;
    const response = JSON.stringify({ ...echoed, object: 'response', output: [], tools });
    expect(requestOf({ 'output.value': response })).toEqual({
      model: 'm',
      top_p: 1,
      instructions: 'Be kind.',
      input,
      tools: [{ type: 'function', name: 'get' }],
    });
    expect(Object.keys(requestOf({}))).toEqual(['model', 'top_p', 'messages']);
  });

  test("counts every pass that the provider's own reply lists", () => {
    const last = { input_tokens: 20, output_tokens: 3 };
    const usage = { ...last, iterations: [{ input_tokens: 900, output_tokens: 70 }, last] };
    const more = { 'llm.token_count.prompt': 20, 'output.value': JSON.stringify({ usage }) };
    expect(one(llm('anthropic', {}, more)).named('model.completed')[0].ai).toMatchObject({
      input_tokens: 920,
      output_tokens: 73,
    });
  });

  test('sees a LangChain failure that was handled, and so has no error status', () => {
    const output = {
      type: 'tool',
      data: { content: 'Jammed', tool_call_id: 'c', status: 'error' },
    };
    const attributes = {
      'openinference.span.kind': 'TOOL',
      'tool.name': 'print',
      'input.value': '3',
      'output.value': JSON.stringify(output),
    };
    expect(one(attributes).lines).toEqual([
      'tool.called print c: 3',
      'tool.failed print c: Jammed',
    ]);
  });
});

describe('nothing is silent', () => {
  const [question, reply] = [says('user', 'Hi'), says('assistant', 'Hello')];

  test.each([
    ['no_content', chat(undefined), /without its messages/],
    [
      'truncated',
      chat([], reply, { 'gen_ai.input.messages': '[{"role":"user","par' }),
      /truncated/,
    ],
    ['truncated', chat([question], reply, { 'anthropic.content.truncated': true }), /truncated/],
    ['truncated', tool('get', 'a', { 'anthropic.content.truncated': true }), /truncated/],
    ['hidden', chat([], reply, { 'gen_ai.input.messages': '__REDACTED__' }), /hid content/],
    [
      'unread_dialect',
      chat(undefined, undefined, { 'gen_ai.prompt.0.content': 'Hi' }),
      /gen_ai.prompt.0.content/,
    ],
    ['unread_dialect', { 'mlflow.spanInputs': '{"q":1}' }, /mlflow.spanInputs/],
    ['unread_dialect', chat([{ speaker: 'user' }], reply), /does not read/],
    [
      'too_large',
      chat([], reply, { 'gen_ai.input.messages': `${'['.repeat(99)}${']'.repeat(99)}` }),
      /too large/,
    ],
    ['too_large', chat([says('user', 'x'.repeat(9_000_000))], reply), /too large/],
    ['too_large', chat(Array(600).fill(says('user', 'Hi')), reply), /too large/],
  ])('%s %#', (reason, attributes, note) => {
    const { lines, notes } = one(attributes);
    expect(lines.filter((line) => line.startsWith('gap'))).toEqual([`gap: ${reason}`]);
    expect(notes).toMatch(note);
  });

  test('a call with no content still counts, and claims no request', () => {
    const { named } = one(chat(undefined, undefined, { 'gen_ai.usage.output_tokens': 4 }));
    expect(named('model.requested')[0].content_capture).toBe('DISABLED');
    expect(named('model.completed')[0].ai.output_tokens).toBe(4);
  });
});
