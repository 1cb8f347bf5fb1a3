import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildTranscript, decodePayload } from '@rainlib/nexus-replay-view';
import { readUsage } from '@rainlib/nexus-sdk/internal';
import { afterAll, afterEach, describe, expect, test } from 'vitest';
import { EXPECTED } from '../../../otlp/test/library-chat.js';
import { transcript } from '../../../otlp/test/telemetry.js';
import { Problems } from '../client/problems.js';
import { EarlierImports } from './earlier-imports.js';
import { Importer } from './importer.js';

const SAMPLES = fileURLToPath(
  new URL('../../../../conformance/releases/transcripts', import.meta.url),
);
const folder = mkdtempSync(join(tmpdir(), 'nexus-import-'));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => {
  process.exitCode = 0;
});

async function importPaths(paths, flags = {}, limits = undefined) {
  const [said, events] = [[], []];
  const note = (text) => said.push(text.replaceAll(`${folder}/`, ''));
  const add = async ({ sessionId, span }) => {
    const { 'nexus.replay': replay, 'nexus.ai': ai = {} } = JSON.parse(span.attributes_json);
    events.push({ ...replay, sessionId, ai, span, payload: JSON.parse(span.output_preview) });
  };
  const sink = { problems: new Problems(note), note, add };
  const [summary] = await new Importer(sink, new EarlierImports(sink), flags, limits).importFiles(
    paths,
  );
  sink.problems.sumUp();
  const errors = said.filter((text) => text.startsWith('error'));
  return { events, errors, notes: said.join('\n'), formats: [...summary.formats] };
}

function write(name, ...lines) {
  const text = lines.map((line) => (typeof line === 'string' ? line : JSON.stringify(line)));
  writeFileSync(join(folder, name), text.join('\n'));
  return join(folder, name);
}

const importLines = (...lines) => importPaths([write('f', ...lines)]);

/** The conversation as a viewer joins it: a line for each message, and for each call. */
function asViewed(events) {
  const steps = events.map((event) => ({
    ...event,
    customer: '',
    traceId: event.span.trace_id,
    spanId: event.span.span_id,
    view: decodePayload(event.schema, event.payload),
  }));
  const flat = (value) => (typeof value === 'string' ? value : JSON.stringify(value));
  return buildTranscript(steps).map(({ view, runs }) => {
    if (view.kind === 'message') return `${view.role}: ${view.parts.map((part) => part.text)}`;
    const result = runs.get(view)?.result?.view;
    return `${view.name}${flat(view.value)} ${result?.phase} ${flat(result?.value)}`;
  });
}

/** For each result: its tool, the arguments of the call that it is linked to, and its `outcome`. */
function linksIn(events) {
  return events
    .filter(({ type }) => /^tool\.(completed|failed)/.test(type))
    .map(({ ai }) => {
      const args = events.find(({ span }) => span.span_id === ai.answers)?.payload.arguments;
      return [ai.tool, typeof args === 'string' ? JSON.parse(args) : args, ai.outcome];
    });
}

const user = (content) => ({ role: 'user', content });

