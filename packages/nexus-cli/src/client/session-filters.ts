import type { SessionListOptions, SessionSummary } from '@rainlib/nexus-sdk';
import { isTimestamp } from '@rainlib/nexus-sdk/internal';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { wholeNumber } from '../options.js';
import { addClientOptions, type ClientFlags, connect, customerOption } from './connect.js';

const UNIT_MS = { s: 1e3, m: 6e4, h: 36e5, d: 864e5, w: 6048e5 };
const TIME_FORMS = 'a time ago (30m, 24h, 7d), a date (2026-03-01) or an RFC 3339 time';
const SORTS = ['cost', 'calls', 'duration', 'slowest_call'];

/** The flags that the client takes under the same names. */
const PLAIN_FLAGS = [
  'failed',
  'withoutCustomer',
  'type',
  'label',
  'score',
  'model',
  'agent',
  'tool',
  'failedTool',
  'finish',
  'minCalls',
  'called',
  'without',
  'match',
] as const;

export interface FilterFlags
  extends ClientFlags,
    Pick<SessionListOptions, (typeof PLAIN_FLAGS)[number]> {
  since?: string;
  until?: string;
  customer?: string;
  timeZone?: string;
  json?: boolean;
}

export type OrderFlags = Pick<SessionListOptions, 'sort' | 'limit'>;

/** Gives an RFC 3339 time. With no zone it is local, and a date stands for its start or its end. */
export function parseTime(text: string, edge: 'start' | 'end', now = Date.now()): string {
  if (isTimestamp(text)) return text;
  const [, amount, unit] = /^(\d+)([smhdw])$/.exec(text) ?? [];
  const [, day, given] = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d.*))?$/.exec(text) ?? [];
  const isEndOfDay = day && !given && edge === 'end';
  const clock = given ?? (isEndOfDay ? '23:59:59.999' : '00:00');
  const local = `${day}T${clock.length === 5 ? `${clock}:00` : clock}`;
  // `Date` would take 30 February for a day in March, so the text is checked first.
  const date = isTimestamp(`${local}Z`)
    ? new Date(local)
    : new Date(now - Number(amount) * UNIT_MS[unit as keyof typeof UNIT_MS]);
  const time: unknown = date.toJSON();
  if (!isTimestamp(time)) throw new InvalidArgumentError(`It must be ${TIME_FORMS}.`);
  return isEndOfDay ? time.replace('Z', '999999Z') : time;
}

/** Keeps the text, since what it means depends on a flag that may come later. */
function timeText(text: string): string {
  parseTime(text, 'start');
  return text;
}

/** From here on, the process reads and writes local times in that zone. */
function enterTimeZone(name: string): string {
  try {
    const { timeZone } = new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions();
    if (/^[+-]/.test(timeZone)) throw new RangeError('TZ takes no offset');
    process.env.TZ = timeZone;
    return timeZone;
  } catch {
    throw new InvalidArgumentError('It must be a name such as Europe/Oslo.');
  }
}

const repeated = (text: string, earlier: string[] = []) => [...earlier, text];

/** With the options that name a server. */
export function addSessionFilters(command: Command): Command {
  const match = new Option('--match <how>', 'any: one of those three flags is enough');
  return addClientOptions(command)
    .optionsGroup('Filters, which keep the sessions:')
    .option('--since <time>', `active since then: ${TIME_FORMS}`, timeText)
    .option('--until <time>', 'begun by then; a date counts whole', timeText)
    .addOption(customerOption('of this customer'))
    .option('--without-customer', 'of no customer')
    .option('--failed', 'with a failed tool or model call')
    .option('--label <name=value>', 'with this label; it may repeat', repeated)
    .option('--score <test>', "whose score passes, as in 'thumbs<0'; it may repeat", repeated)
    .option('--type <type>', 'with an event of this type')
    .option('--called', 'with a model call')
    .option('--model <name>', 'with a call of this model')
    .option('--agent <name>', 'with a model call of this agent')
    .option('--tool <name>', 'in which this tool was called')
    .option('--without <what>', 'that lack label:NAME, or have a call with no model, agent or tool')
    .option('--failed-tool <name>', 'in which this tool failed')
    .option('--finish <reason>', 'with a reply that ended so; length is a cut at the token limit')
    .option('--min-calls <n>', 'with at least so many model calls', wholeNumber(1, 1e9))
    .addOption(match.choices(['any']))
    .optionsGroup('Options:')
    .option('--time-zone <name>', 'of dates and days (default: your own)', enterTimeZone);
}

export function addSessionOrder(command: Command): Command {
  return command
    .addOption(new Option('--sort <by>', 'the highest first').choices(SORTS))
    .option('--limit <n>', 'only the first so many sessions', wholeNumber(1, 1e9));
}

/** The flags as the client's list methods take them. */
export function sessionFilters(flags: FilterFlags): Omit<SessionListOptions, 'sort'> {
  const { since, until, customer } = flags;
  return {
    ...Object.fromEntries(PLAIN_FLAGS.map((name) => [name, flags[name]])),
    since: since && parseTime(since, 'start'),
    until: until && parseTime(until, 'end'),
    customerAccountId: customer,
  };
}

export async function* findSessions(
  flags: FilterFlags & OrderFlags,
): AsyncGenerator<SessionSummary> {
  let found = 0;
  for await (const row of connect(flags).iterateSessions({
    ...sessionFilters(flags),
    sort: flags.sort,
  })) {
    yield row;
    if (++found === flags.limit) return;
  }
}

/** As a person writes a time: local, to the second. */
export function localTime(time: string | number): string {
  const at = new Date(time);
  const local = new Date(at.getTime() - at.getTimezoneOffset() * UNIT_MS.m);
  return local.toJSON()?.slice(0, 19).replace('T', ' ') ?? '';
}

/** A word for a POSIX shell, which runs nothing that the text holds. */
function shellWord(text: string): string {
  return /^[\w=:./@+-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** Spells the API's filters as flags. */
export function toFlags(filter: Record<string, string>): string {
  const flags = Object.entries(filter).map(([name, value]) => {
    if (name === 'called' || name === 'without_customer') return `--${name.replace('_', '-')}`;
    if (name === 'customer_account_id') return `--customer ${shellWord(value)}`;
    if (name !== 'since' && name !== 'until') return `--${name} ${shellWord(value)}`;
    // A whole day ends where the next one starts, or in the instant before.
    const edge = Date.parse(value) + (value.endsWith('.999999999Z') ? 1 : 0);
    const isMidnight = edge % UNIT_MS.s === 0 && localTime(edge).endsWith(' 00:00:00');
    const [date] = localTime(name === 'until' ? edge - 1 : edge).split(' ');
    return `--${name} ${isMidnight ? date : value}`;
  });
  return flags.join(' ');
}
