import { afterEach, expect, test, vi } from 'vitest';
import { parseTime } from './session-filters.js';

const NOW = Date.parse('2026-03-10T12:00:00Z');
afterEach(() => vi.unstubAllEnvs());

test.each([
  ['24h', '2026-03-09T12:00:00.000Z'],
  ['90s', '2026-03-10T11:58:30.000Z'],
  ['1w', '2026-03-03T12:00:00.000Z'],
  ['2026-03-01', '2026-03-01T21:59:59.999Z'],
  ['2026-03-01 14:30', '2026-03-01T12:30:00.000Z'],
  ['2026-03-01T14:30:05.123456+01:00', '2026-03-01T14:30:05.123456+01:00'],
])('%s is %s two hours east of UTC', (text, time) => {
  vi.stubEnv('TZ', 'Europe/Helsinki');
  expect(parseTime(text, '23:59:59.999', NOW)).toBe(time);
});

test.each(['', '24', 'yesterday', '2026-02-30', '01/02/2026', '99999999999w'])(
  '%j is refused',
  (text) => {
    expect(() => parseTime(text, '00:00:00', NOW)).toThrow('a time ago');
  },
);
