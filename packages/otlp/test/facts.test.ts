import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { mapTrace, Notes, newSessionState, placeSpans, readRequest } from '../src/index.js';
import { map } from './map.js';
import { agent, answers, asks, chat, requests, says, span, tool, transcript } from './telemetry.js';

const [question, reply] = [says('user', 'Hi'), says('assistant', 'Hello')];
const session = { 'session.id': 's' };
const at = (n, more = {}) => ({ time: [n * 100, n * 100 + 50], ...more });
const ran = (id, args, result?, name = 'get') =>
  tool(name, id, {
    ...session,
    'gen_ai.tool.call.arguments': args && JSON.stringify(args),
    'gen_ai.tool.call.result': result,
  });

/** A line for each event that follows a tool call, with the arguments of the call that it links to. */
function outcomes({ events }) {
  return events
    .filter(({ name }) => /^tool\.(?!called)/.test(name))
    .map(({ name, ai, body }) => {
      const call = events.find(({ span_id }) => span_id === ai.answers);
      const value = body.result ?? body.error ?? body.reason.message;
      const said = typeof value === 'string' ? value : JSON.stringify(value);
      return `${ai.outcome ?? name.slice(5)} ${ai.tool} ${call?.body.arguments.n ?? '?'}: ${said}`;
    });
}

describe('outcomes', () => {
  const asking = asks(['a', 'get', { n: 1 }]);
  const first = span(1, at(0), chat([question], asking, session));
  const next = (sent, trace = 1) =>
    span(9, at(9, { trace }), chat([question, asking, answers('a', sent)], reply, session));
  const mcp = '{"isError":true,"content":[{"type":"text","text":"No"}]}';

  test.each([
    ['Error: no', 'unknown get 1: Error: no'],
    [mcp, `failed get 1: ${mcp}`],
    ["Tool 'get' not found.", "failed get 1: Tool 'get' not found."],
  ])('with no span, the result %s', (sent, line) => {
    expect(outcomes(map([first, next(sent)]))).toEqual([line]);
  });

  describe.each([1, 2])('when the next call is in trace %i', (trace) => {
    test.each([
      ['One', 'One', ['completed get 1: One']],
      ['One', 'Withheld', ['completed get 1: One', 'sent get 1: Withheld']],
      ['{"ok":true,"x":1.0}', "{'ok': True, 'x': 1.0}", ['completed get 1: {"ok":true,"x":1}']],
      [
        '{"a":1,"b":2}',
        '{"a":2,"b":1}',
        ['completed get 1: {"a":1,"b":2}', 'sent get 1: {"a":2,"b":1}'],
      ],
      [mcp, 'No', [`failed get 1: ${mcp}`]],
    ])('a tool returned %s and the model was sent %s', (returned, sent, lines) => {
      const run = span(2, at(1), ran('a', { n: 1 }, returned));
      expect(outcomes(map([first, run, next(sent, trace)]))).toEqual(lines);
    });
  });

  test.each([
    ['__REDACTED__', 'gen_ai.tool.call.result'],
    ['{}', 'gcp.vertex.agent.tool_response'],
  ])('%s is not taken for what a tool returned', (standIn, key) => {
    const run = span(2, at(1), tool('get', 'a', { [key]: standIn }));
    expect(outcomes(map([first, run, next('One')]))).toEqual(['completed get 1: One']);
  });

  const thrown = (type) => [['exception', { 'exception.type': type, 'exception.message': 'Ok?' }]];
  test.each([
    [{ events: thrown('langgraph.errors.GraphInterrupt') }, {}, 'Ok?'],
    [{ events: thrown('pydantic_ai.exceptions.CallDeferred'), error: '' }, {}, 'Ok?'],
    [{ error: 'GraphInterrupt(Ok?)' }, {}, 'GraphInterrupt(Ok?)'],
    [
      {},
      {
        'pydantic_ai.tool.deferral.name': 'ApprovalRequired',
        'pydantic_ai.tool.deferral.metadata': 'Ok?',
      },
      'Ok?',
    ],
  ])('a pause leaves its call open for the span that resumes it %#', (options, more, reason) => {
    const mapped = map([
      first,
      span(2, at(1, options), { ...ran('a', { n: 1 }), ...more }),
      span(3, at(2, { trace: 2 }), ran('a', { n: 1 }, 'One')),
      next('One', 2),
    ]);
    expect(outcomes(mapped)).toEqual([`paused get 1: ${reason}`, 'completed get 1: One']);
    expect(mapped.named('tool.called')).toHaveLength(1);
  });

  test('a span of the Agents SDK that may await approval is no success, and ends no call', () => {
    const scope = 'openinference.instrumentation.openai_agents';
    const get = { ...session, 'openinference.span.kind': 'TOOL', 'tool.name': 'get' };
    const waits = span(2, at(1, { scope }), get);
    const resumed = span(3, at(2, { trace: 2, scope }), { ...get, 'output.value': 'One' });
    expect(outcomes(map([first, waits]))).toEqual([]);
    expect(outcomes(map([first, waits, next('Refused', 2)]))).toEqual(['unknown get 1: Refused']);
    expect(outcomes(map([first, waits, resumed]))).toEqual(['completed get 1: One']);
  });

  test('a span that fits two calls is joined by its result, or else to neither', () => {
    const both = asks(['a', 'get', { n: 1 }], ['b', 'get', { n: 2 }]);
    const mapped = map([
      span(1, at(0), chat([question], both, session)),
      span(2, at(1), ran(undefined, undefined, 'Two')),
      span(3, at(2, { error: 'No' }), ran(undefined, undefined)),
      span(
        4,
        at(3),
        chat([question, both, answers('a', 'Oh'), answers('b', 'Two')], reply, session),
      ),
    ]);
    expect(outcomes(mapped)).toEqual([
      'completed get 2: Two',
      'failed get ?: No',
      'unknown get 1: Oh',
    ]);
  });

  test('a span that fits two calls with one ID is linked to neither', () => {
    const mapped = map([
      span(
        1,
        at(0),
        chat([question], asks(['a', 'get', { n: 1 }], ['a', 'get', { n: 2 }]), session),
      ),
      span(2, at(1), ran('a', undefined, 'Two')),
      span(3, at(2), ran('a', undefined, 'One')),
    ]);
    expect(outcomes(mapped)).toEqual(['completed get ?: Two', 'completed get ?: One']);
  });

  test("what retention took from a tool's span is in no other span's event", () => {
    const run = span(2, at(1, { error: 'secret' }), ran('a', { n: 1 }, 'secret'));
    const [{ body }] = requests([first, run, next('Withheld')]);
    const spans = placeSpans([...readRequest(body, 'traces', new Notes())]);
    spans[1].lost = 'expired';
    const surroundings = {
      stateOf: newSessionState,
      lastSequence: () => 0,
      operationOf: () => 'op',
    };
    const events = mapTrace(spans, surroundings).map((mapped) => mapped.span);
    expect(transcript(events)).toContain('tool.failed get a: Withheld');
    expect(JSON.stringify(events)).not.toContain('secret');
  });

  test('a tool that the provider ran has a known outcome', () => {
    const parts = [...asking.parts, ...answers('a', 'One').parts];
    const mapped = map([span(1, at(0), chat([question], { role: 'assistant', parts }))]);
    expect(outcomes(mapped)).toEqual(['completed get 1: One']);
  });
});

