import { describe, expect, test } from 'vitest';
import { map } from './map.js';
import { agent, answers, asks, chat, says, span, tool, traceId } from './telemetry.js';

const [system, question, reply] = [
  says('system', 'Be kind.'),
  says('user', 'Hi'),
  says('assistant', 'Hello'),
];
const session = { 'session.id': 's' };
const at = (n, more = {}) => ({ time: [n * 100, n * 100 + 50], ...more });

describe('sessions', () => {
  test("a span takes its own session, else its nearest ancestor's, else the trace ID", () => {
    const { sessions } = map([
      span(1, { time: [0, 900] }, { 'session.id': 'outer', 'nexus.customer': 'ann' }),
      span(2, at(1, { parent: 1 }), chat([question], reply)),
      span(3, at(2, { parent: 1 }), chat([question], reply, { 'session.id': 'own' })),
      span(4, at(3, { trace: 2 }), chat([question], reply)),
    ]);
    expect(sessions.map(({ session_id, customer }) => [session_id, customer])).toEqual([
      ['outer', 'ann'],
      ['own', 'ann'],
      [traceId(2), ''],
    ]);
  });

  test("a call does not take a sibling's customer", () => {
    const { sessions } = map([
      span(1, { time: [0, 900] }, session),
      span(2, at(1, { parent: 1 }), chat([question], reply, { 'nexus.customer': 'ann' })),
      span(3, at(2, { parent: 1 }), chat([question], reply)),
    ]);
    expect(sessions.map(({ customer }) => customer)).toEqual(['ann', '']);
  });

  test('session IDs that break the rule are mended, and stay apart', () => {
    const ids = ['a\nb', 'a\tb', `${'é'.repeat(200)}1`, `${'é'.repeat(200)}2`];
    const spans = ids.map((id, n) =>
      span(1, at(n, { trace: n + 1 }), chat([question], reply, { 'session.id': id })),
    );
    expect(map(spans).sessions).toHaveLength(4);
  });

  test('spans that are their own ancestors are still read', () => {
    const { lines } = map([
      span(1, at(1, { parent: 2 }), chat([question], reply)),
      span(2, at(0, { parent: 1 })),
    ]);
    expect(lines).toEqual(['user: Hi', 'assistant: Hello']);
  });
});

describe('each message once', () => {
  test('through a retry in another trace, with a changed system prompt recorded again', () => {
    const { lines } = map([
      span(1, at(0, { error: 'Busy' }), chat([system, question], undefined, session)),
      span(1, at(1, { trace: 2 }), chat([system, question], reply, session)),
      span(
        1,
        at(2, { trace: 3 }),
        chat([says('system', 'Be brief.'), question, reply, question], reply, session),
      ),
    ]);
    expect(lines).toEqual([
      'system: Be kind.',
      'user: Hi',
      'model failed: Busy',
      'assistant: Hello',
      'system: Be brief.',
      'user: Hi',
      'assistant: Hello',
    ]);
  });

  test("when an agent is handed a conversation that ends in another's reply", () => {
    const { lines } = map([
      span(1, at(0), chat([question], reply, { 'gen_ai.agent.name': 'first' })),
      span(
        2,
        at(1),
        chat([system, question, reply], says('assistant', 'Welcome'), {
          'gen_ai.agent.name': 'second',
        }),
      ),
    ]);
    expect(lines).toEqual([
      'user: Hi',
      'assistant: Hello',
      'system: Be kind.',
      'assistant: Welcome',
    ]);
  });

  const usage = (tokens) => ({ 'gen_ai.usage.input_tokens': tokens, 'gen_ai.response.id': 'r1' });
  test.each([
    ['nested, both with messages', 1, chat([question], reply, usage(2)), 2],
    ['nested, the inner with none', 1, chat(undefined, undefined, usage(2)), 1],
    ['siblings, both with messages', 9, chat([question], reply, usage(2)), 2],
    ['siblings, the inner with none', 9, chat(undefined, undefined, usage(2)), 1],
  ])('under two instrumentors: %s', (_, parent, inner, counted) => {
    const { lines, events } = map([
      span(1, { parent: 9, time: [0, 50] }, chat([question], reply, usage(1))),
      span(2, { parent, time: [10, 40] }, inner),
    ]);
    expect(lines).toEqual(['user: Hi', 'assistant: Hello']);
    expect(events.flatMap(({ ai }) => ai.input_tokens ?? [])).toEqual([counted]);
  });

  test('but two calls that run at once are both kept', () => {
    const { named } = map([
      span(1, { parent: 9, time: [0, 50] }, chat([question], reply, usage(1))),
      span(2, { parent: 9, time: [10, 40] }, chat([says('user', 'Hey')], reply, usage(2))),
    ]);
    expect(named('model.completed')).toHaveLength(2);
  });

  test("an agent's own messages serve only when it has no model spans, and its usage never", () => {
    const { lines, events } = map([
      span(1, at(0), { ...chat([question], reply, usage(5)), ...agent('remote') }),
    ]);
    expect(lines).toEqual(['user: Hi', 'assistant: Hello']);
    expect(events.flatMap(({ ai }) => ai.input_tokens ?? [])).toEqual([]);
  });

  test('a request refers to the history that the one before it holds', () => {
    const long = says('user', 'word '.repeat(200));
    const { named } = map([
      span(1, at(0), chat([long], reply)),
      span(2, at(1), chat([long, reply, question], reply)),
    ]);
    const [first, second] = named('model.requested');
    expect(second.body.sources).toMatchObject([{ operation: 'op', span: first.span_id }]);
    expect(second.output_preview).not.toContain('word');
  });

  test('a call that seems to start just before the last one ended still follows it', () => {
    const { events } = map([
      span(1, { time: [0, 10.6] }, chat([question], reply)),
      span(2, { time: [10, 20] }, chat([question, reply, says('user', 'Bye')], reply)),
    ]);
    expect(events.map(({ ai }) => Number(ai.call)).join('')).toBe('11112222');
  });
});

