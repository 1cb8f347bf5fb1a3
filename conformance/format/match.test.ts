import { expect, test } from 'vitest';
import { mismatch } from './match.js';

test.each([
  [{ a: 1 }, { a: 1, b: 2 }],
  [{ a: null }, {}],
  [[{ $between: [1, 2] }], [2]],
  [{ $text: ['a', ['b', 2]] }, 'abb'],
])('%j matches %j', (expected, actual) => {
  expect(mismatch(expected, actual)).toBeUndefined();
});

test.each([
  [{ a: 1 }, { a: '1' }],
  [{ a: false }, {}],
  [{ a: null }, { a: '' }],
  [{}, []],
  [[1], [1, 2]],
  [{ $between: [1, 2] }, 0],
  [{ $between: [1, 2] }, 3],
  [{ $between: [1, 2] }, '1'],
  [{ $text: [['b', 2]] }, 'bbb'],
])('%j does not match %j', (expected, actual) => {
  expect(mismatch(expected, actual)).toBeDefined();
});

test('a mismatch names the member and both values', () => {
  expect(mismatch({ a: [1, 2] }, { a: [1, 3] })).toBe('result.a.1 is 3, expected 2');
});
