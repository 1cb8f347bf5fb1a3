import { expect, test } from 'vitest';
import { joinToolCalls } from './join-tools.js';
import { call, result, say, session } from './test-steps.js';

const user = say('user', 'Next');
const inTrace = (traceId, step) => ({ ...step, traceId });
const byAgent = (agent, step) => ({ ...step, ai: { agent } });

test.each([
  ['by name', [call('c', 'a'), call('c', 'b'), result('c', 'b'), result('c', 'a')], [1, 0]],
  ['to the oldest of parallel calls', [call('c'), call('c'), result('c'), result('c')], [0, 1]],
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
  [
    'not to a call that a later turn replaced',
    [call('c'), user, call('c'), result('c'), result('c')],
    [2, undefined],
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
  const partners = joinToolCalls(steps);
  const results = steps.filter(({ type }) => type === 'tool.completed');
  expect(results.map(({ view }) => partners.get(view)?.index)).toEqual(expected);
});
