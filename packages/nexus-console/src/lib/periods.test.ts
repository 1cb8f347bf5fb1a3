import { expect, it } from 'vitest';
import { PERIODS, toFieldValue, toTimestamp } from './periods.js';

it("gives yesterday in the reader's own zone", () => {
  const bounds = PERIODS.Yesterday(new Date(2026, 2, 1, 9, 30));
  expect(bounds.map((time) => toFieldValue(toTimestamp(time)))).toEqual([
    '2026-02-28T00:00',
    '2026-03-01T00:00',
  ]);
});

it('takes an empty field as no bound', () => {
  expect([toTimestamp(''), toFieldValue(undefined)]).toEqual([undefined, '']);
});
