import {
  type Instant,
  isTimestamp,
  type JsonObject,
  parseTimestamp,
} from '@rainlib/nexus-sdk/internal';
import type { Conversation } from './format.js';
import type { Notes } from './notes.js';
import { isNumber } from './values.js';

/** The time of every event of a conversation that has none. A second import must find the same. */
export const BASE_TIME = '2000-01-01T00:00:00Z';

const TIME_FIELDS = ['timestamp', 'created_at', 'createdAt', 'created'];
/** As seconds this is the year 5138, and as milliseconds 1973, so it parts the two. */
const FIRST_UNIX_MILLISECOND = 1e11;
/** A number below this (1973 as seconds) is an offset or a counter, not a date. */
const FIRST_UNIX_SECOND = 1e8;

function fromUnix(value: number): string | undefined {
  if (value < FIRST_UNIX_SECOND) return undefined;
  const date = new Date(value < FIRST_UNIX_MILLISECOND ? Math.round(value * 1000) : value);
  const text: unknown = date.toJSON();
  return isTimestamp(text) ? text : undefined;
}

function fromText(value: string, notes: Notes): string | undefined {
  // Python's `str(datetime)` and SQL put a space before the time; `%z` gives +0100, and SQL +01.
  const text = value
    .replace(' ', 'T')
    .replace(/(?<=:\d\d(?:\.\d{1,9})?[+-]\d\d)(\d\d)?$/, (minutes) => `:${minutes || '00'}`);
  if (isTimestamp(text)) return text;
  if (!isTimestamp(`${text}Z`)) return undefined;
  notes.add('has times without a zone; they were read as UTC');
  return `${text}Z`;
}

/** The time of a message or a conversation, under any of its usual names, and the other fields. */
export function splitTime(fields: JsonObject): { time: unknown; rest: JsonObject } {
  const time = TIME_FIELDS.map((name) => fields[name]).find((given) => given != null);
  const rest = Object.entries(fields).filter(([name]) => !TIME_FIELDS.includes(name));
  return { time, rest: Object.fromEntries(rest) };
}

function readTime(value: unknown, notes: Notes): string | undefined {
  if (value === undefined || value === null) return undefined;
  let time: string | undefined;
  if (typeof value === 'string') time = fromText(value, notes);
  if (isNumber(value)) time = fromUnix(Number(value));
  if (time === undefined)
    notes.add('has times that are neither RFC 3339 nor Unix time; they were not used');
  return time;
}

export function isBefore(a: string, b: string): boolean {
  const [first, second] = [a, b].map(parseTimestamp) as [Instant, Instant];
  return (first.seconds - second.seconds || first.nanos - second.nanos) < 0;
}

/**
 * A time for each message, never earlier than the one before, because sessions are listed by time
 * and a transcript's order is the truth. Equal times are ordered by the events' sequence.
 */
export function messageTimes(conversation: Conversation, notes: Notes): string[] {
  const given = conversation.turns.map(({ time }) => readTime(time, notes));
  const start =
    conversation.progress?.time ??
    given.find((time) => time !== undefined) ??
    readTime(conversation.time, notes);
  if (start === undefined)
    notes.add(
      `has conversations without times; their events are dated ${BASE_TIME} and keep their order`,
    );
  let latest = start ?? BASE_TIME;
  return given.map((time) => {
    if (time !== undefined && isBefore(time, latest))
      notes.add('has times that run backwards; such a message takes the time of the one before it');
    else latest = time ?? latest;
    return latest;
  });
}