test('agents of one name that run at once, and reuse one call ID, keep their links', () => {
  const plan = fc.letrec((tie) => ({
    calls: fc.array(tie('call'), { minLength: 1, maxLength: 3 }),
    call: fc.record({
      delay: fc.integer({ min: 1, max: 9 }),
      ending: fc.constantFrom('completed', 'failed', 'unknown'),
      inner: fc.option(tie('calls'), { maxDepth: 2, freq: 2 }),
    }),
  })).calls;
  const property = fc.property(plan, (top) => {
    const [spans, ledger, parents] = [[], [], []];
    let id = 0;
    function run(calls, parent, start, under) {
      const [own, numbers] = [++id, calls.map(() => ++id)];
      const asking = asks(...numbers.map((n) => ['c', 'get', { n }]));
      const ends = calls.map(({ delay, ending, inner }, index) => {
        const n = numbers[index];
        ledger.push(`${ending} get ${n}: Result ${n}`);
        parents.push(`${n} under ${under}`);
        if (ending === 'unknown') return start;
        const begun = start + 10 + delay;
        const time = [begun, (inner ? run(inner, n, begun + 1, n) : begun) + delay];
        const error = ending === 'failed' ? 'No' : undefined;
        spans.push(span(n, { parent: own, time, error }, ran('c', { n })));
        return time[1];
      });
      const end = Math.max(...ends) + 20;
      const results = numbers.map((n) => answers('c', `Result ${n}`));
      spans.push(
        span(++id, { parent: own, time: [start, start + 5] }, chat([question], asking)),
        span(
          ++id,
          { parent: own, time: [end - 5, end] },
          chat([question, asking, ...results], reply),
        ),
        span(own, { parent, time: [start, end] }, agent('worker', 's')),
      );
      return end;
    }
    run(top, undefined, 0, undefined);
    const mapped = map(spans);
    const called = mapped.named('tool.called');
    const numberOf = (link) => called.find(({ span_id }) => span_id === link)?.body.arguments.n;
    expect(outcomes(mapped).sort()).toEqual(ledger.sort());
    const nesting = called.map(
      ({ ai, body }) => `${body.arguments.n} under ${numberOf(ai.parent)}`,
    );
    expect(nesting.sort()).toEqual(parents.sort());
    const distinct = (of) => new Set(mapped.events.map(({ ai }) => of(ai))).size;
    const runs = distinct((ai) => ai.parent);
    expect([distinct((ai) => ai.run), distinct((ai) => ai.run + ai.parent)]).toEqual([runs, runs]);
  });
  fc.assert(property, { seed: 4318, numRuns: 25 });
});

