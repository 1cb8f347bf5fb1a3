import { describe, expect, test } from 'vitest';
import { decodeChat, decodePayload, decodeTool } from './decode.js';
import { SpelledNumber } from './exact-json.js';
import { isFailure } from './step.js';
import type { ToolView } from './view.js';

const text = (value: string) => ({ kind: 'text', text: value });

describe('decoders', () => {
  test('keep an unknown block beside the text', () => {
    const image = { type: 'image', url: 'x' };
    expect(decodeChat({ role: 'user', content: [{ type: 'text', text: '' }, image] })).toEqual({
      kind: 'message',
      role: 'user',
      parts: [text(''), { kind: 'json', value: image }],
    });
  });

  test('read a block that has only text, and a notice', () => {
    expect(decodeChat({ role: 'user', content: [{ text: 'Hi' }] }).parts).toEqual([text('Hi')]);
    expect(decodePayload('nexus.notice.v1', { message: 'Cut.' }).parts).toEqual([text('Cut.')]);
  });

  test('read a model failure', () => {
    expect(decodeChat({ error: 'overloaded', model: 'm' })).toMatchObject({ error: 'overloaded' });
  });

  test('pass a lossless number through', () => {
    const number = new SpelledNumber('1.10');
    expect((decodeTool({ call_id: 'c', result: number }) as ToolView).value).toBe(number);
  });

  test.each([
    [{ arguments: '' }, 'called'],
    [{ result: null }, 'completed'],
    [{ result: 1, error: null }, 'completed'],
    [{ result: null, error: null }, 'completed'],
    [{ result: 1, error: '' }, 'completed'],
    [{ result: 0, error: false }, 'completed'],
    [{ arguments: {}, result: null, error: '' }, 'called'],
    [{ result: null, error: 'no' }, 'failed'],
    [{ error: '' }, 'failed'],
  ])('tell the phase of %j', (fields, phase) => {
    expect(decodeTool({ call_id: 'c', ...fields })).toMatchObject({ phase });
  });

  test.each([null, 'text', [[]], { role: 1, content: '' }, { call_id: 'c' }])(
    'fall back to JSON for %j',
    (value) => {
      expect(decodeChat(value)).toEqual({ kind: 'json', value });
      expect(decodeTool(value)).toEqual({ kind: 'json', value });
    },
  );

  test('keep both the content and the error of a failure', () => {
    expect(decodeChat({ content: 'Hal', error: 'reset' })).toMatchObject({
      parts: [text('Hal')],
      error: 'reset',
    });
    expect(decodeTool({ call_id: 'c', result: 'half', error: 'no' }).partialResult).toBe('half');
  });

  test('let a body deny the failure that its type claims', () => {
    const failed = (fields) =>
      isFailure({ type: 'tool.failed', view: decodeTool({ call_id: 'c', ...fields }) });
    expect([{ result: 1, error: '' }, { result: 'boom' }].map(failed)).toEqual([false, true]);
  });

  test.each([
    ['reasoning', { content: null, extra: { reasoning_content: 'Hm' } }],
    ['reasoning', { content: null, extra: { additional_kwargs: { reasoning_content: 'Hm' } } }],
    [
      'reasoning',
      { content: [{ type: 'reasoning', summary: [{ type: 'summary_text', text: 'Hm' }] }] },
    ],
    ['thinking', { content: [{ type: 'thinking', thinking: 'Hm', signature: 's' }] }],
    ['transcript', { content: null, extra: { audio: { transcript: 'Hm' } } }],
  ])('show the %s of %j', (label, fields) => {
    expect(decodeChat({ role: 'assistant', ...fields }).parts).toEqual([
      { kind: 'aside', label, text: 'Hm' },
    ]);
  });

  test('keep the reasoning and model of a reply that is only a call', () => {
    const payload = { call_id: 'c', arguments: {}, model: 'm', extra: { reasoning_content: 'Hm' } };
    expect(decodeTool(payload)).toMatchObject({ model: 'm', asides: [{ text: 'Hm' }] });
  });
});
