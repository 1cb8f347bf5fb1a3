import { checkEventKeys } from '../protocol/batch.js';
import { NexusError } from '../protocol/errors.js';
import { invalidRequest } from '../protocol/identifiers.js';
import type { JsonObject } from '../protocol/json-object.js';
import {
  DEFAULT_PAGE_ROWS,
  MAX_CONTENT_PAGE_ROWS,
  MAX_PAGE_ROWS,
  MAX_REPLY_BYTES,
} from '../protocol/limits.js';
import { parseStrictJson } from '../protocol/strict-json.js';
import { utf8Length } from '../protocol/utf8.js';
import type { MockReply } from './faults.js';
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
    bytes += utf8Length(JSON.stringify(row)) + 1;
    return bytes <= MAX_ROWS_BYTES;
  });
  const end = start + data.length;
  const cursor = rows[end - 1]?.id ?? '0';
  const resume = query.get('order') === 'arrival' && { resume_cursor: cursor };
  return { data, next_cursor: end < rows.length ? cursor : '', ...resume };
}

function eventPage(store: MockStore, query: URLSearchParams): JsonObject {
  const rows = selected(store, query).map((event) => store.spanReply(event));
  return page(rows, query, MAX_PAGE_ROWS);
}

function contentPage(store: MockStore, query: URLSearchParams): JsonObject {
  const rows = selected(store, query).map((event) => {
    const { output_preview } = event.span;
    const body = output_preview ? { output_preview } : { content_unavailable: 'not_captured' };
    return { ...store.spanReply(event), ...body };
  });
  return page(rows, query, MAX_CONTENT_PAGE_ROWS);
}

interface RouteInput {
  /** The decoded variable parts of the path. */
  parts: string[];
  query: URLSearchParams;
  body: string;
}

type Route = (store: MockStore, input: RouteInput) => JsonObject;

function customerOf(query: URLSearchParams): string {
  return query.get('customer_account_id') ?? '';
}

function problem(error: unknown): { code: string; message: string } {
  const { code, message } = error as NexusError;
  const known = error instanceof NexusError && code !== 'EVIDENCE_BATCH_INVALID';
  return { code: known ? code : 'REQUEST_INVALID', message: message.replace(`${code}: `, '') };
}

const report: Route = (store, { parts: [operationId = ''], query, body }) => {
  const { event, duplicate } = store.add(operationId, customerOf(query), parseStrictJson(body));
  return { span: store.spanReply(event), duplicate };
};

const batch: Route = (store, { parts: [operationId = ''], query, body }) => {
  const { items } = parseStrictJson(body) as { items: { event_key: string; span: unknown }[] };
  checkEventKeys(items.map((item) => item.event_key));
  const acknowledgements = items.map(({ event_key, span }): JsonObject => {
    try {
      const { duplicate } = store.add(operationId, customerOf(query), span, event_key);
      return { event_key, [duplicate ? 'duplicate' : 'accepted']: true };
    } catch (error) {
      const { code, message } = problem(error);
      return { event_key, error_code: code, error_message: message, retryable: false };
    }
  });
  const count = (name: string): number => acknowledgements.filter((ack) => ack[name]).length;
  return {
    acknowledgements,
    accepted_count: count('accepted'),
    duplicate_count: count('duplicate'),
    rejected_count: count('error_code'),
    compacted: false,
  };
};

const content: Route = (store, { parts: [operationId = '', spanId = ''] }) => {
  const span = store.find(operationId, spanId)?.span;
  if (!span) throw new NexusError('NOT_FOUND', 'there is no such span', { status: 404 });
  const { span_id, content_capture, output_preview } = span;
  if (output_preview !== undefined) return { span_id, content_capture, output_preview };
  const details = { status: 404, reason: 'not_captured' };
  throw new NexusError('CONTENT_UNAVAILABLE', 'no body was captured', details);
};

/** Each is matched against the method and the path below `/v1/metering`, still escaped. */
export const ROUTES: [RegExp, Route][] = [
  [/^POST \/operations\/([^/]+)\/spans:report$/, report],
  [/^POST \/operations\/([^/]+)\/evidence:batchReport$/, batch],
  [/^GET \/session-events$/, (store, { query }) => eventPage(store, query)],
  [/^GET \/session-contents$/, (store, { query }) => contentPage(store, query)],
  [/^GET \/operations\/([^/]+)\/spans\/([^/]+)\/content$/, content],
];

export function answer(route: Route, store: MockStore, input: RouteInput): MockReply {
  try {
    return { status: 200, json: route(store, input) };
  } catch (error) {
    const { status, reason } = error as NexusError;
    return { status: status || 400, json: { ...problem(error), reason, request_id: 'mock' } };
  }
}
