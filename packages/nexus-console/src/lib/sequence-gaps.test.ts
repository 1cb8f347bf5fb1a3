import { expect, it } from 'vitest';
import { findGaps } from './sequence-gaps.js';

const events = (traceId, sequences, schema = 'ai.chat.v1') =>
  sequences.map((sequence) => ({ traceId, replay: { sequence, schema } }));
const gaps = (list) =>
  [...findGaps(list)].map(([event, gap]) => [event.replay.sequence, gap.from, gap.to]);

it('marks numbers missing at the start and in the middle of a trace', () => {
  expect(gaps(events('a', [2, 3, 7]))).toEqual([
    [2, 1, 1],
    [7, 4, 6],
  ]);
});

it('counts each trace by itself', () => {
  expect(gaps([...events('a', [1, 2]), ...events('b', [1, 3])])).toEqual([[3, 2, 2]]);
});

it('sees no gap in events that are only out of order or repeated', () => {
  expect(gaps(events('a', [1, 3, 2, 2, 4]))).toEqual([]);
});

it('leaves the harmless gaps of a Nylorun log unmarked', () => {
  expect(gaps(events('a', [2, 9], 'nylorun.event/2'))).toEqual([]);
});
