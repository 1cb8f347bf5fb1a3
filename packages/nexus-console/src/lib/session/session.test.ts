import { expect, it } from 'vitest';
import { findInSession } from './find.js';
import { restoreOmitted } from './omitted.js';
import { buildSession, entryAsOf } from './session.js';

/** Each is [type, schema, payload or its text, ai]. */
const events = (...rows) =>
  rows.map(([type, schema, payload, ai], index) => ({
    id: `e${index}`,
    spanId: `s${index}`,
    replay: { type, schema, sequence: index + 1 },
    text: typeof payload === 'string' ? payload : JSON.stringify(payload),
    ai,
  }));
const session = (...rows) => buildSession(events(...rows));
const say = (content, ai?) => ['message.completed', 'ai.chat.v1', { role: 'user', content }, ai];
const delta = (content, id) => [
  'message.delta',
  'ai.chat.v1',
  { role: 'assistant', content, message_id: id },
];
const tool = (type, fields) => [`tool.${type}`, 'ai.tool.v1', { call_id: 'a', ...fields }];
const request = (body, call) => [
  'model.requested',
  'ai.request.v1',
  { api: 'openai.chat', body },
  { call },
];
const found = (within, query) =>
  findInSession(within, query).map(({ index, entry, nth }) => (entry ? [index, nth] : [index]));

it('shows nothing of a tool or a stream from after the current event', () => {
  const { roots, steps } = session(
    tool('called', { arguments: {} }),
    tool('paused', { reason: 'asks' }),
    tool('completed', { result: 1 }),
    delta('a', 'm'),
    delta('b', 'm'),
  );
  const run = (until) => [...entryAsOf(roots[0], until, steps).runs.values()][0];
  expect([0, 1, 2].map(run).map(({ state, outcomes }) => [state, outcomes.length])).toEqual([
    ['unfinished', 0],
    ['paused', 1],
    ['completed', 2],
  ]);
  expect(entryAsOf(roots[1], 3, steps)).toMatchObject({ view: { parts: [{ text: 'a' }] } });
});

it('finds text literally, as search does, however the body escapes it', () => {
  const body = String.raw`{"note":"Caf\u00e9 (a+b) Maß","n":1.10,"arguments":"{\"to\":\"Z\\u00fcrich\"}"}`;
  const isFound = (query) => found(session(['x', 'acme.x.v1', body]), query).length === 1;
  expect(
    ['CAFÉ', '(a+b)', 'mass', '1.10', 'zürich', 'note'].filter((query) => !isFound(query)),
  ).toEqual([]);
  expect(['c.f', 'a-b/\\'].filter(isFound)).toEqual([]);
});

it('finds a match that is split over deltas once, and never across two streams', () => {
  const streams = session(
    delta('ord', 'a'),
    delta('er 11', 'a'),
    delta('87', 'b'),
    delta('87', 'a'),
  );
  expect(found(streams, 'order 1187')).toEqual([[3, 0]]);
  expect(found(streams, '1187.87')).toEqual([]);
});

it('counts each match, and what only a request holds once, but nothing in an image', () => {
  const body = { messages: [{ role: 'user', content: 'pin, pin' }], tools: [{ name: 'unpin' }] };
  const asked = session(say('pin, pin', { call: '1' }), request(body, '1'), request(body, '2'), [
    'x',
    'acme.x.v1',
    '"iVBORw0KGgopin"',
  ]);
  expect(found(asked, 'pin')).toEqual([[0, 0], [0, 1], [1]]);
});

it('puts back a value that its event left out, unless two fit', async () => {
  const omitted = (bytes) => ({ 'nexus.omitted': { bytes } });
  const all = events(
    say([omitted(7), omitted(8)], { call: '1' }),
    request({ messages: ['7 bytes', 'eight by', 'or these'] }, '1'),
  );
  const restored = new Map();
  await restoreOmitted(all, restored);
  expect(restored.get(all[0]).parts).toMatchObject([{ text: '7 bytes' }, { value: omitted(8) }]);
});
