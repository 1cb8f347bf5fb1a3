import { expect, it } from 'vitest';
import { decodeBody } from '../adapters/index.js';
import { conversationAt, entriesToDraw, isSettled } from './conversation.js';
import { nearestShown, outlineOf } from './outline.js';

/** A step is [type, schema, payload, ai]; one without a payload has not been read. */
function outline(steps) {
  const events = steps.map(([type, schema, payload, ai], index) => ({
    replay: { type, schema, sequence: index + 1 },
    payload,
    ai,
  }));
  return outlineOf(events, true);
}
const bodyOf = ({ replay, payload }) =>
  payload && { state: 'loaded', ...decodeBody(replay.schema, payload) };
const at = (current, steps) => conversationAt(outline(steps), current, bodyOf);
const call = (id) => ['tool.called', 'ai.tool.v1', { call_id: id, name: 'f', arguments: {} }];
const result = (id) => ['tool.completed', 'ai.tool.v1', { call_id: id, result: 1 }];
const chat = (ai) => ['message.completed', 'ai.chat.v1', { role: 'assistant', content: 'Hi' }, ai];
const indexes = ({ entries }) => entries.map((entry) => entry.indexes);
const CALL = [
  ['model.requested', 'ai.request.v1', undefined, { call: '1' }],
  chat({ call: '1' }),
  ['model.completed', 'ai.reply.v1', undefined, { call: '1' }],
];

it('shows nothing from after the current event', () => {
  expect(indexes(at(0, [call('a'), result('a')]))).toEqual([[0]]);
});

it('joins nothing across a body that has not been read, and says that it needs more', () => {
  const conversation = at(3, [call('a'), ['tool.completed'], ['tool.called'], result('a')]);
  expect(conversation.from).toBe(3);
  expect(isSettled(conversation, 0)).toBe(false);
  expect(indexes(conversation)).toEqual([[3]]);
});

it('does not wait for the bodies of bookkeeping, or rest on it', () => {
  expect(indexes(at(3, [...CALL, chat()]))).toEqual([[1], [3]]);
  expect([0, 1, 2].map((index) => nearestShown(outline(CALL), index))).toEqual([1, 1, 1]);
});

it('draws the call that the latest entries are nested under', () => {
  const nested = chat({ agent: 'x', parentCall: 'a' });
  const drawn = entriesToDraw(at(3, [call('a'), nested, nested, nested]), 1);
  expect([...drawn].map((entry) => entry.index)).toEqual([3, 0]);
});
