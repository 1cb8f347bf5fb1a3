import type { CheckedSpan } from '@rainlib/nexus-sdk/internal';
import type { MissingContent } from '../../store/tables.js';

// These strings are stored. No identifier holds a line feed, so they cannot run together.

/** A checked span, and the trimmed event key that it came under if it came in a batch. */
export interface Report extends CheckedSpan {
  key: string | undefined;
  /** It had a body, which went for this reason before it reached the store. */
  lost?: MissingContent;
  /** A snapshot of the same trace has this failure as its status, so the trace counts only that. */
  repeatsFailure?: boolean;
  /** It is a stored event that no longer counts as a failure, if it ever did. */
  isExcused?: boolean;
}

export function isFailure({ replay, isExcused }: Report): boolean {
  return !isExcused && (replay?.type.endsWith('.failed') ?? false);
}

/** An event's name is its operation's row ID, and then this. */
export function eventNameEnding(sessionId: string, eventId: string): string {
  return `e${sessionId}\n${eventId}`;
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
  names.push(operation + eventNameEnding(replay.sessionId, replay.eventId));
  if (key !== undefined) names.push(`${operation}k${replay.sessionId}\n${key}`);
  return names;
}