describe('retries', () => {
  const failed = span(1, at(0, { error: 'Busy' }), chat([question], undefined, session));
  test.each([
    ['repeats it in another trace', at(1, { trace: 2 }), [question], true],
    ['asks something else', at(1), [says('user', 'Hey')], false],
    ['began before it ended', { time: [10, 90] }, [question], false],
  ])('a call after a failure that %s', (_, options, input, isRetry) => {
    const { named } = map([failed, span(2, options, chat(input, reply, session))]);
    const link = isRetry ? named('model.failed')[0].span_id : undefined;
    expect(named('model.requested').map(({ ai }) => ai.retries)).toEqual([undefined, link]);
  });
});

describe('what came between two calls', () => {
  const [more, promise, thanks] = [
    says('user', 'A person, please'),
    says('assistant', 'I will refund you'),
    says('user', 'Thanks'),
  ];
  const later = [question, reply, more, promise, thanks];
  const sources = ({ named }) =>
    named('message.completed').map(({ ai, body }) => `${body.content}${ai.source ? ' *' : ''}`);

  test('is recorded once, as history', () => {
    const mapped = map([
      span(1, at(0), chat([question], reply, session)),
      span(1, at(1, { trace: 2 }), chat(later, reply, session)),
      span(1, at(2, { trace: 3 }), chat([...later, reply, question], reply, session)),
    ]);
    expect(sources(mapped).join()).toBe(
      'Hi,Hello,A person, please *,I will refund you *,Thanks,Hello,Hi,Hello',
    );
  });

  test("is not another agent's turn in the same session", () => {
    const by = (name) => ({ ...session, 'gen_ai.agent.name': name });
    const mapped = map([
      span(1, at(0), chat([question], reply, by('first'))),
      span(2, at(1), chat([question, reply, more], promise, by('second'))),
      span(3, at(2), chat(later, reply, by('first'))),
    ]);
    expect(sources(mapped).join()).toBe('Hi,Hello,A person, please,I will refund you,Thanks,Hello');
  });
});

describe.each([1, 2])('a second instrumentation, in trace %i', (trace) => {
  const tokens = { 'gen_ai.usage.input_tokens': 11, 'gen_ai.usage.output_tokens': 7 };
  const id = (name) => ({ 'gen_ai.response.id': name });
  const whole = (more) => chat([question], reply, { ...session, ...more });
  const bare = (more) => chat(undefined, undefined, { ...session, ...more });
  const both = (outer, inner, options = {}) =>
    map([
      span(1, { parent: 8, time: [0, 50], scope: 'framework' }, outer),
      span(2, { trace, parent: 9, time: [10, 40], scope: 'client', ...options }, inner),
    ]);
  const callsOf = ({ events }) => new Set(events.flatMap(({ ai }) => ai.call ?? [])).size;

  test.each([
    ['both are whole', whole(tokens), whole(tokens)],
    ['only the inner has tokens', whole({}), whole(tokens)],
    ['only the outer has messages', whole(id('r')), bare({ ...id('r'), ...tokens })],
    ['only the inner has messages', bare(id('r')), whole({ ...id('r'), ...tokens })],
  ])('gives one call with its messages and tokens if %s', (_, outer, inner) => {
    const mapped = both(outer, inner);
    expect(callsOf(mapped)).toBe(1);
    expect(mapped.named('message.completed').map(({ body }) => body.content)).toEqual([
      'Hi',
      'Hello',
    ]);
    expect(mapped.events.flatMap(({ ai }) => ai.input_tokens ?? [])).toEqual([11]);
  });

  test.each([
    ['has another response ID', whole(id('other')), {}],
    ['has another reply', chat([question], says('assistant', 'Hey'), session), {}],
    ['ran at another time', whole({}), { time: [60, 90] }],
    ['is from the same instrumentation', whole({}), { scope: 'framework' }],
  ])('is another call if it %s', (_, inner, options) => {
    expect(callsOf(both(whole(id('r')), inner, options))).toBe(2);
  });

  test("does not stand for another customer's call", () => {
    const [ada, bo] = ['ada', 'bo'].map((name) => whole({ 'nexus.customer': name }));
    expect(both(ada, bo).sessions.map(({ customer }) => customer)).toEqual(['ada', 'bo']);
  });
});

test('of nested views of a call, the one with the messages takes the tokens of the other', () => {
  const tokens = { 'gen_ai.usage.input_tokens': 11, 'gen_ai.usage.output_tokens': 7 };
  const [whole, bare] = [chat([question], reply), chat(undefined, undefined, tokens)];
  for (const [outer, inner] of [
    [whole, bare],
    [bare, whole],
  ]) {
    const { events } = map([span(1, at(0), outer), span(2, { parent: 1, time: [10, 40] }, inner)]);
    expect(events.flatMap(({ ai }) => ai.input_tokens ?? [])).toEqual([11]);
  }
});
