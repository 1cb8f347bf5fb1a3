import { expect, it } from 'vitest';
import { compareRequests } from './compare.js';
import { messageView } from './message-view.js';

const user = (content) => ({ role: 'user', content });
const changes = (items) =>
  items.map(({ name, value, change }) => `${name ?? value.content ?? value} ${change}`);

it.each([
  { system: 'Rules', messages: [user('Hi')] },
  { instructions: 'Rules', input: 'Hi' },
  { messages: [{ role: 'developer', content: 'Rules' }, user('Hi')] },
  {
    system_instructions: [{ text: 'Rules' }],
    messages: [{ role: 'user', parts: [{ type: 'text', content: 'Hi' }] }],
  },
])('finds the system prompt and messages of %j', (request) => {
  const { system, messages, settings } = compareRequests({ model: 'm', ...request }, undefined);
  const texts = [...system, ...messages].map(({ value }) => messageView(value, '').parts[0].text);
  expect([system.length, ...texts]).toEqual([1, 'Rules', 'Hi']);
  expect(settings).toEqual([{ name: 'model', value: 'm' }]);
});

it('marks a history that was trimmed, edited and grown', () => {
  const { messages } = compareRequests(
    { messages: ['b', 'C', 'd', 'e'].map(user) },
    { messages: ['a', 'b', 'c', 'd'].map(user) },
  );
  expect(changes(messages)).toEqual([
    'a removed',
    'b same',
    'c removed',
    'C new',
    'd same',
    'e new',
  ]);
});

it('takes a message that lost only its cache marker as changed', () => {
  const marked = user([{ type: 'text', text: 'Hi', cache_control: { type: 'ephemeral' } }]);
  const { messages } = compareRequests({ messages: [user('Hi')] }, { messages: [marked] });
  expect(changes(messages)).toEqual(['Hi changed']);
});

it('compares tools and settings by name', () => {
  const { tools, settings } = compareRequests(
    { tools: [{ name: 'a', strict: true }, { name: 'c' }], seed: 1, model: 'm', top_p: 1 },
    { tools: [{ name: 'a' }, { name: 'b' }], model: 'm', seed: 2, stream: true },
  );
  expect(changes(tools).sort()).toEqual(['a changed', 'b removed', 'c new']);
  expect(changes(settings)).toEqual(['seed changed', 'model same', 'top_p new', 'stream removed']);
});

it('marks nothing that a missing part leaves in doubt', () => {
  const missing = { 'nexus.missing': { reason: 'expired', items: 2 } };
  const request = { messages: [{ role: 'system', content: 'Rules' }, user('Hi')], model: 'm' };
  const { system, messages, settings } = compareRequests(request, {
    messages: [missing],
    model: 'm',
  });
  expect([...system, ...messages, ...settings].map((item) => item.change)).toEqual([
    undefined,
    undefined,
    'same',
  ]);
  expect(compareRequests(request, missing).settings[0].change).toBeUndefined();
});
