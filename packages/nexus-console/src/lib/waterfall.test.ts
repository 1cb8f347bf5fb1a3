import { expect, it } from 'vitest';
import { layOutWaterfall } from './waterfall.js';

const time = (second) => `2026-01-01T00:00:0${second}Z`;
const span = (spanId, parentSpanId, start, end) => ({
  spanId,
  parentSpanId,
  startedAt: time(start),
  endedAt: end && time(end),
});
const outline = (spans) =>
  layOutWaterfall(spans).rows.map((row) => `${row.span.spanId}${row.depth}`);

it('puts children under their parent in order of start', () => {
  expect(
    outline([
      span('d', 'b', 5, 6),
      span('c', 'a', 2, 3),
      span('b', 'a', 1, 7),
      span('a', undefined, 0, 9),
    ]),
  ).toEqual(['a0', 'b1', 'd2', 'c1']);
});

it('keeps spans whose parent is missing or that form a cycle', () => {
  expect(outline([span('a', 'b', 0, 1), span('b', 'a', 1, 2), span('c', 'gone', 2, 3)])).toEqual([
    'c0',
    'a0',
    'b1',
  ]);
});

it('measures from the first start, across zones, and gives a running span no duration', () => {
  const late = { spanId: 'b', startedAt: '2026-01-01T01:00:04.5+01:00' };
  expect(layOutWaterfall([late, span('a', undefined, 1, 2)])).toMatchObject({
    totalMs: 3500,
    rows: [
      { offsetMs: 0, durationMs: 1000 },
      { offsetMs: 3500, durationMs: undefined },
    ],
  });
});

const event = (spanId, second, schema, ai) => ({
  ...span(spanId, undefined, second, second),
  replay: { schema, type: '' },
  ai,
});

it('draws a call or a tool as a bar only by its measured time', () => {
  const { rows, hidden } = layOutWaterfall([
    event('request', 0, 'ai.request.v1', { call: '1' }),
    event('called', 2, 'ai.tool.v1', { call: '1' }),
    event('reply', 2, 'ai.reply.v1', { call: '1', durationMs: 2000 }),
    event('timed', 5, 'ai.tool.v1', { durationMs: 500 }),
    event('untimed', 6, 'ai.tool.v1'),
    event('unanswered', 7, 'ai.request.v1', { call: '2' }),
  ]);
  expect(rows.map((row) => [row.span.spanId, row.offsetMs, row.durationMs])).toEqual([
    ['reply', 0, 2000],
    ['called', 2000, undefined],
    ['timed', 4500, 500],
    ['untimed', 6000, undefined],
    ['unanswered', 7000, undefined],
  ]);
  expect(hidden).toBe(1);
});

it('draws a call or a tool that is a span once, with its events under it', () => {
  expect(
    outline([
      span('llm', undefined, 0, 2),
      event('said', 2, 'ai.chat.v1', { call: 'llm' }),
      event('reply', 2, 'ai.reply.v1', { call: 'llm', durationMs: 2000 }),
      { ...span('tool', undefined, 3, 4), kind: 'TOOL' },
      event('result', 4, 'ai.tool.v1', { durationMs: 1000 }),
    ]),
  ).toEqual(['llm0', 'said1', 'tool0', 'result1']);
});
