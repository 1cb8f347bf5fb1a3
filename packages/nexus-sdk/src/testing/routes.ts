import { checkEventKeys } from '../protocol/batch.js';
import { NexusError } from '../protocol/errors.js';
import { parseStrictJson } from '../protocol/strict-json.js';
import type { MockReply } from './faults.js';
import { contentPage, eventPage } from './pages.js';
import type { MockStore } from './store.js';

export interface RouteInput {
  /** The decoded variable parts of the path. */
  parts: string[];
  query: URLSearchParams;
  body: string;
}

type Json = MockReply['json'];
type Route = (store: MockStore, input: RouteInput) => Json;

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
  const acknowledgements = items.map(({ event_key, span }): Json => {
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
