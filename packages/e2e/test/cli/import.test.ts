import { expect, test } from 'vitest';
import { jsonLines, Workbench } from '../../support/cli.js';

const bench = new Workbench();
const user = (content) => ({ role: 'user', content });
const call = (text) => ({
  id: 'c1',
  type: 'function',
  function: { name: 'find', arguments: text },
});
const messages = [
  user('Où est mon café? 🙂\r\n'),
  { role: 'assistant', content: '', tool_calls: [call('{ "n": 1.10 }')] },
  { role: 'tool', tool_call_id: 'c1', content: 'Error: closed' },
  { role: 'assistant', content: null, tool_calls: [call('{broken')] },
  { role: 'tool', tool_call_id: 'c1', content: '' },
];
const payloads = async (id) =>
  (await bench.stored(id)).map(({ type, text }) => [type, JSON.parse(text)]);

test('a transcript is stored with its strings unchanged, and only once', async () => {
  const args = [
    'import',
    bench.write('a.jsonl', jsonLines({ id: 'a', messages })),
    '--error-prefix',
    'Error',
  ];
  const first = await bench.runJson(...args);
  expect(first).toMatchObject({ status: 0, stderr: expect.stringContaining('2000-01-01') });
  expect(first.json).toEqual({ sessions: ['a'], accepted: 6, duplicate: 0, rejected: 0 });
  expect(await payloads('a')).toEqual([
    ['message.completed', messages[0]],
    ['message.completed', { role: 'assistant', content: '' }],
    ['tool.called', { call_id: 'c1', name: 'find', arguments: '{ "n": 1.10 }' }],
    ['tool.failed', { call_id: 'c1', error: 'Error: closed' }],
    ['tool.called', { call_id: 'c1', name: 'find', arguments: '{broken' }],
    ['tool.completed', { call_id: 'c1', result: '' }],
  ]);
  expect((await bench.runJson(...args)).json).toEqual({
    sessions: ['a'],
    accepted: 0,
    duplicate: 6,
    rejected: 0,
  });
});

test('every way of saving a conversation names the same session', async () => {
  const files = Object.entries({
    array: JSON.stringify(messages),
    object: JSON.stringify({ messages }, null, 2),
    list: JSON.stringify([{ messages }], null, '\t'),
    log: jsonLines(...messages),
    windows: `\uFEFF\r\n${JSON.stringify(messages, null, 2).replaceAll('\n', '\r\n')}\r\n\r\n`,
  }).map(([name, text]) => bench.write(name, text));
  const { status, json } = await bench.runJson('import', ...files);
  expect([status, json]).toEqual([
    0,
    { sessions: [expect.stringMatching(/^chat-\w{16}$/)], accepted: 6, duplicate: 24, rejected: 0 },
  ]);
});

