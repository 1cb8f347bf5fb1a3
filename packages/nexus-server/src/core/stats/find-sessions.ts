// The session lists that no index gives, and what a session's calls come to.

import { wholeMilliseconds } from '../../store/instant.js';
import type { Window } from '../../store/keyset.js';
import type { Period, SessionFilter } from '../../store/lists/session-filter.js';
import { sessionRows } from '../../store/lists/session-list.js';
import {
  type Part,
  type ScannedCall,
  scanParts,
  visitCalls,
} from '../../store/lists/session-scan.js';
import type { Db, Scope } from '../../store/tables.js';
import { dollars, type PricedStore } from './prices.js';

export const SESSION_SORTS = ['cost', 'calls', 'duration', 'slowest_call'] as const;
/** Sorts below every known value. */
const UNKNOWN = -1;

export interface SessionsRequest {
  scope: Scope;
  filter: SessionFilter;
  sort: (typeof SESSION_SORTS)[number] | undefined;
  window: Window;
}

export interface FoundSession extends Part {
  /** The value that it is sorted by, if that is not its recency. */
  rank?: number;
  slowest?: ScannedCall;
}

/** By the row ID of each part that has a priced call. */
export async function costsOf({ db, pricing }: PricedStore, parts: Part[]) {
  const costs = new Map<number, { sum: number; calls: number }>();
  const calling = parts.filter((part) => part.model_calls !== 0);
  if (calling.length === 0) return costs;
  const costOf = await pricing();
  await visitCalls(db, calling, { kind: 'model' }, (call) => {
    const cost = costOf(call);
    if (cost === undefined) return;
    const { sum, calls } = costs.get(call.part) ?? { sum: 0, calls: 0 };
    costs.set(call.part, { sum: sum + cost, calls: calls + 1 });
  });
  for (const cost of costs.values()) cost.sum = dollars(cost.sum);
  return costs;
}

async function slowestOf(db: Db, parts: Part[], period: Period) {
  const slowest = new Map<number, ScannedCall>();
  await visitCalls(db, parts, { ...period, kind: 'model' }, (call) => {
    const longest = slowest.get(call.part)?.duration_ms ?? UNKNOWN;
    if ((call.duration_ms ?? UNKNOWN) > longest) slowest.set(call.part, call);
  });
  return slowest;
}

async function ranked(reader: PricedStore, parts: Part[], { sort, filter }: SessionsRequest) {
  const costs = sort === 'cost' ? await costsOf(reader, parts) : undefined;
  const slowest = sort === 'slowest_call' ? await slowestOf(reader.db, parts, filter) : undefined;
  function rankOf({ id, model_calls, first_instant, last_instant }: Part) {
    if (costs) return costs.get(id)?.sum;
    if (slowest) return slowest.get(id)?.duration_ms;
    if (sort === 'calls') return model_calls;
    return wholeMilliseconds(last_instant) - wholeMilliseconds(first_instant);
  }
  return parts.map((part) =>
    Object.assign(part, { rank: rankOf(part) ?? UNKNOWN, slowest: slowest?.get(part.id) }),
  );
}

export async function findSessions(
  reader: PricedStore,
  request: SessionsRequest,
): Promise<FoundSession[]> {
  const { scope, filter, sort, window } = request;
  if (!sort) return sessionRows(reader.db, scope, filter, window);
  const [lastRank, lastId] = (window.after ?? [Number.POSITIVE_INFINITY, 0]) as [number, number];
  let page: (FoundSession & { rank: number })[] = [];
  for await (const parts of scanParts(reader.db, scope, filter)) {
    const later = (await ranked(reader, parts, request)).filter(
      ({ rank, id }) => (rank - lastRank || id - lastId) < 0,
    );
    page = [...page, ...later].sort((a, b) => b.rank - a.rank || b.id - a.id);
    page.length = Math.min(page.length, window.limit);
  }
  return page;
}
