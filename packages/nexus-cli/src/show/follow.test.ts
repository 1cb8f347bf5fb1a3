import { expect, test } from 'vitest';
import { LiveTranscript } from './follow.js';

function live() {
  const transcript = new LiveTranscript();
  let sequence = 0;
  const row = ([type, payload]) => ({
    replay: {
      type,
      schema: type.startsWith('tool') ? 'ai.tool.v1' : 'ai.chat.v1',
      sequence: ++sequence,
    },
    customerAccountId: '',
    traceId: 't',
    startedAt: 'T',
    text: JSON.stringify(payload),
  });
  return (...events) => {
    transcript.add(events.map(row));
    return transcript
      .takeLines()
      .filter(Boolean)
      .map((line) => line.trim());
  };
}

const reply = (content) => ({ role: 'assistant', content, message_id: 'm' });

test('a result that comes in a later poll is named after its call, which is printed once', () => {
  const poll = live();
  expect(poll(['tool.called', { call_id: 'c', name: 'find', arguments: 1 }])).toEqual([
    'T  call find',
    '1',
  ]);
  expect(poll()).toEqual([]);
  expect(poll(['tool.failed', { call_id: 'c', error: 'no' }])).toEqual(['T  FAILED find', 'no']);
});

test('a stream is held while it grows, and printed whole when it ends', () => {
  const poll = live();
  expect(poll(['message.delta', reply('He')])).toEqual([]);
  expect(poll(['message.delta', reply('llo')])).toEqual([]);
  expect(poll(['message.completed', reply('Hello')])).toEqual(['T  assistant', 'Hello']);
  expect(poll()).toEqual([]);
});

test('a stream that pauses is printed as unfinished', () => {
  const poll = live();
  poll(['message.delta', reply('He')]);
  expect(poll()).toEqual(['T  assistant unfinished', 'He']);
  expect(poll()).toEqual([]);
});
