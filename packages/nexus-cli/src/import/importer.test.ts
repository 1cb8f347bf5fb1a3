import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildTranscript, decodePayload } from '@rainlib/nexus-replay-view';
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
    view: decodePayload(event.schema, event.payload),
  }));
  const flat = (value) => (typeof value === 'string' ? value : JSON.stringify(value));
  return buildTranscript(steps).map(({ view, runs }) => {
    if (view.kind === 'message') return `${view.role}: ${view.parts.map((part) => part.text)}`;
    const result = runs.get(view)?.result?.view;
    return `${view.name}${flat(view.value)} ${result?.phase} ${flat(result?.value)}`;
  });
}

const user = (content) => ({ role: 'user', content });

describe.each([
  ['claude-code.jsonl', 'Claude Code session log', { id: 'claude-code-1', hasUsage: true }],
  [
    'codex.jsonl',
    'Codex session log',
    { id: 'codex-1', system: true, hasUsage: true, cannotFail: true },
  ],
  ['chatgpt.json', 'ChatGPT export', { id: 'chatgpt-1' }],
  ['pydantic-ai.json', 'Pydantic AI history', { system: true, hasUsage: true }],
  ['ai-sdk-ui.json', 'AI SDK messages', {}],
  ['ai-sdk-4.json', 'AI SDK messages', {}],
  ['gemini.json', 'Gemini contents', { system: true }],
  ['bedrock.json', 'Bedrock Converse', { system: true }],
  ['openai-agents.json', 'OpenAI Agents SDK items', {}],
  ['sharegpt.json', 'ShareGPT', { id: 'sharegpt-1', system: true, cannotFail: true }],
  ['typed-values.jsonl', 'messages with typed values', { cannotFail: true }],
  ['nested-messages.jsonl', 'messages nested under "message"', {}],
])('%s', (file, format, { id, system, hasUsage, cannotFail }) => {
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

describe('a ChatGPT export', () => {
  const [chat] = JSON.parse(readFileSync(join(SAMPLES, 'chatgpt.json'), 'utf8'));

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

  test.each([
    ['objects', [{ prompt: 'a' }, { prompt: 'b' }]],
    ['a list', [[{ prompt: 'a' }]]],
    ['CSV', ['role,content', 'user,Hi']],
    ['messages that say nothing readable', [[{ role: 'user', body: 'Hi' }]]],
    ['a log with a line that looks like a message', [{ at: 1 }, user('Hi'), { at: 2 }]],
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
    const path = write('f', ...range(1000).map((id) => ({ id, messages: [user('')] })));
    await expect(importPaths([path], {}, limits)).rejects.toThrow(/line \d+: the rest .*not fit/);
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