describe.each([
  [
    'claude-code.jsonl',
    'Claude Code session log',
    { id: 'claude-code-1', hasUsage: true, flagsSuccess: true },
  ],
  [
    'codex.jsonl',
    'Codex session log',
    { id: 'codex-1', system: true, hasUsage: true, cannotFail: true },
  ],
  ['chatgpt.json', 'ChatGPT export', { id: 'chatgpt-1' }],
  ['pydantic-ai.json', 'Pydantic AI history', { flagsSuccess: true, system: true, hasUsage: true }],
  ['ai-sdk-ui.json', 'AI SDK messages', { flagsSuccess: true }],
  ['ai-sdk-4.json', 'AI SDK messages', {}],
  ['gemini.json', 'Gemini contents', { system: true }],
  ['bedrock.json', 'Bedrock Converse', { system: true }],
  ['openai-agents.json', 'OpenAI Agents SDK items', {}],
  ['sharegpt.json', 'ShareGPT', { id: 'sharegpt-1', system: true, cannotFail: true }],
  ['typed-values.jsonl', 'messages with typed values', { cannotFail: true }],
  ['nested-messages.jsonl', 'messages nested under "message"', {}],
])('%s', (file, format, { id, system, hasUsage, cannotFail, flagsSuccess }) => {
  test('gives its conversation, with each result joined to its call', async () => {
    const { events, errors, formats, notes } = await importPaths([join(SAMPLES, file)]);
    expect([errors, formats]).toEqual([[], [format]]);
    expect(notes).not.toContain('not understood');
    expect(asViewed(events)).toEqual([
      ...(system ? ['system: You tend the greenhouse.'] : []),
      'user: How damp is bed 4?',
      expect.stringMatching(/^moisture{"bed":4} completed .*{"percent":31}/),
      expect.stringMatching(
        `^water{"bed":4,"litres":2} ${cannotFail ? 'completed' : 'failed'} .*valve is stuck`,
      ),
      'assistant: Bed 4 is at 31%, and the valve is stuck.',
    ]);
    expect(events[0].sessionId).toEqual(id ?? expect.stringMatching(/^chat-/));
    const outputTokens = events.flatMap(({ payload }) => payload.usage?.output_tokens ?? []);
    expect(outputTokens).toEqual(hasUsage ? [9, 12] : []);
    expect(linksIn(events).sort()).toEqual([
      ['moisture', { bed: 4 }, flagsSuccess ? undefined : 'unknown'],
      ['water', { bed: 4, litres: 2 }, cannotFail ? 'unknown' : undefined],
    ]);
  });
});

