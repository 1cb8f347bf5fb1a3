import { expect, it } from 'vitest';
import { CallReader } from '../calls/call-reader.js';
import { gatherCalls } from '../calls/rebuild-calls.js';
import { compareWithEarlier } from './earlier-request.js';

const say = (role) => (content) => ({ role, content });
const [system, user, assistant] = ['system', 'user', 'assistant'].map(say);
const chat = (messages, answer?, agent?) => ({
  api: 'openai.chat',
  request: { messages },
  reply: answer && { choices: [{ message: assistant(answer) }] },
  agent,
});

/** Compares the last of some calls. One with no reply has failed. */
async function compareLast(...calls) {
  const rows = calls.flatMap(({ api, request, reply, agent, path }, at) =>
    [
      ['model.requested', request],
      [reply ? 'model.completed' : 'model.failed', reply],
    ].map(([type, body]) => ({
      operationId: 'op',
      customerAccountId: '',
      spanId: `${type} ${at}`,
      replay: { type },
      attributesJson: JSON.stringify({ 'nexus.ai': { call: `c${at}`, agent, path } }),
      text: JSON.stringify({ api, body }),
    })),
  );
  const reader = new CallReader(rows);
  const { earlier, sections } = await compareWithEarlier(
    reader,
    gatherCalls(rows),
    calls.length - 1,
  );
  return [earlier?.at, earlier?.link, ...sections.messages.map(({ change }) => change)];
}

const first = chat([system('Help.'), user('Hi')], 'Hello');
const next = [system('Help more.'), user('Hi'), assistant('Hello'), user('My bag?')];

it.each([
  ['a failed attempt', chat(next)],
  ["a classifier's call", chat([system('Classify.'), ...next.slice(1)], 'baggage')],
  ["another agent's call", chat([user('Hi')], 'Hello', 'helper')],
])('passes over %s', async (_, between) => {
  expect(await compareLast(first, between, chat(next, 'Oslo'))).toEqual([
    0,
    'reply',
    'same',
    'new',
    'new',
  ]);
});

it('compares a request that forgot its history with the last that had its prompt', async () => {
  const forgetful = chat([system('Help.'), user('My bag?')], 'Which?');
  expect(await compareLast(first, first, forgetful)).toEqual([1, 'alike', 'removed', 'new']);
});

it('compares an unrelated request with none', async () => {
  const other = chat([system('Translate.'), user('Hei')], 'Hi');
  expect(await compareLast(first, other)).toEqual([undefined, undefined, undefined]);
});

it('takes no message as removed that the provider keeps', async () => {
  const turn = (input, id, previous?) => ({
    api: 'openai.responses',
    request: { input, previous_response_id: previous },
    reply: { id, output: [] },
  });
  const calls = [turn('Hi', 'r1'), turn('Other', 'r2'), turn('More', 'r3', 'r1')];
  expect(await compareLast(...calls)).toEqual([0, 'kept', 'new']);
});

it('looks past any number of calls that have no conversation', async () => {
  const embedding = { api: 'plain', request: { input: 'Hi' }, reply: {}, path: '/v1/embeddings' };
  const [at, link] = await compareLast(first, ...Array(20).fill(embedding), chat(next));
  expect([at, link]).toEqual([0, 'reply']);
});

const model = (part) => ({ role: 'model', parts: [part] });
const asked = { parts: [{ text: 'Hi' }] };

it.each([
  ['in chunks', { text: 'Hello' }, [model({ text: 'He' }), model({ text: 'llo' }), asked], 'reply'],
  [
    'with an ID added',
    { functionCall: { name: 'f' } },
    [model({ functionCall: { name: 'f', id: 'own' } }), asked],
    'reply',
  ],
  ['not at all, to get the rest', { text: 'He' }, [], 'alike'],
])("knows a request that holds Gemini's reply %s", async (_, part, more, link) => {
  const api = 'gemini.generate';
  const reply = { candidates: [{ content: model(part), continuationToken: 't' }] };
  const request = { contents: [asked, ...more], continuationToken: more[0] ? undefined : 't' };
  const found = await compareLast({ api, request: { contents: [asked] }, reply }, { api, request });
  expect(found.slice(0, 3)).toEqual([0, link, 'same']);
});