describe('tools', () => {
  const both = asks(['a', 'get', { n: 1 }], ['b', 'get', { n: 2 }]);
  const results = (lines) => lines.filter((line) => /^tool.(completed|failed)/.test(line));

  test('a span with no call ID is joined by the values in its arguments', () => {
    const { lines } = map([
      span(1, at(0), chat([question], both)),
      span(
        2,
        at(1, { error: 'No' }),
        tool('get', undefined, { 'gen_ai.tool.call.arguments': '{"args":[2]}' }),
      ),
      span(
        3,
        at(2),
        tool('get', undefined, {
          'gen_ai.tool.call.arguments': '1',
          'gen_ai.tool.call.result': 'One',
        }),
      ),
    ]);
    expect(results(lines)).toEqual(['tool.failed get b: No', 'tool.completed get a: One']);
  });

  test('a span whose ID the framework made up is joined by name', () => {
    const { lines } = map([
      span(1, at(0), chat([question], asks(['get_0', 'get', {}]))),
      span(2, at(1, { error: 'No' }), tool('get', 'made-up')),
      span(
        3,
        at(2),
        chat([question, asks(['get_0', 'get', {}]), answers('get_0', 'Sorry')], reply),
      ),
    ]);
    expect(lines.slice(1, -1)).toEqual([
      'tool.called get get_0: {}',
      'tool.failed get get_0: Sorry',
    ]);
  });

  test('a result that its span gave is not recorded again by a later trace', () => {
    const { lines } = map([
      span(1, at(0), chat([question], both, session)),
      span(2, at(1), tool('get', 'a', { 'gen_ai.tool.call.result': 'One' })),
      span(
        3,
        at(2, { trace: 2 }),
        chat([question, both, answers('a', 'One'), answers('b', 'Error: no')], reply, session),
      ),
    ]);
    // With no span, free text is no evidence of failure.
    expect(results(lines)).toEqual([
      'tool.completed get a: One',
      'tool.completed get b: Error: no',
    ]);
  });

  test('a tool that no model asked for has its own call, and claims no value that was not sent', () => {
    const omitted = '{"nexus.omitted":{"reason":"not_exported"}}';
    expect(map([span(1, at(0), tool('get', 'x'))]).lines).toEqual([
      `tool.called get x: ${omitted}`,
      `tool.completed get x: ${omitted}`,
    ]);
  });

  test('an agent inside a tool is under that call, even if it reuses the call ID', () => {
    const [outer, inner] = [asks(['c', 'delegate', {}]), asks(['c', 'look', {}])];
    const { events, lines } = map([
      span(1, { time: [0, 900] }, agent('lead', 's')),
      span(2, at(1, { parent: 1 }), chat([question], outer)),
      span(3, { parent: 1, time: [200, 600] }, tool('delegate', 'c')),
      span(4, { parent: 3, time: [200, 590] }, agent('helper')),
      span(5, at(2, { parent: 4 }), chat([question], inner)),
      span(6, at(3, { parent: 4 }), tool('look', 'c')),
      span(7, at(4, { parent: 4 }), chat([question, inner, answers('c', 'Seen')], reply)),
      span(8, at(7, { parent: 1 }), chat([question, outer, answers('c', 'Helped')], reply)),
    ]);
    expect(results(lines)).toEqual([
      'tool.completed look c: Seen',
      'tool.completed delegate c: Helped',
    ]);
    const speakers = events.map(({ ai }) => `${ai.agent} ${ai.parent_call}`);
    expect(speakers.filter((speaker, n) => speaker !== speakers[n - 1])).toEqual([
      'lead undefined',
      'helper c',
      'lead undefined',
    ]);
  });
});