test('each bad line is named, and the good ones are stored', async () => {
  const good = (id) => jsonLines({ id, messages: [user('Hi')] });
  const lines = [
    good('b1'),
    '{"id":\n',
    '\n',
    '42\n',
    jsonLines({ messages: [user('x'), { content: 'y' }] }),
    jsonLines({ id: 'b1', messages: [user('Other')] }),
    good(7),
  ];
  const bytes = Buffer.concat([Buffer.from(lines.join('')), Buffer.from('"caf\xe9"', 'latin1')]);
  const { status, stderr, json } = await bench.runJson(
    'import',
    bench.write('b', bytes),
    'missing',
  );
  expect([status, json.sessions]).toEqual([1, ['b1', '7']]);
  expect(stderr.split('\n').filter((line) => line.startsWith('error'))).toEqual(
    [
      /b: line 2: is not valid JSON/,
      /b: line 4: is not in a format/,
      /b: line 5: message 2: .*"role"/,
      /b: line 6: .*different conversation \(b: line 1\)/,
      /b: line 8: is not valid UTF-8/,
      /missing: no such file/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

test('an event that cannot be kept is refused alone, and fits in once mended', async () => {
  const file = (...texts) => bench.write('c', jsonLines({ id: 'c', messages: texts.map(user) }));
  const cut = await bench.runJson(
    'import',
    file('one', 'half \ud83d', 'x'.repeat(2 ** 20), 'four'),
  );
  expect(cut).toMatchObject({ status: 1, json: { accepted: 2, rejected: 2 } });
  expect(cut.stderr).toMatch(/line 1: message 2: .*Unicode.*\n.*line 1: message 3: .*1048576/);
  const mended = await bench.runJson('import', file('one', 'two', 'three', 'four', 'five'));
  expect(mended).toMatchObject({ status: 0, json: { accepted: 3, duplicate: 2 } });
  const changed = await bench.runJson('import', file('one', 'TWO'));
  expect(changed).toMatchObject({ status: 1, json: { duplicate: 1, rejected: 1 } });
  expect(changed.stderr).toContain('message 2: IDEMPOTENCY_CONFLICT');
  expect((await payloads('c')).map(([, { content }]) => content)).toEqual([
    'one',
    'two',
    'three',
    'four',
    'five',
  ]);
});

test('Anthropic, LangChain, Responses and AI SDK transcripts are read, with numbers as spelled', async () => {
  const conversations = [
    {
      system: 'Be brief.',
      messages: [
        {
          role: 'assistant',
          content: [{ type: 'tool_use', id: 't', name: 'f', input: { n: 'BIG' } }],
        },
      ],
    },
    [
      {
        lc: 1,
        type: 'constructor',
        id: ['langchain_core', 'messages', 'HumanMessage'],
        kwargs: { content: 'Hi' },
      },
    ],
    [{ type: 'function_call_output', call_id: 'r', output: 'ok' }],
    [
      {
        role: 'assistant',
        content: [{ type: 'tool-call', toolCallId: 'v', toolName: 'f', input: {} }],
      },
    ],
  ];
  const text = jsonLines(...conversations).replace('"BIG"', '9007199254740993');
  const { json } = await bench.runJson('import', bench.write('d', text));
  const stored = await Promise.all(json.sessions.map((id) => bench.stored(id)));
  expect(stored.flat().map((event) => event.text)).toEqual([
    '{"role":"system","content":"Be brief."}',
    '{"call_id":"t","name":"f","arguments":{"n":9007199254740993}}',
    '{"role":"user","content":"Hi"}',
    '{"call_id":"r","result":"ok"}',
    '{"call_id":"v","name":"f","arguments":{}}',
  ]);
});

test("a file's own times are used, in the order of its messages", async () => {
  const times = [
    '2026-03-01 11:00:00+0100',
    1772359201,
    undefined,
    '2026-03-01T09:00:00Z',
    '2026-03-01 12:00:02.5+02',
  ];
  const file = bench.write(
    'e',
    JSON.stringify(times.map((timestamp) => ({ ...user('Hi'), timestamp }))),
  );
  const { stderr } = await bench.run('import', file, '--session', 'e', '--customer', 'acme');
  expect(stderr).toContain('run backwards');
  expect((await bench.stored('e', 'acme')).map(({ at }) => at)).toEqual([
    '2026-03-01T11:00:00+01:00',
    ...Array(3).fill('2026-03-01T10:00:01.000Z'),
    '2026-03-01T12:00:02.5+02:00',
  ]);
});

test('a log adds its new lines after a rewind, and after its sub-agent was stored alone', async () => {
  const line = (uuid, parentUuid, type, content, more) => ({
    ...{ type, sessionId: 'log', uuid, parentUuid, ...more },
    message: { role: type, content },
  });
  const result = [{ type: 'tool_result', tool_use_id: 't', content: 'Done' }];
  const lines = [
    line('1', null, 'assistant', [{ type: 'tool_use', id: 't', name: 'Task', input: {} }]),
    line('2', '1', 'user', result, { toolUseResult: { agentId: '7' } }),
    line('3', '2', 'user', 'Taken back'),
    line('4', '2', 'user', 'Kept'),
  ];
  const side = bench.write(
    'side',
    jsonLines(line('s', null, 'user', 'Go', { isSidechain: true, agentId: '7' })),
  );
  const importFirst = async (count) =>
    (await bench.runJson('import', bench.write('log', jsonLines(...lines.slice(0, count))), side))
      .json;
  expect(await importFirst(1)).toMatchObject({ accepted: 2, duplicate: 0, rejected: 0 });
  expect(await importFirst(3)).toMatchObject({ accepted: 2, duplicate: 2, rejected: 0 });
  expect(await importFirst(4)).toMatchObject({ accepted: 2, duplicate: 4, rejected: 0 });
});

test('--session refuses two conversations, and stores neither', async () => {
  const { status, stderr } = await bench.run(
    'import',
    bench.write('f', jsonLines([user('1')], [user('2')])),
    '--session',
    'f',
  );
  expect([status, stderr]).toEqual([1, expect.stringContaining('line 2: --session')]);
  expect(await bench.stored('f')).toEqual([]);
});

test('a wrong key fails with the cause, and is not printed', async () => {
  const args = ['import', '-', '--api-key', 'nxs_wrong'];
  const { status, stderr } = await bench.server.run(args, { input: jsonLines(messages) });
  expect([status, stderr]).toEqual([1, expect.stringContaining('UNAUTHENTICATED')]);
  expect(stderr).not.toContain('nxs_wrong');
});

test('an import larger than what it holds in memory arrives whole', async () => {
  const bulky = Array.from({ length: 20 }, (_, at) => user(`${at}`.padEnd(900_000, '.')));
  const { json } = await bench.runJson(
    'import',
    bench.write('g', jsonLines({ id: 'g', messages: bulky })),
  );
  expect(json).toEqual({ sessions: ['g'], accepted: 20, duplicate: 0, rejected: 0 });
});
