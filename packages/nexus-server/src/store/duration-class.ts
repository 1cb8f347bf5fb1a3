import { wholeSeconds, wholeSecondsSql } from './instant.js';

// An index cannot find the intervals that overlap a period. It can find those that end within the
// period or soon after it, which is enough if they are known to be short. So sessions are classed
// by how long they lasted.

/** The longest duration of each class, in seconds. The last class has no bound. These are stored. */
export const DURATION_CLASSES = [60, 7200, Number.POSITIVE_INFINITY];

export function durationClass(firstInstant: string, lastInstant: string): number {
  const seconds = wholeSeconds(lastInstant) - wholeSeconds(firstInstant);
  return DURATION_CLASSES.findIndex((longest) => seconds < longest);
}

/** `durationClass` in SQL. */
export function durationClassSql(firstInstant: string, lastInstant: string): string {
  const seconds = `${wholeSecondsSql(lastInstant)} - ${wholeSecondsSql(firstInstant)}`;
  const bounded = DURATION_CLASSES.slice(0, -1);
  const cases = bounded.map((longest, index) => `when ${seconds} < ${longest} then ${index}`);
  return `case ${cases.join(' ')} else ${bounded.length} end`;
}
