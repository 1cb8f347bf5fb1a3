/** A moment as two numbers, because years 1 to 9999 do not fit 64 bits of nanoseconds. */
export interface Instant {
  /** Since 1970-01-01T00:00:00Z. */
  seconds: number;
  nanos: number;
}

export const TIMESTAMP_RULE =
  'must be a real date and time with a zone, like 2026-01-31T09:30:00Z or 2026-01-31T09:30:00.123456789+08:00';

// `Date.parse` is no judge: it takes 30 February, 24:00 and a missing zone.
const GRAMMAR =
  /^(?!0000)\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d{1,9})?(?:Z|[+-](?:[01]\d|2[0-3]):[0-5]\d)$/;
const SHORTEST_MONTH_DAYS = '28';

export function isTimestamp(value: unknown): value is string {
  if (typeof value !== 'string' || !GRAMMAR.test(value)) return false;
  const day = value.slice(8, 10);
  // A day past the end of its month rolls over into the next.
  return day <= SHORTEST_MONTH_DAYS || new Date(value.slice(0, 10)).getUTCDate() === Number(day);
}

/** The instant that `text` names, or undefined if it is outside the grammar. */
export function parseTimestamp(text: unknown): Instant | undefined {
  if (!isTimestamp(text)) return undefined;
  const zoneAt = text.length - (text.endsWith('Z') ? 1 : 6);
  return {
    seconds: Date.parse(text.slice(0, 19) + text.slice(zoneAt)) / 1000,
    nanos: Number(text.slice(20, zoneAt).padEnd(9, '0')),
  };
}
