import { describe, expect, test } from 'vitest';
import {
  decodeChat,
  decodeExportLine,
  decodeTool,
  encodeExportLine,
  foldDeltas,
  joinToolCalls,
  type ReplayStep,
  type ToolView,
} from './index.js';

class SpelledNumber {
  constructor(readonly value: string) {}
}

const text = (value: string) => ({ kind: 'text', text: value });
const chat = (type: string, content: string, id?: string, role = 'assistant'): ReplayStep => ({
  type: `message.${type}`,
  view: decodeChat({ role, content, message_id: id }),
});

describe('decoders', () => {
  test('keep an unknown block beside the text', () => {
    const image = { type: 'image', url: 'x' };
    expect(decodeChat({ role: 'user', content: [{ type: 'text', text: '' }, image] })).toEqual({
      kind: 'message',
      role: 'user',
      parts: [text(''), { kind: 'json', value: image }],
    });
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
    [{ result: null, error: 'no' }, 'failed'],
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
});

test('a result joins the nearest earlier unanswered call with its ID', () => {
  const views = ['result', 'arguments', 'arguments', 'error', 'result', 'arguments'].map(
    (key) => decodeTool({ call_id: 'c', [key]: 1 }) as ToolView,
  );
  const partners = joinToolCalls(views.map((view) => ({ type: 'tool', view })));
  expect(views.map((view) => partners.get(view)?.index ?? -1)).toEqual([-1, 4, 3, 2, 1, -1]);
});

describe('foldDeltas', () => {
  test('keeps interleaved messages apart and leaves its input alone', () => {
    const steps = [
      chat('delta', 'a', '1'),
      chat('delta', 'x', '2'),
      chat('delta', 'y', '2'),
      chat('completed', 'ab', '1'),
    ];
    const before = structuredClone(steps);
    expect(foldDeltas(steps)).toMatchObject([
      { indexes: [0, 3], partial: false, view: { parts: [text('ab')] } },
      { indexes: [1, 2], partial: true, view: { parts: [text('xy')] } },
    ]);
    expect(steps).toEqual(before);
  });

  test('keeps an abandoned stream that has no ID', () => {
    const folded = foldDeltas([
      chat('delta', 'a'),
      chat('completed', 'stop', undefined, 'user'),
      chat('delta', 'b'),
      chat('completed', 'bc', 'm'),
      { type: 'message.delta' },
    ]);
    expect(folded.map(({ indexes }) => indexes)).toEqual([[0], [1], [2, 3], [4]]);
  });
});

describe('export lines', () => {
  test('carry the exact body and none of the server’s own fields', () => {
    const row = { operationId: 'op', customerAccountId: 'acme', spanId: '1', receivedAt: 'now' };
    expect(decodeExportLine(JSON.parse(encodeExportLine(row, '{ "n": 1.10 }')))).toEqual({
      operationId: 'op',
      customerAccountId: 'acme',
      span: { span_id: '1', output_preview: '{ "n": 1.10 }' },
    });
  });

  test('of another version are refused', () => {
    expect(() => decodeExportLine({ format: 'nexus.export/2' })).toThrow('nexus.export/1');
  });
});
