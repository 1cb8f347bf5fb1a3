import type { SessionEvent, SessionSummary } from '@rainlib/nexus-sdk';
import { MAX_CONTENT_PAGE_ROWS } from '@rainlib/nexus-sdk/internal';
import type { Reader } from '../api.js';
import type { CustomerScope } from '../links.js';

/** A session, and the means to read it. */
export interface SessionSource {
  reader: Reader;
  sessionId: string;
  scope: CustomerScope;
}

/** The session's row in the list, or one for each customer that uses its ID. */
export async function readSummaries(
  { reader, sessionId, scope }: SessionSource,
  signal: AbortSignal,
): Promise<SessionSummary[]> {
  const rows: SessionSummary[] = [];
  for await (const row of reader.iterateSessions({ ...scope, sessionId, signal })) rows.push(row);
  return rows;
}

/** Up to `count` events in replay order, from the one at `offset`. */
export async function readEvents(
  { reader, sessionId, scope }: SessionSource,
  { offset, count }: { offset: number; count: number },
  signal: AbortSignal,
): Promise<SessionEvent[]> {
  const events: SessionEvent[] = [];
  for await (const event of reader.iterateSessionEvents(sessionId, { ...scope, offset, signal })) {
    if (events.push(event) === count) break;
  }
  return events;
}

/** Where the failures, or the events with an ID, stand in replay order. */
export async function readPositions(
  { reader, sessionId, scope }: SessionSource,
  filter: { failed: 'true' } | { event_id: string; operation_id: string | undefined },
  signal: AbortSignal,
): Promise<number[]> {
  const positions: number[] = [];
  let cursor = '';
  do {
    const query = {
      ...filter,
      session_id: sessionId,
      customer_account_id: scope.customerAccountId,
      without_customer: scope.withoutCustomer && 'true',
      limit: MAX_CONTENT_PAGE_ROWS,
      cursor,
    };
    const page = await reader.request<{ data: { position: number }[]; next_cursor: string }>(
      'GET',
      '/v1/metering/session-positions',
      { query, signal },
    );
    positions.push(...page.data.map((row) => row.position));
    cursor = page.next_cursor;
  } while (cursor);
  return positions;
}
