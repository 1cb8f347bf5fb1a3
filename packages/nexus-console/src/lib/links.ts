import type { MeteringSpanReply } from '@rainlib/nexus-sdk';
import { href, type Params, type Tab } from './route.js';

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
