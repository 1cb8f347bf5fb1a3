import type { MeteringSpanReply, SessionFilters, StatsRow } from '@rainlib/nexus-sdk';
import { href, joinRepeats, type Params, splitRepeats, type Tab } from './route.js';

/** Whose rows a page reads. With neither field set, everyone's. */
export interface CustomerScope {
  customerAccountId: string | undefined;
  withoutCustomer: true | undefined;
}

export function scopeOf({ customer, no_customer: none }: Params): CustomerScope {
  return {
    customerAccountId: customer || undefined,
    withoutCustomer: none && !customer ? true : undefined,
  };
}

/** A link to one customer's part of a session. An empty customer is the part that has none. */
export function sessionHref(session: string, customer: string, more: Params = {}): string {
  return href('replay', { session, ...(customer ? { customer } : { no_customer: '1' }), ...more });
}

/** Undefined for a span that is not an event. */
export function eventHref(span: MeteringSpanReply): string | undefined {
  const { replay, customerAccountId, operationId: operation } = span;
  return (
    replay && sessionHref(replay.sessionId, customerAccountId, { event: replay.eventId, operation })
  );
}

/** Where the reader last was in a list. */
interface ListPlace {
  address: string;
  scrollTop: number;
  /** The link that had the focus. */
  link?: string | undefined;
}

export const listPlaces = new Map<Tab, ListPlace>();

/** A link back to a tab's list, with the filters that it last had. */
export function listHref(tab: Tab): string {
  return listPlaces.get(tab)?.address ?? href(tab);
}

/** The address's filters, as the client takes them for a list, a search or stats. */
export function sessionFiltersOf(params: Params): SessionFilters & CustomerScope {
  const given = (name: string) => params[name] || undefined;
  const repeats = (name: string) => splitRepeats(params[name]).filter(Boolean);
  return {
    ...scopeOf(params),
    q: given('q'),
    type: given('type'),
    since: given('since'),
    until: given('until'),
    failed: params.failed ? true : undefined,
    label: repeats('label'),
    score: repeats('score'),
    model: given('model'),
    agent: given('agent'),
    tool: given('tool'),
    failedTool: given('failed_tool'),
    finish: given('finish'),
    minCalls: params.min_calls ? Number(params.min_calls) : undefined,
    called: params.called ? true : undefined,
    without: given('without') as SessionFilters['without'],
    match: params.match ? 'any' : undefined,
  };
}

/** Adds filters, such as those of a row of stats. Labels and scores join, and the others replace. */
export function narrowed(params: Params, filter: StatsRow['filter']): Params {
  const { customer_account_id: customer, without_customer: none, ...rest } = filter;
  const joined = (name: string) =>
    joinRepeats([...new Set([params[name], filter[name]])].filter(Boolean));
  return {
    ...params,
    ...rest,
    ...((customer || none) && { customer, no_customer: none && '1' }),
    label: joined('label'),
    score: joined('score'),
  };
}

/** A link to the list of the sessions that pass all the filters. */
export function sessionsHref(params: Params, ...filters: StatsRow['filter'][]): string {
  return href('replay', filters.reduce(narrowed, params));
}
