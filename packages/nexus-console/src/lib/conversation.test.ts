import { expect, it } from 'vitest';
import { conversationAt } from './conversation.js';
import { decodeBody } from './session-replay.js';

/** A step is [type, schema, payload]; one without a payload has not been read. */
function at(current, steps) {
  const events = steps.map(([type, schema, payload]) => ({ replay: { type, schema }, payload }));
  return conversationAt(
    events,
    current,
    ({ replay, payload }) => payload && { state: 'loaded', ...decodeBody(replay.schema, payload) },
  );
}
const call = (id) => ['tool.called', 'ai.tool.v1', { call_id: id, name: 'f', arguments: {} }];
const result = (id) => ['tool.completed', 'ai.tool.v1', { call_id: id, result: 1 }];
const chat = (type, content) => [type, 'ai.chat.v1', { role: 'assistant', content }];
const indexes = ({ entries }) => entries.map((entry) => entry.indexes);

it('joins each result to its call, though call IDs repeat', () => {
  expect(
    indexes(at(5, [call('a'), call('b'), result('a'), result('b'), call('a'), result('a')])),
  ).toEqual([
    [0, 2],
    [1, 3],
    [4, 5],
  ]);
});

it('shows nothing from after the current event', () => {
  expect(indexes(at(0, [call('a'), result('a')]))).toEqual([[0]]);
});

it('joins nothing across a body that has not been read', () => {
  const conversation = at(3, [call('a'), ['tool.completed'], ['tool.called'], result('a')]);
  expect(conversation.start).toBe(3);
  expect(indexes(conversation)).toEqual([[3]]);
});

it('folds deltas into their message', () => {
  const steps = [
    chat('message.delta', 'He'),
    chat('message.delta', 'llo'),
    chat('message.completed', 'Hello!'),
  ];
  expect(at(1, steps).entries).toMatchObject([
    { partial: true, view: { parts: [{ text: 'Hello' }] } },
  ]);
  expect(at(2, steps).entries).toMatchObject([
    { partial: false, indexes: [0, 1, 2], view: { parts: [{ text: 'Hello!' }] } },
  ]);
});

it('moves a result out of a native message and leaves the rest of it', () => {
  const content = [
    { type: 'tool_result', tool_use_id: 'a', content: 'OSL' },
    { type: 'text', text: 'Hurry' },
  ];
  const { entries } = at(1, [
    call('a'),
    ['message.completed', 'anthropic.messages.v1', { role: 'user', content }],
  ]);
  expect([...entries[0].results.values()]).toMatchObject([{ index: 1, view: { value: 'OSL' } }]);
  expect(entries[1].view.parts).toEqual([{ kind: 'text', text: 'Hurry' }]);
});
