import { expect, it } from 'vitest';
import { findMatches, readSearchable, toSearchable } from './searchable.js';

const event = (text, type = 'x', schema = 'acme.x.v1') =>
  toSearchable({ replay: { type, schema }, text });
const delta = (content, id) =>
  event(
    JSON.stringify({ role: 'assistant', content, message_id: id }),
    'message.delta',
    'ai.chat.v1',
  );

it('finds text literally, in any case, however the body escapes it', () => {
  const body = event(
    String.raw`{"note":"Caf\u00e9 (a+b)","n":1.10,"arguments":"{\"to\":\"Z\\u00fcrich\"}"}`,
  );
  const found = (query) => findMatches([body], query).length > 0;
  expect(['CAFÉ', '(a+b)', '1.10', 'zürich', 'note'].filter((query) => !found(query))).toEqual([]);
  expect(['c.f', 'a-b/\\'].filter(found)).toEqual([]);
});

it('finds a match that is split over deltas once, and never across two streams', () => {
  const events = [
    delta('ord', 'a'),
    delta('er 11', 'a'),
    delta('87', 'b'),
    delta('87', 'a'),
    delta('.', 'a'),
  ];
  expect(findMatches(events, 'order 1187')).toEqual([3]);
});

it('passes over requests and images', () => {
  expect(
    findMatches(
      [event('"abc"', 'model.requested', 'ai.request.v1'), event('"iVBORw0KGgoabc"')],
      'abc',
    ),
  ).toEqual([]);
});

it('reads on as a session grows, and notices a late event', async () => {
  const row = (id) => ({ id, text: `"${id}"`, replay: { type: 'x', schema: 'acme.x.v1' } });
  const rows = [row('a')];
  const list = async (_, { offset }) => ({ data: rows.slice(offset) });
  const source = { reader: { listSessionContents: list, listSessionEvents: list } };
  const { last } = await readSearchable(source);
  rows.push(row('b'));
  expect(await readSearchable(source, last)).toEqual({
    events: [{ text: 'b' }],
    last: { id: 'b', position: 1 },
  });
  rows.unshift(row('late'));
  expect(await readSearchable(source, last)).toMatchObject({ hasShifted: true });
});
