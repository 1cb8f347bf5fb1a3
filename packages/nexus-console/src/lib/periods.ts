import { isTimestamp } from '@rainlib/nexus-sdk/internal';

const HOUR_MS = 3_600_000;

function midnight(now: Date, daysAgo: number): number {
  return new Date(now.getFullYear(), now.getMonth(), now.getDate() - daysAgo).getTime();
}

/** Each period's start and end, in the reader's own time zone. */
export const PERIODS: Record<string, (now: Date) => [number, number?]> = {
  'Last hour': (now) => [now.getTime() - HOUR_MS],
  Today: (now) => [midnight(now, 0)],
  Yesterday: (now) => [midnight(now, 1), midnight(now, 0)],
  'Last 7 days': (now) => [now.getTime() - 7 * 24 * HOUR_MS],
};

/** For a time, or the value of a date and time field. Undefined if it is neither. */
export function toTimestamp(time: number | string | undefined): string | undefined {
  const timestamp = new Date(time ?? Number.NaN).toJSON();
  return isTimestamp(timestamp) ? timestamp : undefined;
}

/** As a date and time field shows a timestamp: local, to the minute. */
export function toFieldValue(timestamp: string | undefined): string {
  const time = new Date(timestamp ?? Number.NaN);
  const local = new Date(time.getTime() - time.getTimezoneOffset() * 60_000);
  return local.toJSON()?.slice(0, 16) ?? '';
}
