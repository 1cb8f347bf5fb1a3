import { expect, test } from 'vitest';
import { foldDeltas } from './fold-deltas.js';
import { call, delta, say, session } from './test-steps.js';

const whole = (content, more) => say('assistant', content, more);
const [m, n] = [{ message_id: 'm' }, { message_id: 'n' }];
const failed = { type: 'model.failed' };

/** Each entry as its steps, its text with `|` for a gap, and the state of its stream. */
function outline(sketches) {
  return foldDeltas(session(...sketches)).map(({ indexes, view, stream }) => {
    const text = view?.parts?.map((part) => part.text ?? '|').join('');
    return [indexes.join(''), text, stream].filter(Boolean).join(' ');
  });
}

test.each([
  ['into their message', [delta('He'), delta('llo'), whole('Hello!')], ['012 Hello!']],
  [
    'by ID when interleaved',
    [delta('a', m), delta('x', n), delta('y', n), whole('edited', m)],
    ['03 edited', '12 xy open'],
  ],
  [
    'not across a tool call',
    [delta('Let me '), delta('look'), call('c'), whole('Found it')],
    ['01 Let me look ended', '2', '3 Found it'],
  ],
  ['not into a message without their text', [delta('Hel'), whole('No')], ['0 Hel ended', '1 No']],
  [
    'not across another speaker',
    [delta('a'), say('user', 'stop'), delta('b'), whole('bc', m)],
    ['0 a ended', '1 stop', '23 bc'],
  ],
  [
    'not across a failure, even under one ID',
    [delta('Hel', m), failed, delta('Hi', m), whole('Hi', m)],
    ['0 Hel cut', '1', '23 Hi'],
  ],
  [
    'not across a delta marked incomplete',
    [delta('Hel', { extra: { incomplete: true } }), delta('Hello')],
    ['0 Hel cut', '1 Hello open'],
  ],
  [
    'not across a retry in another trace',
    [delta('He'), delta('l'), { ...delta('Hi'), traceId: 'u', sequence: 1 }],
    ['01 Hel cut', '2 Hi open'],
  ],
  [
    'not across a retry that only the whole message reveals',
    [delta('Hel'), delta('Hel'), delta('lo'), whole('Hello')],
    ['0 Hel cut', '123 Hello'],
  ],
  [
    'when each has a trace of its own',
    ['a', 'b'].map((text) => ({ ...delta(text), traceId: text, sequence: 1 })),
    ['01 ab open'],
  ],
  [
    'apart for each agent',
    [delta('a'), { ...delta('x'), ai: { agent: 'sub' } }, delta('b')],
    ['02 ab open', '1 x open'],
  ],
  [
    'to the end of a finished stream',
    [delta('Hi', m), delta(null, { ...m, extra: { finish_reason: 'stop' } }), delta(null, m)],
    ['012 Hi ended'],
  ],
  [
    'with a mark for a lost one',
    [delta('do '), { ...delta('pay'), sequence: 3 }],
    ['01 do |pay open'],
  ],
  [
    'with a mark for one without a body',
    [delta('do '), { type: 'message.delta' }, delta('pay')],
    ['02 do |pay open', '1'],
  ],
])('deltas fold %s', (_, sketches, expected) => {
  const before = structuredClone(sketches);
  expect(outline(sketches)).toEqual(expected);
  expect(sketches).toEqual(before);
});

test('streamed reasoning folds apart from the text', () => {
  const thought = (text) => delta('', { extra: { reasoning_content: text } });
  expect(foldDeltas(session(thought('H'), thought('m'), delta('Yes')))[0].view.parts).toEqual([
    { kind: 'aside', label: 'reasoning', text: 'Hm' },
    { kind: 'text', text: 'Yes' },
  ]);
});
