// How a list's options travel, and how its pages follow each other.

import { NexusError } from '../protocol/errors.js';
import { MAX_PAGE_ROWS } from '../protocol/limits.js';
import type { Query } from '../transport/http.js';
import type { PageOptions } from './list-options.js';
import { wireName } from './replies.js';
import type { Page } from './types.js';

export type Rows<Row> = AsyncGenerator<Row, void, undefined>;

export const SESSION_FILTERS = [
  'sessionId',
  'q',
  'type',
  'failed',
  'since',
  'until',
  'label',
  'score',
  'model',
  'agent',
  'finish',
  'tool',
  'failedTool',
  'minCalls',
  'called',
  'without',
  'match',
] as const;
export const TRACE_FILTERS = [
  'traceId',
  'operationId',
  'sessionId',
  'status',
  'failed',
  'operationStatus',
  'statusReported',
  'entryPoint',
  'operationType',
  'q',
] as const;
export const PAGE_OPTIONS = ['limit', 'cursor', 'withoutCustomer'] as const;

/** The named options in wire shape. Whatever else the caller's object holds is never sent. */
export function toWire<Options>(
  options: Options,
  names: readonly (keyof Options & string)[],
): Query {
  const entries = names.map((name) => {
    const value = options[name];
    return [wireName(name), value instanceof Date ? value.toISOString() : value];
  });
  return Object.fromEntries(entries);
}

/** Every row of a list from `options.cursor` on, fetching pages as they are needed. */
export async function* iterate<Options extends PageOptions, Row>(
  options: Options,
  list: (options: Options) => Promise<Page<Row>>,
  largestPage = MAX_PAGE_ROWS,
): Rows<Row> {
  let { cursor, limit = largestPage } = options;
  const used = new Set<string>();
  do {
    if (cursor) used.add(cursor);
    const page = await list({ ...options, limit, cursor });
    cursor = page.nextCursor;
    // A cache that ignores the query would serve the same page for ever.
    if (used.has(cursor)) {
      throw new NexusError('RESPONSE_INVALID', 'the reply repeats a cursor', { status: 200 });
    }
    yield* page.data;
  } while (cursor);
}
