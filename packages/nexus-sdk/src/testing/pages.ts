import { invalidRequest } from '../protocol/identifiers.js';
import type { JsonObject } from '../protocol/json-object.js';
import {
  DEFAULT_PAGE_ROWS,
  MAX_CONTENT_PAGE_ROWS,
  MAX_PAGE_ROWS,
  MAX_REPLY_BYTES,
} from '../protocol/limits.js';
import { utf8Encoder } from '../protocol/utf8.js';
import type { MockStore, ReceivedEvent } from './store.js';

/** Leaves room for the page's cursors. */
const MAX_ROWS_BYTES = MAX_REPLY_BYTES - 1_024;

/** The session's events that the query's customer filter lets through, in the order it asks for. */
function selected(store: MockStore, query: URLSearchParams): ReceivedEvent[] {
  const sessionId = query.get('session_id') ?? '';
  const customer = query.get('without_customer') === 'true' ? '' : query.get('customer_account_id');
  const events =
    query.get('order') === 'arrival'
      ? store.events.filter((event) => event.sessionId === sessionId)
      : store.session(sessionId);
  return events.filter((event) => customer === null || event.customerAccountId === customer);
}

/** A cursor is the ID of the row before the page, or 0 at the start. */
function firstPlace(rows: JsonObject[], query: URLSearchParams): number {
  const cursor = query.get('cursor');
  if (!cursor) return query.get('start') === 'end' ? rows.length : Number(query.get('offset'));
  const place = rows.findIndex(({ id }) => id === cursor) + 1;
  if (place === 0 && cursor !== '0') throw invalidRequest('cursor', 'is not one of this list');
  return place;
}

function page(rows: JsonObject[], query: URLSearchParams, largest: number): JsonObject {
  const limit = Number(query.get('limit') ?? DEFAULT_PAGE_ROWS);
  if (!(limit >= 1 && limit <= largest)) throw invalidRequest('limit', `must be 1 to ${largest}`);
  const start = firstPlace(rows, query);
  let bytes = 0;
  const data = rows.slice(start, start + limit).filter((row) => {
    bytes += utf8Encoder().encode(JSON.stringify(row)).length + 1;
    return bytes <= MAX_ROWS_BYTES;
  });
  const end = start + data.length;
  const cursor = rows[end - 1]?.id ?? '0';
  const resume = query.get('order') === 'arrival' && { resume_cursor: cursor };
  return { data, next_cursor: end < rows.length ? cursor : '', ...resume };
}

export function eventPage(store: MockStore, query: URLSearchParams): JsonObject {
  const rows = selected(store, query).map((event) => store.spanReply(event));
  return page(rows, query, MAX_PAGE_ROWS);
}

export function contentPage(store: MockStore, query: URLSearchParams): JsonObject {
  const rows = selected(store, query).map((event) => {
    const { output_preview } = event.span;
    const body = output_preview ? { output_preview } : { content_unavailable: 'not_captured' };
    return { ...store.spanReply(event), ...body };
  });
  return page(rows, query, MAX_CONTENT_PAGE_ROWS);
}
