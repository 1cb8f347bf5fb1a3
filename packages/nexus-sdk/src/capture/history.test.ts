// The rules of what a recorder remembers that vectors cannot hold, since they need a clock or a spool's refusal.

import { afterEach, expect, test, vi } from 'vitest';
import { memorySpool } from '../delivery/memory-spool.js';
import { Conversations, MAX_CONVERSATIONS_BYTES } from '../session/conversations.js';
import { InMemoryRecorder } from '../testing/memory/index.js';
import { captureFetch } from './index.js';

const question = { role: 'user', content: 'Wind? '.repeat(100) };

afterEach(() => {
  vi.restoreAllMocks();
});

function setUp(spool = memorySpool()) {
  const recorder = new InMemoryRecorder({ spool, onError: () => {} });
  const fetch = async () => Response.json({ choices: [] });
  const tap = captureFetch(() => recorder.session('s'), { fetch, onError: () => {} });
  async function send(...messages: object[]): Promise<void> {
    await (
      await tap('/chat/completions', { method: 'POST', body: JSON.stringify({ messages }) })
    ).text();
  }
  async function requests(): Promise<object[]> {
    const events = await recorder.events();
    return events.flatMap(({ type, payload }) =>
      type === 'model.requested' ? [payload as object] : [],
    );
  }
  return { recorder, send, requests };
}

test('a chain starts again once its oldest event is an hour old', async () => {
  const { recorder, send, requests } = setUp();
  const start = Date.now();
  for (const minutes of [0, 30, 59, 60, 90]) {
    vi.spyOn(Date, 'now').mockReturnValue(start + minutes * 60_000);
    await send(question);
    await recorder.flush();
  }
  expect((await requests()).map((body) => 'refs' in body)).toEqual([
    false,
    true,
    true,
    false,
    true,
  ]);
});

test('nothing refers to an event that the spool refused', async () => {
  const spool = memorySpool();
  const { recorder, send, requests } = setUp(spool);
  const append = vi.spyOn(spool, 'append').mockRejectedValue(new Error('disk'));
  await send(question);
  await recorder.flush();
  append.mockRestore();
  await send(question);
  expect(await requests()).toEqual([{ api: 'openai.chat', body: { messages: [question] } }]);
});

test("a tool's result that the spool refused is recorded when it goes to the model", async () => {
  const spool = memorySpool();
  const { recorder, send } = setUp(spool);
  const append = vi.spyOn(spool, 'append').mockRejectedValue(new Error('disk'));
  expect(recorder.session('s').tool({ name: 'wind', callId: 'c' }, () => 'calm')).toBe('calm');
  await recorder.flush();
  append.mockRestore();
  await send({ role: 'tool', tool_call_id: 'c', content: 'calm' });
  expect((await recorder.events())[0]?.payload).toEqual({ call_id: 'c', result: 'calm' });
});

test('a provider that answers within one turn of the event loop still gets references', async () => {
  const { send, requests } = setUp();
  const history: object[] = [];
  for (let turn = 0; turn < 80; turn++) {
    history.push({ ...question, turn });
    await send(...history);
    history.push({ role: 'assistant', content: 'Ok' });
  }
  expect(JSON.stringify((await requests()).at(-1)).length).toBeLessThan(2000);
});

test('past its limit, a recorder forgets the conversation that was idle longest', () => {
  const conversations = new Conversations();
  const fill = (key: string) =>
    conversations.use(key, (conversation) => {
      const isNew = !conversation.calls;
      conversation.calls = { bytes: MAX_CONVERSATIONS_BYTES / 3 };
      return isNew;
    });
  expect(['a', 'b', 'a', 'c', 'a', 'b'].map(fill)).toEqual([true, true, false, true, false, true]);
});
