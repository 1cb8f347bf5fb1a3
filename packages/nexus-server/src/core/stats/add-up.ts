import { sortableTime } from '../../store/instant.js';
import { labelNameIn, type Period, type SessionFilter } from '../../store/lists/session-filter.js';
import {
  type Part,
  type ScannedCall,
  scanParts,
  visitCalls,
  visitLabels,
} from '../../store/lists/session-scan.js';
import type { Db, Scope } from '../../store/tables.js';
import { Days } from './days.js';
import type { PricedStore } from './prices.js';
import { type CountedSession, type Figures, Tally } from './tally.js';

type Key = string | null;

/** What `by` means. A row is for the whole of some sessions, or else for some of their calls. */
interface Grouping {
  kind: 'model' | 'tool';
  ofSession?(session: CountedSession): Key;
  ofCall?(call: ScannedCall): Key;
  /** The filters that list a row's sessions. */
  filter(key: Key): Record<string, string>;
}

export const GROUPINGS = ['model', 'tool', 'agent', 'customer', 'day'];

function byDay(timeZone: string, period: Period): Grouping {
  const days = new Days(timeZone);
  return {
    kind: 'model',
    ofCall: (call) => days.dateAt(call.seconds),
    filter(date) {
      const day = days.bounds(date as string);
      const { since = day.since, until = day.until } = period;
      return {
        since: sortableTime(since) > sortableTime(day.since) ? since : day.since,
        until: sortableTime(until) < sortableTime(day.until) ? until : day.until,
        called: 'true',
      };
    },
  };
}

function groupingOf(by: string, timeZone: string, period: Period): Grouping {
  const label = labelNameIn(by);
  if (label !== undefined) {
    return {
      kind: 'model',
      ofSession: (session) => session.label ?? null,
      filter: (key) => ({ [key ? 'label' : 'without']: key ? `${label}=${key}` : by }),
    };
  }
  if (by === 'customer') {
    return {
      kind: 'model',
      ofSession: (session) => session.customer || null,
      filter: (key) => ({ [key ? 'customer_account_id' : 'without_customer']: key ?? 'true' }),
    };
  }
  if (by === 'day') return byDay(timeZone, period);
  return {
    kind: by === 'tool' ? 'tool' : 'model',
    ofCall: (call) => (by === 'agent' ? call.agent : call.name),
    filter: (key) => ({ [key ? by : 'without']: key ?? by }),
  };
}

/** A row takes about a kilobyte while it is added up. */
export const MAX_GROUPS = 100_000;
/** These bound the reply, since names are the reporters' to choose. */
const MAX_SCORE_NAMES = 20;
const MAX_LABEL_NAMES = 100;

export const STATS_SORTS = {
  cost: 'cost_usd',
  calls: 'calls',
  failures: 'failures',
  duration: 'p95_ms',
} as const;

export interface StatsRequest {
  scope: Scope;
  filter: SessionFilter;
  by: string;
  time_zone: string;
  sort: keyof typeof STATS_SORTS | undefined;
  limit: number;
}

type KeyedFigures = Figures & { key: Key };

/** No key comes last. */
function compareKeys(a: Key, b: Key): number {
  if (a === null || b === null) return a === null ? 1 : -1;
  return a < b ? -1 : 1;
}

function commonest(counts: Map<string, { count: number }>, most: number): string[] {
  const sorted = [...counts].sort(([a, x], [b, y]) => y.count - x.count || compareKeys(a, b));
  return sorted.slice(0, most).map(([name]) => name);
}

function firstRows(rows: KeyedFigures[], { by, sort, limit }: StatsRequest): KeyedFigures[] {
  if (by === 'day' && !sort) return rows.sort((a, b) => compareKeys(a.key, b.key)).slice(-limit);
  const figure = STATS_SORTS[sort ?? (by === 'tool' ? 'failures' : 'cost')];
  rows.sort(
    (a, b) =>
      (b[figure] ?? -1) - (a[figure] ?? -1) ||
      (b.calls ?? -1) - (a.calls ?? -1) ||
      compareKeys(a.key, b.key),
  );
  return rows.slice(0, limit);
}

/** Gives these parts by row ID, and counts the names of their labels into `labelNames`. */
async function readSessions(
  db: Db,
  parts: Part[],
  label: string | undefined,
  labelNames: Map<string, { count: number }>,
): Promise<Map<number, CountedSession>> {
  const sessions = new Map<number, CountedSession>(
    parts.map(({ id, customer, unrecorded }) => [id, { id, customer, unrecorded, scores: [] }]),
  );
  await visitLabels(db, parts, 'label', ({ part, name, value }) => {
    labelNames.set(name, { count: (labelNames.get(name)?.count ?? 0) + 1 });
    if (name === label) (sessions.get(part) as CountedSession).label = value;
  });
  await visitLabels(db, parts, 'score', ({ part, name, value }) => {
    sessions.get(part)?.scores.push([name, Number(value)]);
  });
  return sessions;
}

/** Gives undefined as soon as there are more than `MAX_GROUPS` rows. */
export async function addUp({ db, pricing }: PricedStore, request: StatsRequest) {
  const { scope, filter, by, time_zone } = request;
  const grouping = groupingOf(by, time_zone, filter);
  const { kind, ofSession, ofCall } = grouping;
  const costOf = kind === 'model' ? await pricing() : undefined;
  const total = new Tally();
  const rows = new Map<Key, Tally>();
  const rowOf = (key: Key) => rows.get(key) ?? (rows.set(key, new Tally()).get(key) as Tally);
  const labelNames = new Map<string, { count: number }>();

  for await (const parts of scanParts(db, scope, filter)) {
    const sessions = await readSessions(db, parts, labelNameIn(by), labelNames);
    for (const session of sessions.values()) {
      total.addSession(session);
      if (ofSession) rowOf(ofSession(session)).addSession(session);
    }
    await visitCalls(db, parts, { ...filter, kind }, (call) => {
      if (rows.size > MAX_GROUPS) return;
      const session = sessions.get(call.part) as CountedSession;
      const row = rowOf(ofCall?.(call) ?? ofSession?.(session) ?? null);
      if (ofCall) row.addSession(session);
      const cost = costOf?.(call);
      row.addCall(call, cost);
      total.addCall(call, cost);
    });
    if (rows.size > MAX_GROUPS) return undefined;
  }

  const scoreNames = commonest(total.scores, MAX_SCORE_NAMES);
  const all = Array.from(rows, ([key, row]) => ({ key, ...row.figures(kind, scoreNames) }));
  return {
    data: firstRows(all, request).map((row) => ({ ...row, filter: grouping.filter(row.key) })),
    row_count: rows.size,
    total: total.figures(kind, scoreNames),
    label_names: commonest(labelNames, MAX_LABEL_NAMES),
  };
}
