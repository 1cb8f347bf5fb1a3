import type { SessionListOptions } from '@rainlib/nexus-sdk';
import { isTimestamp } from '@rainlib/nexus-sdk/internal';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { customerOption } from './connect.js';

const UNIT_MS = { s: 1e3, m: 6e4, h: 36e5, d: 864e5, w: 6048e5 };
const TIME_FORMS = 'a time ago (30m, 24h, 7d), a date (2026-03-01) or an RFC 3339 time';

export interface FilterFlags {
  failed?: boolean;
  since?: string;
  until?: string;
  customer?: string;
}

/** Gives an RFC 3339 time. With no zone it is local, and a date stands for `timeOfDay` on it. */
export function parseTime(text: string, timeOfDay: string, now = Date.now()): string {
  if (isTimestamp(text)) return text;
  const [, amount, unit] = /^(\d+)([smhdw])$/.exec(text) ?? [];
  const [, day, given = timeOfDay] = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d.*))?$/.exec(text) ?? [];
  const local = `${day}T${given.length === 5 ? `${given}:00` : given}`;
  // `Date` would take 30 February for a day in March, so the text is checked first.
  const date = isTimestamp(`${local}Z`)
    ? new Date(local)
    : new Date(now - Number(amount) * UNIT_MS[unit as keyof typeof UNIT_MS]);
  const time: unknown = date.toJSON();
  if (isTimestamp(time)) return time;
  throw new InvalidArgumentError(`It must be ${TIME_FORMS}.`);
}

export function addSessionFilters(command: Command): Command {
  const since = new Option('--since <time>', `only sessions active since then: ${TIME_FORMS}`);
  const until = new Option('--until <time>', 'only sessions begun by then; a date counts whole');
  return command
    .option('--failed', 'only sessions with a failed tool or model call')
    .addOption(since.argParser((text) => parseTime(text, '00:00:00')))
    .addOption(until.argParser((text) => parseTime(text, '23:59:59.999')))
    .addOption(customerOption("only this customer's sessions"));
}

/** The flags as the client's list methods take them. */
export function sessionFilters({
  failed,
  since,
  until,
  customer,
}: FilterFlags): SessionListOptions {
  return { failed, since, until, customerAccountId: customer };
}
