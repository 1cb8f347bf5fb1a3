import { parseExactJson } from '@rainlib/nexus-replay-view';
import { describe, expect, it } from 'vitest';
import { decodeBody } from './index.js';
import { registerAdapters } from './registry.js';

const adapter = (id, schemas, decode = (value) => ({ kind: 'json', value })) => ({
  id,
  schemas,
  decode,
});
const text = (value) => ({ kind: 'text', text: value });
const view = (schema, payload) => decodeBody(schema, payload).view;

describe('registration', () => {
  it('fails on a repeated ID', () => {
    expect(() => registerAdapters([adapter('a', ['x.v1']), adapter('a', ['y.v1'])])).toThrow(
      'registered twice',
    );
  });

  it('fails on a schema that two adapters claim', () => {
    expect(() => registerAdapters([adapter('a', ['x.v1']), adapter('b', ['x.v1'])])).toThrow(
      'claimed by "a" and "b"',
    );
  });

  it('fails on a schema without a version', () => {
    expect(() => registerAdapters([adapter('a', ['acme.refund'])])).toThrow(
      'must end in a version',
    );
  });
});

describe('falling back to the original JSON', () => {
  it.each(['ai.chat.v2', 'constructor', '__proto__'])(
    'does so for the unknown schema %s',
    (schema) => {
      const payload = { role: 'user', content: 'Hi' };
      expect(decodeBody(schema, payload)).toEqual({
        view: { kind: 'json', value: payload },
        fallback: 'unknown_schema',
      });
    },
  );

  const schemas = [
    'ai.chat.v1',
    'ai.tool.v1',
    'openai.chat.v1',
    'anthropic.messages.v1',
    'langchain.message.v1',
    'nylorun.event/2',
  ];
  it.each(schemas)('does so for a malformed %s body', (schema) => {
    for (const payload of [null, 7, 'text', [], {}, { role: 7 }, { choices: [{}] }]) {
      expect(decodeBody(schema, payload)).toMatchObject({
        view: { kind: 'json', value: payload },
        fallback: 'decode_failed',
      });
    }
  });

  it('does so, with the body intact, when an adapter tries to change it', () => {
    const decode = registerAdapters([adapter('a', ['x.v1'], (payload) => payload.items.pop())]);
    expect(decode('x.v1', { items: [1] })).toMatchObject({
      view: { value: { items: [1] } },
      fallback: 'decode_failed',
    });
  });
});

