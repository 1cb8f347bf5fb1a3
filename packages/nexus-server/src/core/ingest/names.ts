import type { CheckedSpan } from '@rainlib/nexus-sdk/internal';

// These strings are stored. No identifier holds a line feed, so they cannot run together.

/** A checked span, and the trimmed event key that it came under if it came in a batch. */
export interface Report extends CheckedSpan {
  key: string | undefined;
}

export function spanName(operation: number, spanId: string): string {
  return `${operation}s${spanId}`;
}

/** What each of `namesOf`'s names is called in a message. */
export const NAME_LABELS = ['span ID', 'session ID and event ID', 'session ID and event key'];

/** The names that identify a report within its operation. */
export function namesOf(operation: number, { span, replay, key }: Report): string[] {
  const names = [spanName(operation, span.span_id)];
  if (!replay) return names;
  names.push(`${operation}e${replay.sessionId}\n${replay.eventId}`);
  if (key !== undefined) names.push(`${operation}k${replay.sessionId}\n${key}`);
  return names;
}
