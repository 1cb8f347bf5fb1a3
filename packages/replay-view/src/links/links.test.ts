import { expect, test } from 'vitest';
import { decodeTool } from '../decode.js';
import { call, result, say, session } from '../test-steps.js';
import { buildTranscript } from '../transcript.js';

const user = say('user', 'Next');
const inTrace = (traceId, step) => ({ ...step, traceId });
const byAgent = (agent, step) => ({ ...step, ai: { agent } });
const withAi = (ai, step) => ({ ...step, ai: { ...step.ai, ...ai } });
const answering = (index, step) => withAi({ answers: `s${index}` }, step);
const event = (type, payload) => ({
  type: `tool.${type}`,
  view: decodeTool({ call_id: 'c', name: 'f', ...payload }),
});
const requested = { type: 'model.requested', schema: 'ai.request.v1' };
const transcript = (...sketches) => buildTranscript(session(...sketches));
const runsOf = (entries) => entries.flatMap(({ runs }) => [...runs.values()]);
const states = (...sketches) => runsOf(transcript(...sketches)).map(({ state }) => state);

test.each([
  ['by name', [call('c', 'a'), call('c', 'b'), result('c', 'b'), result('c', 'a')], [1, 0]],
  [
    'to neither of two calls that fit, and to a later call again',
    [call('c'), call('c'), result('c'), result('c'), call('c'), result('c')],
    [undefined, undefined, 4],
  ],
  [
    'to each call in turn',
    [call('c'), result('c'), call('c'), result('c'), call('c'), result('c')],
    [0, 2, 4],
  ],
  [
    'not to the call that a result without a body may have ended',
    [call('c'), { type: 'tool.completed' }, call('c'), result('c')],
    [undefined, 2],
  ],
  [
    'by their links, with no body and in any order',
    [answering(3, { type: 'tool.completed' }), call('c'), answering(1, result('c')), call('c')],
    [3, 1],
  ],
  ['not by ID if their link leads elsewhere', [call('c'), answering(9, result('c'))], [undefined]],
  [
    'to the call that no link has taken',
    [call('c'), call('c'), result('c'), answering(0, result('c'))],
    [1, 0],
  ],
  [
    'within a trace',
    [call('c'), inTrace('u', call('c')), inTrace('u', result('c')), result('c')],
    [1, 0],
  ],
  ['across traces if need be', [call('c'), inTrace('u', result('c'))], [0]],
  [
    'within an agent',
    [call('c'), byAgent('x', call('c')), byAgent('x', result('c')), result('c')],
    [1, 0],
  ],
  ['never across customers', [call('c'), { ...result('c'), customer: 'bob' }], [undefined]],
  ['never to a later call', [result('c'), call('c')], [undefined]],
  ['to the latest round', [call('c'), say('assistant', 'Again'), call('c'), result('c')], [2]],
  ['not to a call that a later turn replaced', [call('c'), user, call('c'), result('c')], [2]],
  [
    'to neither, if the earlier call gets a result too',
    [call('c'), user, call('c'), result('c'), result('c')],
    [undefined, undefined],
  ],
  ["not to an earlier turn's other tool", [call('c', 'a'), user, result('c', 'b')], [undefined]],
  [
    'not past a later call that cannot be read',
    [call('c'), user, { type: 'tool.called' }, result('c')],
    [undefined],
  ],
  ['to a call that waited for approval', [call('c', 'a'), user, result('c', 'a')], [0]],
])('results join %s', (_, sketches, expected) => {
  const steps = session(...sketches);
  const callOf = new Map(
    buildTranscript(steps).flatMap(({ index, runs }) =>
      [...runs.values()].map(({ result }) => [result?.index, index]),
    ),
  );
  const results = [...steps.keys()].filter((index) => steps[index].type === 'tool.completed');
  expect(results.map((index) => callOf.get(index))).toEqual(expected);
});

test('a reader is told on both sides that it cannot tell', () => {
  const sketches = [call('c'), call('c'), result('c'), call('d')];
  expect(states(...sketches)).toEqual(['untold', 'untold', 'unfinished']);
  expect(transcript(...sketches)[2].lacksCall).toBe('untold');
});

test('a call at the edge of a window takes no result by its ID, as its twins may be outside', () => {
  const steps = session(call('c'), result('c'), say('user', '?'), call('c'), result('c'));
  const runs = runsOf(buildTranscript(steps, { fromStart: false }));
  expect(runs.map(({ state }) => state)).toEqual(['untold', 'completed']);
});

test('a result that stands before its request is unknown, and one in a reply is not', () => {
  const inCall = (...sketches) => sketches.map((sketch) => withAi({ call: '1' }, sketch));
  const sketches = inCall(result('a'), requested, call('b'), result('b'));
  expect(states(call('a'), ...sketches)).toEqual(['unknown', 'completed']);
  expect(states(call('a'), withAi({ outcome: 'unknown' }, result('a')))).toEqual(['unknown']);
});

test('a tool that is resumed elsewhere is the same call, if only one fits', () => {
  const paused = (index) => answering(index, event('paused', { reason: 'ask' }));
  const again = (more) => inTrace('u', event('called', { arguments: {}, ...more }));
  const done = (index) => inTrace('u', answering(index, result('c')));
  expect(states(call('c', 'f'), paused(0))).toEqual(['paused']);
  expect(states(call('c', 'f'), again({ arguments: { byDefault: 1 } }), done(1))).toEqual([
    'completed',
  ]);
  expect(states(call('c', 'f'), paused(0), again({ call_id: 'x' }), done(2))).toEqual([
    'completed',
  ]);
  expect(
    states(event('called', { arguments: { a: 1 } }), again({ arguments: { a: 2 } }), done(1)),
  ).toEqual(['unfinished', 'completed']);
  expect(states(call('c', 'f'), call('c', 'f'), again(), done(2))).toEqual([
    'untold',
    'untold',
    'completed',
  ]);
});

test('an agent without a link is under no call while two that fit are running', () => {
  const helper = withAi({ agent: 'x', parentCall: 'c' }, say('assistant', 'Hi'));
  expect(transcript(call('c'), call('c'), helper)[2].lacksParent).toBe('untold');
  expect(transcript(call('c'), result('c'), call('c'), helper)[2].parent.index).toBe(2);
  expect(transcript(call('c'), withAi({ parent: 's9' }, helper))[1].lacksParent).toBe('absent');
});
