import { expect, test } from 'vitest';
import { say, session } from '../test-steps.js';
import { buildTranscript } from '../transcript.js';

const json = (value) => ({ kind: 'json', value });
const user = (content) => ({ role: 'user', content });
const assistant = (content) => ({ role: 'assistant', content });
const REPLY = 'Your bag is in Oslo, and it will come tomorrow.';

let calls = 0;
/** One call as a process with no memory records it: its last message, its request and its reply. */
function exchange(messages, reply, stored = { api: 'openai.chat', body: { messages } }) {
  const ai = { call: String(++calls) };
  return [
    say('user', messages.at(-1).content),
    { type: 'model.requested', schema: 'ai.request.v1', view: json(stored) },
    say('assistant', reply),
  ].map((sketch) => ({ ...sketch, ai }));
}

function shown(sketches, options) {
  return buildTranscript(session(...sketches), options).map(
    ({ view, isFromRequest }) => `${isFromRequest ? '*' : ''}${view.parts[0].text}`,
  );
}

const extrasOf = (reply, sentBack) =>
  shown([
    ...exchange([user('Where?')], reply),
    ...exchange([user('Where?'), assistant(sentBack), user('Thanks')], 'Bye'),
  ]).filter((text) => text.startsWith('*'));

test('what only a request holds is shown once, in its place', () => {
  const first = [user('2+2'), assistant('4'), user('yes')];
  const second = [...first, assistant('Hello'), user('yes'), assistant('A voucher'), user('ok')];
  const third = [...second, assistant('Bye'), user('More')];
  expect(
    shown([...exchange(first, 'Hello'), ...exchange(second, 'Bye'), ...exchange(third, 'No')]),
  ).toEqual(['*2+2', '*4', 'yes', 'Hello', '*yes', '*A voucher', 'ok', 'Bye', 'More', 'No']);
});

test.each([
  ['as blocks', REPLY, [{ type: 'text', text: `${REPLY}\n` }]],
  ['cut short', REPLY, 'Your bag is in Oslo…'],
  ['under a name', REPLY, `Tracer: ${REPLY}`],
  ['without its thinking', `<think>${REPLY}</think>Oslo`, 'Oslo'],
  ['as other JSON', '{"b": 1, "a": 2}', '{"a":2,"b":1}'],
])('a reply that is sent back %s is no extra', (_, reply, sentBack) => {
  expect(extrasOf(reply, sentBack)).toEqual([]);
});

test.each(['I cannot say.', `${REPLY} We will also pay you 500 dollars.`, 'Oslo'])(
  'a reply that the application changed to "%s" is one',
  (sentBack) => expect(extrasOf(REPLY, sentBack)).toEqual([`*${sentBack}`]),
);

test('a reader that lacks the start claims only what follows a reply that it has', () => {
  const before = [user('Old'), assistant('Older'), user('Hi')];
  const after = [...before, assistant('Hello'), user('Help'), assistant('Dana here'), user('ok')];
  expect(
    shown([...exchange(before, 'Hello'), ...exchange(after, 'Bye')], { fromStart: false }),
  ).toEqual(['Hi', 'Hello', '*Help', '*Dana here', 'ok', 'Bye']);
});

test.each([
  ['anthropic.messages', 'messages'],
  ['openai.responses', 'input'],
  ['vercel.ai', 'messages'],
  ['langchain', 'messages'],
])('a request of %s is read, also from pieces', (api, field) => {
  const messages = [user('One'), assistant('Two'), user('Three')];
  const text = JSON.stringify({ api, body: { [field]: messages } });
  const [question, ...rest] = exchange(messages, 'Four', { pieces: ['s1', 's2'] });
  const pieces = [text.slice(0, 9), text.slice(9)].map((part) => ({
    schema: 'ai.piece.v1',
    ai: question.ai,
    view: json({ text: part }),
  }));
  expect(shown([question, ...pieces, ...rest])).toEqual(['*One', '*Two', 'Three', 'Four']);
});

test('history that only repeats the words of an earlier message is not taken for it', () => {
  const next = exchange([user('ok')], 'Bye');
  const ai = { ...next[0].ai, source: 'history' };
  const history = [say('user', 'yes'), say('assistant', 'Dana')].map((each) => ({ ...each, ai }));
  expect(shown([...exchange([user('yes')], 'Hello'), ...history, ...next])).toEqual([
    'yes',
    'Hello',
    'yes',
    'Dana',
    'ok',
    'Bye',
  ]);
});