describe('native bodies', () => {
  const call = { kind: 'tool', phase: 'called', callId: 'c1', name: 'find_bag' };

  it('reads an OpenAI completion as one message with its calls', () => {
    const message = {
      role: 'assistant',
      content: 'Looking.',
      tool_calls: [{ id: 'c1', type: 'function', function: { name: 'find_bag', arguments: '{}' } }],
    };
    expect(view('openai.chat.v1', { id: 'm', model: 'gpt', choices: [{ message }] })).toEqual({
      kind: 'message',
      role: 'assistant',
      messageId: 'm',
      model: 'gpt',
      parts: [text('Looking.'), { ...call, value: '{}' }],
    });
  });

  it('keeps the model of an OpenAI reply that has only calls', () => {
    const message = {
      role: 'assistant',
      content: null,
      tool_calls: [{ id: 'c1', function: { name: 'find_bag', arguments: '{}' } }],
    };
    expect(view('openai.chat.v1', { model: 'gpt', choices: [{ message }] })).toMatchObject({
      role: 'assistant',
      model: 'gpt',
      parts: [call],
    });
  });

  it('reads an OpenAI tool message as a result, and a chunk as part of its message', () => {
    expect(view('openai.chat.v1', { role: 'tool', tool_call_id: 'c1', content: 'OSL' })).toEqual({
      kind: 'tool',
      phase: 'completed',
      callId: 'c1',
      value: 'OSL',
    });
    expect(view('openai.chat.v1', { id: 'm', choices: [{ delta: { content: 'He' } }] })).toEqual({
      kind: 'message',
      role: 'assistant',
      messageId: 'm',
      parts: [text('He')],
    });
  });

  it('reads the last chunk of a stream as its end', () => {
    const choices = [{ delta: {}, finish_reason: 'stop' }];
    expect(view('openai.chat.v1', { id: 'm', choices })).toMatchObject({ ending: 'finished' });
  });

  it('hides no choice of a completion that has several', () => {
    const choice = { message: { role: 'assistant', content: 'A' } };
    const payload = { choices: [choice, choice] };
    expect(view('openai.chat.v1', payload)).toEqual({ kind: 'json', value: payload });
  });

  it('keeps the order of Anthropic blocks, unknown ones and number spelling included', () => {
    const payload =
      parseExactJson(`{"role":"assistant","content":[{"type":"thinking","thinking":"Hm"},
      {"type":"tool_use","id":"c1","name":"find_bag","input":{"kg":1.10}},{"type":"text","text":"Done"}]}`);
    const { parts } = view('anthropic.messages.v1', payload);
    expect(parts).toMatchObject([{ kind: 'aside', text: 'Hm' }, call, text('Done')]);
    expect(String(parts[1].value.kg)).toBe('1.10');
  });

  it('reads several Anthropic results in one message', () => {
    const content = [
      { type: 'tool_result', tool_use_id: 'c1', content: 'OSL' },
      { type: 'tool_result', tool_use_id: 'c2', content: 'No', is_error: true },
    ];
    expect(view('anthropic.messages.v1', { role: 'user', content }).parts).toMatchObject([
      { phase: 'completed', callId: 'c1' },
      { phase: 'failed', callId: 'c2' },
    ]);
  });

  it('reads a serialised LangChain message', () => {
    const kwargs = {
      content: 'Looking.',
      tool_calls: [{ id: 'c1', name: 'find_bag', args: { tag: 'X1' } }],
    };
    const payload = {
      lc: 1,
      type: 'constructor',
      id: ['langchain_core', 'messages', 'AIMessage'],
      kwargs,
    };
    expect(view('langchain.message.v1', payload)).toMatchObject({
      role: 'assistant',
      parts: [text('Looking.'), { ...call, value: { tag: 'X1' } }],
    });
  });
});

describe('Nylorun envelopes', () => {
  const nylorun = (type, payload) => view('nylorun.event/2', { type, payload });

  it('reads the two sides of a conversation', () => {
    expect(nylorun('command.message', { content: 'Hi' })).toEqual({
      kind: 'message',
      role: 'user',
      parts: [text('Hi')],
    });
    expect(
      nylorun('message.assistant', {
        text: 'Yes',
        toolCalls: [{ callId: 'c1', name: 'f', input: {} }],
        model: { model: 'm' },
      }),
    ).toMatchObject({
      role: 'assistant',
      model: 'm',
      parts: [text('Yes'), { phase: 'called', callId: 'c1' }],
    });
  });

  it('reads a completed tool that carries an error as failed', () => {
    const payload = { callId: 'c1', toolName: 'f', status: 'completed', error: { code: 'E' } };
    expect(nylorun('tool.completed', payload)).toMatchObject({
      phase: 'failed',
      value: { code: 'E' },
    });
  });

  it("keeps a sub-agent's calls apart, and gives its outcome to its parent's call", () => {
    const agent = { path: 'root/billing' };
    expect(nylorun('tool.completed', { callId: 'c1', agent }).callId).not.toBe('c1');
    const outcome = { kind: 'completed', output: 'paid' };
    expect(nylorun('delegation.completed', { callId: 'c1', agent, outcome })).toMatchObject({
      callId: 'c1',
      value: 'paid',
    });
  });

  it('does not repeat the answer as a message when the turn ends', () => {
    expect(nylorun('turn.completed', { output: 'Yes' })).toEqual({
      kind: 'json',
      value: { output: 'Yes' },
    });
  });
});
