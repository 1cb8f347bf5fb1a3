import { expect, it } from 'vitest';
import { findGaps } from './sequence-gaps.js';

const steps = (traceId, sequences, schema = 'ai.chat.v1') =>
  sequences.map((sequence) => ({ customer: '', traceId, sequence, schema }));
const gaps = (list, fromStart) =>
  [...findGaps(list, fromStart)].map(([index, gap]) => [index, gap.from, gap.to]);

it('marks numbers missing at the start and in the middle of a trace', () => {
  expect(gaps(steps('a', [2, 3, 7]))).toEqual([
    [0, 1, 1],
    [2, 4, 6],
  ]);
});

it('does not miss what came before a part of a session', () => {
  expect(gaps(steps('a', [1001, 1003]), false)).toEqual([[1, 1002, 1002]]);
});

it('counts each trace by itself', () => {
  expect(gaps([...steps('a', [1, 2]), ...steps('b', [1, 3])])).toEqual([[3, 2, 2]]);
});

it('sees no gap in events that are only out of order or repeated', () => {
  expect(gaps(steps('a', [1, 3, 2, 2, 4]))).toEqual([]);
});

it('leaves the harmless gaps of a Nylorun log unmarked', () => {
  expect(gaps(steps('a', [2, 9], 'nylorun.event/2'))).toEqual([]);
});