describe('OTLP JSON', () => {
  const sample = join(SAMPLES, 'otlp.jsonl');
  const [logs, traces] = readFileSync(sample, 'utf8').trim().split('\n');

  test("joins a collector's traces and logs, in one file or several", async () => {
    const { events, errors, formats } = await importPaths([sample]);
    expect([errors, formats]).toEqual([[], ['OTLP JSON']]);
    expect(transcript(events.map(({ span }) => span))).toEqual(EXPECTED);
    expect(events[0]).toMatchObject({ sessionId: 'desk', ai: { agent: 'librarian' } });
    const timesAsNumbers = traces.replace(/"(\d{19})"/g, '$1');
    const apart = await importPaths([write('traces', timesAsNumbers), write('logs', logs)]);
    expect(apart.events).toEqual(events);
  });

  test.each([
    [
      '{"resourceSpans":[{"scopeSpans":7}]}',
      /line 1: is not valid OTLP: scopeSpans must be a list/,
    ],
    ['{"resourceMetrics":[]}', /no span is a model call or a tool/],
  ])('%s stores nothing, and says why', async (line, reason) => {
    const { events, errors } = await importLines(line);
    expect([events, errors[0]]).toEqual([[], expect.stringMatching(reason)]);
  });

  test('--session names its one session, and is refused for several', async () => {
    const { events } = await importPaths([sample], { session: 'mine' });
    expect(transcript(events.map(({ span }) => span))).toEqual(EXPECTED);
    expect(new Set(events.flatMap((each) => [each.sessionId, each.session_id]))).toEqual(
      new Set(['mine']),
    );
    const other = write(
      'other',
      traces.replaceAll('"desk"', '"hall"').replace(/"0{31}/g, `"${'1'.repeat(31)}`),
    );
    await expect(importPaths([sample, other], { session: 'mine' })).rejects.toThrow(
      /names one session/,
    );
  });
});

describe('agent logs', () => {
  const line = (uuid, type, content, more = {}) => ({
    type,
    sessionId: 's',
    uuid,
    message: { role: type, content },
    ...more,
  });

  test("a sub-agent's log joins its session, under its own name and IDs", async () => {
    const main = write('main', line('a', 'user', 'Weed bed 2.'));
    const side = write('side', line('b', 'user', 'Weed.', { isSidechain: true, agentId: '7' }));
    const { events, errors } = await importPaths([main, side]);
    expect(errors).toEqual([]);
    expect(events.map(({ sessionId, ai }) => [sessionId, ai.agent])).toEqual([
      ['s', undefined],
      ['s', 'agent-7'],
    ]);
    expect(new Set(events.flatMap(({ span }) => [span.span_id, span.trace_id])).size).toBe(4);
    expect((await importPaths([side])).events).toEqual([events[1]]);
  });

  test('an API error is a failure, and a line that was written twice is stored once', async () => {
    const error = line('b', 'assistant', [{ type: 'text', text: 'Overloaded' }], {
      isApiErrorMessage: true,
    });
    const { events, notes } = await importLines(line('a', 'user', 'Hi'), error, error);
    expect(events.map(({ type }) => type)).toEqual(['message.completed', 'model.failed']);
    expect(events[1].payload).toEqual({ error: 'Overloaded' });
    expect(notes).toContain('repeated line (1)');
  });

  test('what is left out is named', async () => {
    const { notes } = await importPaths([join(SAMPLES, 'claude-code.jsonl')]);
    expect(notes).toContain('records that are not stored: summary (1), progress (1)');
    expect(notes).toContain(
      'fields that are not stored: cwd (6), parentUuid (5), toolUseResult (1)',
    );
  });

  test('a Codex log of the early form is read, and an unknown item is kept', async () => {
    const { events, notes } = await importLines(
      { id: 'early', timestamp: '2025-08-01T10:00:00Z', instructions: null },
      { record_type: 'state' },
      { type: 'message', ...user('Hi') },
      { type: 'new_kind', size: 1 },
    );
    expect(events.map(({ sessionId, payload }) => [sessionId, payload.content])).toEqual([
      ['early', 'Hi'],
      ['early', [{ type: 'new_kind', size: 1 }]],
    ]);
    expect(notes).toContain('kept as JSON: new_kind (1)');
  });
});

describe('tool results', () => {
  const calls = (...list) => ({
    role: 'assistant',
    tool_calls: list.map(([name, args]) => ({ id: 'c', function: { name, arguments: args } })),
  });
  const result = (content, name) => ({ role: 'tool', tool_call_id: 'c', name, content });

  test('are linked only where one call fits', async () => {
    const { events } = await importLines([
      calls(['dig', 1]),
      user('Not that.'),
      ...[calls(['dig', 2]), result('')],
      ...[calls(['dig', 3], ['sow', 4]), result('', 'sow'), result('')],
      ...[calls(['dig', 5], ['dig', 6]), result(''), result('')],
      result(''),
    ]);
    expect(linksIn(events).map(([tool, args]) => `${tool} ${args}`)).toEqual([
      ...['dig 2', 'sow 4', 'dig 3'],
      ...['dig undefined', 'dig undefined', 'undefined undefined'],
    ]);
  });

  const block = (fields) =>
    user([{ type: 'tool_result', tool_use_id: 'c', content: 'x', ...fields }]);
  const sdk = (output) => ({
    role: 'tool',
    content: [{ type: 'tool-result', toolCallId: 'c', output }],
  });
  const codex = (output) => ({
    type: 'response_item',
    payload: { type: 'function_call_output', call_id: 'c', output },
  });
  test.each([
    ['unknown', result('Error: nothing says that this is one')],
    ['failed', result('{"isError":true,"content":[]}')],
    ['failed', result('An error occurred while running the tool. Please try again.')],
    ['unknown', block({})],
    ['completed', block({ is_error: false })],
    ['completed', block({ type: 'web_search_tool_result' })],
    ['completed', { type: 'web_search_call', id: 'c', status: 'completed' }],
    ['completed', { type: 'tool', data: { tool_call_id: 'c', content: 'x', status: 'success' } }],
    [
      'failed',
      { type: 'tool', content: 'Error: x\n Please fix your mistakes.', status: 'success' },
    ],
    ['completed', sdk({ type: 'text', value: 'x' })],
    ['failed', sdk({ type: 'json', value: { isError: true, content: [] } })],
    ['completed', user([{ toolResult: { toolUseId: 'c', content: [], status: 'success' } }])],
    ['failed', codex('{"output":"no","metadata":{"exit_code":2}}')],
    ['failed', codex('Chunk ID: 1\nWall time: 1 seconds\nProcess exited with code 1\nOutput:\n')],
    ['completed', codex('Exit code: 0\nOutput:\nExit code: 1')],
    ['unknown', codex('The file says\nExit code: 1')],
  ])('end as %s: %j', async (ending, message) => {
    const { type, ai } = (
      await importLines(message.payload ? message : [user('Go'), message])
    ).events.at(-1);
    expect(ai.outcome ?? type.slice('tool.'.length)).toBe(ending);
  });

  test('do not change the name of a session that is named after its content', async () => {
    const { events } = await importLines([
      user('Go'),
      { type: 'computer_call', call_id: 'a', id: 'i', actions: [{ type: 'wait' }] },
      { type: 'program_call_output', call_id: 'b', result: 'done' },
      { type: 'image_generation_call', id: 'g', status: 'generating', result: 'AAAA' },
      { type: 'function_call_output', call_id: 'c', output: "Tool 'x' not found." },
    ]);
    expect(events[0].sessionId).toBe('chat-23404ba70666be99');
  });
});

/** Each message, after its agent if it has one. */
const saidIn = (events) =>
  events
    .filter(({ type }) => type === 'message.completed')
    .map((event) => `${event.ai.agent ? `${event.ai.agent} ` : ''}${asViewed([event])}`);

describe('a Claude Code log', () => {
  const line = (uuid, parentUuid, type, content, more = {}) => ({
    ...{ type, sessionId: 's', uuid, parentUuid, ...more },
    message: { role: type, content },
  });
  const queue = (operation, content) => ({
    type: 'queue-operation',
    sessionId: 's',
    operation,
    content,
  });
  const attached = (prompt, commandMode = 'prompt') => ({
    ...{ type: 'attachment', sessionId: 's' },
    attachment: { type: 'queued_command', commandMode, prompt },
  });
  const task = (id) => [{ type: 'tool_use', id, name: 'Task', input: { id } }];
  const answer = (id) => [{ type: 'tool_result', tool_use_id: id, content: 'Done' }];

  test('has each prompt that was typed while the agent worked, once', async () => {
    const { events } = await importLines(
      ...[queue('enqueue', 'A'), queue('dequeue'), line('1', null, 'user', 'A')],
      ...[queue('enqueue', 'taken back'), queue('popAll')],
      ...[queue('enqueue', 'B'), queue('remove')],
      ...[queue('enqueue', 'C'), queue('remove'), attached('C')],
      ...[queue('enqueue', 'C'), attached([{ type: 'text', text: 'C' }]), queue('remove', 'C')],
      ...[attached('D'), attached('E', 'task-notification'), queue('enqueue', 'still waiting')],
    );
    expect(saidIn(events).join()).toBe('user: A,user: B,user: C,user: C,user: D,system: E');
  });

  test("does not give the program's words to the user", async () => {
    const { events } = await importLines(
      line('1', null, 'user', 'Summary', { isCompactSummary: true }),
      line('2', '1', 'user', [{ type: 'text', text: 'Caveat' }], { isMeta: true }),
      line('3', '2', 'user', '<local-command-stdout>Set</local-command-stdout>'),
      line('4', '3', 'user', 'What is <local-command-stdout>?'),
    );
    expect(events.map(({ payload }) => payload.role).join()).toBe('system,system,system,user');
  });

  test('sets a rewound branch apart, but not parallel tools or a compaction', async () => {
    const { events } = await importLines(
      line('1', null, 'user', 'A'),
      ...[line('2', '1', 'assistant', task('x')), line('3', '2', 'assistant', task('y'))],
      ...[line('4', '3', 'user', answer('y')), line('5', '2', 'user', answer('x'))],
      ...[line('6', '4', 'user', 'B'), line('7', '6', 'assistant', 'b')],
      { type: 'progress', sessionId: 's', uuid: '8', parentUuid: '4' },
      line('9', '8', 'user', 'C'),
      { type: 'system', sessionId: 's', uuid: '10', parentUuid: null, content: 'Compacted' },
      line('11', '10', 'user', 'D'),
    );
    expect(saidIn(events)).toEqual([
      ...['user: A', 'rewound user: B', 'rewound assistant: b'],
      ...[
        'system: The user went back by 1 prompt here.',
        'user: C',
        'system: Compacted',
        'user: D',
      ],
    ]);
  });

  test('nests each sub-agent under its call, in any order of the files', async () => {
    const inAgent = (agentId, more) => ({ isSidechain: true, agentId, ...more });
    const files = [
      write('inner', line('i', null, 'user', 'Go', inAgent('inner'))),
      write('agent-beside.jsonl', line('b', null, 'user', 'Go', inAgent('beside'))),
      write('stray', line('s', null, 'user', 'Go', inAgent('stray'))),
      write(
        'outer',
        line('o', null, 'assistant', task('z'), inAgent('outer')),
        line(
          'p',
          'o',
          'user',
          answer('z'),
          inAgent('outer', { toolUseResult: { agentId: 'inner' } }),
        ),
      ),
      write(
        'main',
        line('1', null, 'assistant', [...task('w'), ...task('x'), ...task('y')]),
        { type: 'progress', sessionId: 's', parentToolUseID: 'y', data: { agentId: 'outer' } },
        line('2', '1', 'user', 'Go', { parent_tool_use_id: 'w' }),
      ),
    ];
    write('agent-beside.meta.json', { toolUseId: 'x' });
    for (const paths of [files, files.toReversed()]) {
      const { events } = await importPaths(paths);
      const callAt = (id) => events.find(({ span }) => span.span_id === id)?.payload.call_id;
      const starts = events.map(({ ai }) => `${ai.agent} ${ai.parent_call} ${callAt(ai.parent)}`);
      expect(new Set(starts)).toEqual(
        new Set([
          ...['undefined undefined undefined', 'agent-stray undefined undefined', 'agent-w w w'],
          ...['agent-beside x x', 'agent-outer y y', 'agent-inner z z'],
        ]),
      );
      expect(new Set(events.map(({ ai }) => ai.run)).size).toBe(6);
    }
  });

  test('keeps its name if it has no session ID', async () => {
    const lines = [
      line('1', null, 'user', 'A', { isMeta: true }),
      attached('B'),
      line('2', '1', 'user', 'C'),
    ];
    const { events } = await importLines(...lines.map(({ sessionId, ...rest }) => rest));
    expect([events.length, events[0].sessionId]).toEqual([3, 'chat-58dd7971fb29af0f']);
  });

  test('that is empty gets a note, and is no failure', async () => {
    const { notes, errors } = await importLines();
    expect([notes, errors, process.exitCode ?? 0]).toEqual(['f is empty', [], 0]);
  });
});

describe('a Codex log', () => {
  const line = (type, payload, second = 0) => ({
    timestamp: `2026-03-01T10:00:0${second}Z`,
    type,
    payload,
  });
  const said = (role, text, second) =>
    line(
      'response_item',
      { type: 'message', role, content: [{ type: 'input_text', text }] },
      second,
    );
  const counted = (usage, total, second) =>
    line(
      'event_msg',
      { type: 'token_count', info: { last_token_usage: usage, total_token_usage: total } },
      second,
    );
  const turn = (text, tokens, total, second) => [
    said('user', text),
    said('assistant', text.toLowerCase(), second),
    counted({ input_tokens: tokens }, total, second),
  ];
  const usageIn = (events) =>
    events.filter(({ payload }) => payload.usage).map(({ payload }) => readUsage(payload.usage));
  const inputIn = ({ events }) => usageIn(events).map(({ inputTokens }) => inputTokens);
  const parent = [line('session_meta', { id: 'p' }), ...turn('A', 10, 10)];
  const fork = (second) =>
    write(
      'fork',
      line('session_meta', { id: 'f', forked_from_id: 'p' }),
      ...parent,
      parent[0],
      ...turn('B', 20, 30, second),
    );

  test("of a fork counts only its own usage, with or without its parent's log", async () => {
    expect(inputIn(await importPaths([write('parent', ...parent), fork(0)]))).toEqual([10, 20]);
    const alone = await importPaths([fork(2)]);
    expect([inputIn(alone), saidIn(alone.events).length]).toEqual([[20], 4]);
    expect(alone.notes).toContain("token_count of a fork's parent (1)");
  });

  test('sets the turns that were rolled back apart, and counts every call', async () => {
    const result = await importLines(
      ...[...parent, ...turn('B', 20, 30), said('user', '<turn_aborted>')],
      line('event_msg', { type: 'thread_rolled_back', num_turns: 1 }),
      ...[said('user', 'C'), counted({ input_tokens: 5 }, 35)],
    );
    expect(saidIn(result.events).slice(0, -1)).toEqual([
      ...['user: A', 'assistant: a', 'rewound user: B', 'rewound assistant: b'],
      ...[
        'rewound user: <turn_aborted>',
        'system: The user went back by 1 prompt here.',
        'user: C',
      ],
    ]);
    expect(inputIn(result)).toEqual([10, 20, 5]);
  });

  test("has cached and reasoning tokens, as Pydantic AI's history has", async () => {
    const usage = { input_tokens: 9, output_tokens: 5 };
    const { events } = await importLines(
      ...[parent[0], said('assistant', 'a')],
      counted({ ...usage, cached_input_tokens: 8, reasoning_output_tokens: 4 }, 1),
      ...[
        { ...usage, cache_read_tokens: 8, output_reasoning_tokens: 4 },
        {
          request_tokens: 9,
          response_tokens: 5,
          details: { cached_tokens: 8, reasoning_tokens: 4 },
        },
      ].map((own) => [
        { kind: 'response', parts: [{ part_kind: 'text', content: 'a' }], usage: own },
      ]),
    );
    const counts = { inputTokens: 9, cachedTokens: 8, outputTokens: 5, reasoningTokens: 4 };
    expect(usageIn(events)).toEqual([counts, counts, counts]);
  });

  test('keeps the items that have no role', async () => {
    const content = [{ type: 'input_text', text: 'Checked' }];
    const { events, errors, notes } = await importLines(
      parent[0],
      line('response_item', { type: 'agent_message', author: '/root/a', content }),
      line('response_item', { type: 'ghost_snapshot', ghost_commit: { id: 'g' } }),
      line('response_item', { type: 'new_kind', content }),
    );
    expect([errors, events.length]).toEqual([[], 3]);
    expect(events[0].payload).toEqual({ role: 'agent', content, extra: { author: '/root/a' } });
    expect(notes).toContain('kept as JSON: ghost_snapshot (1), new_kind (1)');
  });
});

describe('a ChatGPT export', () => {
  const [chat] = JSON.parse(readFileSync(join(SAMPLES, 'chatgpt.json'), 'utf8'));

  test('keeps the sources of an answer, also those of an empty message', async () => {
    const node = (parent, role, text, metadata) => ({
      parent,
      message: { author: { role }, content: { content_type: 'text', parts: [text] }, metadata },
    });
    const sources = [
      { search_result_groups: [{ domain: 'a.example' }] },
      { citations: [{ url: 'b.example' }] },
    ];
    const mapping = {
      a: node(null, 'tool', '', sources[0]),
      b: node('a', 'assistant', 'Hi', sources[1]),
    };
    const { events } = await importLines({ id: 'c', mapping });
    expect(events.map(({ payload }) => payload.extra)).toEqual([{ sources }]);
  });

  test('gives the branch that ends at its current node', async () => {
    const { events, notes } = await importLines({ ...chat, current_node: 'old' });
    expect(asViewed(events).at(-1)).toBe('assistant: An answer that was replaced.');
    expect(notes).toContain('message on another branch (5)');
  });

  test('is refused if it forks and does not say which branch was kept', async () => {
    const { events, errors } = await importLines({ ...chat, current_node: null });
    expect([events, errors]).toEqual([[], [expect.stringContaining('"current_node"')]]);
  });

  test('is read once if its parents form a circle', async () => {
    const mapping = { ...chat.mapping, root: { parent: 'n7' } };
    expect(asViewed((await importLines({ ...chat, mapping })).events)).toHaveLength(4);
  });
});

test("a call without an ID that got no answer does not take a later call's", async () => {
  const call = (bed) => ({ role: 'model', parts: [{ functionCall: { name: 'f', args: bed } }] });
  const answer = { role: 'user', parts: [{ functionResponse: { name: 'f', response: 'dry' } }] };
  const { events } = await importLines([
    call(1),
    { role: 'user', parts: [{ text: 'No' }] },
    call(2),
    answer,
  ]);
  expect(asViewed(events)).toEqual(['f1 undefined undefined', 'user: No', 'f2 completed dry']);
});

describe('no silent misread', () => {
  test.each([
    [{ role: 'assistant', body: 'Hello' }, { body: 'Hello' }],
    [{ role: 'assistant', content: null, toolCalls: [1] }, { toolCalls: [1] }],
    [
      { role: 'assistant', content: [{ type: 'chart', x: 1 }] },
      { type: 'chart', x: 1 },
    ],
  ])('%j is kept as JSON and counted', async (message, kept) => {
    const { events, notes } = await importLines([user('Hi'), message]);
    expect(events[1].payload).toEqual({ role: 'assistant', content: [kept] });
    expect(notes).toMatch(/kept as JSON: \w+ \(1\)/);
  });

  test('tool calls in a field that is not read are named', async () => {
    const { notes } = await importLines([{ role: 'assistant', content: 'Hm', toolCalls: [1] }]);
    expect(notes).toContain('has tool calls in "toolCalls"');
  });

  test('a system prompt beside the messages is stored, and other fields are named', async () => {
    const fields = { session_id: 's', system_prompt: 'Be brief.', reward: 1 };
    const { events, notes } = await importLines({ ...fields, messages: [user('Hi')] });
    expect(asViewed(events)).toEqual(['system: Be brief.', 'user: Hi']);
    expect(events[0].sessionId).toBe('s');
    expect(notes).toMatch(/fields that are not stored: reward \(1\)$/m);
  });

  test('session_id names the session, unless there is an id', async () => {
    const messages = [user('Hi')];
    const { events } = await importLines(
      { session_id: 's', messages },
      { session_id: 's', id: 'i', messages },
    );
    expect(events.map(({ sessionId }) => sessionId)).toEqual(['s', 'i']);
  });

  test.each([
    ['objects', [{ prompt: 'a' }, { prompt: 'b' }]],
    ['a list', [[{ prompt: 'a' }]]],
    ['CSV', ['role,content', 'user,Hi']],
    ['messages that say nothing readable', [[{ role: 'user', body: 'Hi' }]]],
    ['a log with a line that looks like a message', [{ at: 1 }, user('Hi'), { at: 2 }]],
    [
      'typed data',
      [
        { type: 'user.message', data: { content: 'Hi' } },
        { type: 'turn.end', data: {} },
      ],
    ],
    ['a list of typed data', [[{ type: 'user.message', data: { content: 'Hi' } }]]],
    [
      'typed messages',
      [
        {
          messages: [
            { type: 'user', content: 'Hi' },
            { type: 'gemini', content: 'Hi' },
          ],
        },
      ],
    ],
    [
      "a log with Claude Code's fields around other messages",
      [{ type: 'user', uuid: 'u', message: { role: 'user', parts: [{ text: 'Hi' }] } }],
    ],
    ['a very long log', Array(10_050).fill({ at: 1 })],
  ])('an unknown format (%s) gets one message, and stores nothing', async (_, lines) => {
    const { events, errors } = await importLines(...lines);
    expect(events).toEqual([]);
    expect(errors).toEqual([expect.stringMatching(/not in a format.*Codex.*ShareGPT.*export/)]);
  });

  test('repeated errors are summed up', async () => {
    const bad = Array(50).fill({ messages: [user('Hi'), { content: 'x' }] });
    const { errors, events } = await importLines([user('Hi')], ...bad);
    expect(events).toHaveLength(1);
    expect(errors).toHaveLength(4);
    expect(errors[3]).toMatch(/and 47 more like this: .*"role"/);
    expect(process.exitCode).toBe(1);
  });
});

test.each([
  [
    { role: 'user', content: 'Hi', parts: [{ type: 'text', text: 'Hi' }] },
    '{"role":"user","content":"Hi","extra":{"parts":[{"type":"text","text":"Hi"}]}}',
  ],
  [{ role: 'user', content: [{ text: 'Hi' }] }, '{"role":"user","content":[{"text":"Hi"}]}'],
  [
    { role: 'assistant', content: ['Hi', { type: 'tool-call', toolCallId: 1, args: {} }] },
    '{"role":"assistant","content":["Hi",{"input":{},"type":"tool-call","toolCallId":1}]}',
  ],
])('%j keeps the bytes that it has always been given', async (message, body) => {
  expect((await importLines([message])).events[0].span.output_preview).toBe(body);
});

describe('input that is too large to hold', () => {
  const limits = { heldWeight: 300_000, pieceWeight: 20_000 };
  const range = (count) => Array.from({ length: count }, (_, n) => n);
  const timestamp = (n) => new Date(Date.UTC(2026, 2, 1, 10, 0, n % 7 ? n : 0)).toISOString();
  const claudeLines = (sessionId) =>
    range(300).map((n) => ({
      ...{ type: 'assistant', sessionId, uuid: `u${n}`, timestamp: timestamp(n) },
      ...(n % 30 > 26 && { isSidechain: true, agentId: '7' }),
      message: { id: `r${Math.floor(n / 3)}`, content: `${n}`, usage: { output_tokens: n } },
    }));
  const codexLines = range(300).map((n) => {
    const info = { total_token_usage: n, last_token_usage: { output_tokens: n } };
    if (n % 100 === 0)
      return { type: 'session_meta', payload: { id: `c${n}`, instructions: 'Go' } };
    if (n % 3 === 0) return { type: 'event_msg', payload: { type: 'token_count', info } };
    const payload = { type: 'message', role: 'assistant', content: `${n}` };
    return { type: 'response_item', timestamp: timestamp(n), payload };
  });
  const spansOf = ({ events }) => events.map(({ span }) => JSON.stringify(span)).sort();

  test.each([
    ['Claude Code', claudeLines('s')],
    ['Codex', codexLines],
  ])('a %s log gives the same events in pieces, also when it is given twice', async (_, lines) => {
    const path = write('log', ...lines);
    const whole = await importPaths([path, path]);
    const inPieces = await importPaths([path, path], {}, limits);
    expect(whole.events.length).toBeGreaterThan(400);
    expect([spansOf(inPieces), inPieces.errors]).toEqual([spansOf(whole), []]);
  });

  test('a log stops before the piece with a malformed message', async () => {
    const lines = claudeLines('s').map(({ isSidechain, ...line }) => line);
    lines[150].message.role = 7;
    const { events, errors } = await importPaths([write('log', ...lines)], {}, limits);
    expect(errors).toEqual([expect.stringMatching(/after message 1\d\d: message \d+: .*"role"/)]);
    expect(events.map(({ payload }) => payload.content)).toEqual(range(events.length).map(String));
    expect(events.length).toBeLessThanOrEqual(150);
  });

  test.each([
    ['a line', [range(2000).map(() => user(''))], {}],
    [
      'a document',
      [
        JSON.stringify(
          range(500).map(() => user('')),
          null,
          1,
        ),
      ],
      {},
    ],
    ['a message on each line', range(2000).map(() => user('')), {}],
    ['a log without a session ID', claudeLines(undefined), {}],
    ['a log under --session', claudeLines('s'), { session: 'mine' }],
  ])('%s is refused whole, with what to do', async (_, lines, flags) => {
    const { events, errors } = await importPaths([write('f', ...lines)], flags, limits);
    expect([events, errors]).toEqual([[], [expect.stringMatching(/not fit.*max-old-space-size/)]]);
  });

  test('a file of too many sessions stops, and says where', async () => {
    const path = write('f', ...range(100).map((id) => ({ id, messages: [user('')] })));
    const reading = importPaths([path], {}, { ...limits, heldWeight: 30_000 });
    await expect(reading).rejects.toThrow(/line \d+: the rest .*not fit/);
  });

  test('OTLP requests are refused together', async () => {
    const path = write('f', ...range(1000).map(() => ({ resourceSpans: [] })));
    await expect(importPaths([path], {}, limits)).rejects.toThrow(/no trace was stored.*not fit/);
  });
});

test('credentials in settings and errors are masked, and the session keeps its name', async () => {
  const tools = [{ type: 'mcp', authorization: 'planted-1', headers: { 'X-Key': 'planted-2' } }];
  const { events } = await importLines(
    [
      { ...user('Hi'), providerOptions: { gateway: { apiKey: 'planted-3' } } },
      { type: 'configuration_update', tools },
      { type: 'function_call', call_id: 'c', name: 'f', arguments: { password: 'kept' } },
    ],
    {
      ...{ type: 'assistant', sessionId: 's', isApiErrorMessage: true },
      message: { content: 'Bad key sk-planted-4567' },
    },
  );
  const bodies = events.map(({ span }) => span.output_preview).join();
  expect(bodies).not.toContain('planted');
  expect(bodies.match(/\[masked]|kept/g)).toHaveLength(5);
  expect(events[0].sessionId).toBe('chat-0f86dfe719bd4f7d');
});
