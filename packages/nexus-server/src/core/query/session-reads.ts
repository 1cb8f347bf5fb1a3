import { DEFAULT_PAGE_ROWS, MAX_PAGE_ROWS, MAX_REPLY_BYTES } from '@rainlib/nexus-sdk/internal';
import * as z from 'zod';
import type { Position } from '../../store/keyset.js';
import { findOperation } from '../../store/operations.js';
import {
  arrivalRows,
  BEFORE_FIRST_ARRIVAL,
  eventPositions,
  lastArrival,
  replayRows,
} from '../../store/session-events.js';
import { findSession } from '../../store/sessions.js';
import type { StoredSpan } from '../../store/spans.js';
import { type Caller, readingScope } from '../access/caller.js';
import { flagText, identifier, offset } from '../fields.js';
import { eventNameEnding } from '../ingest/names.js';
import { parseWith } from '../refusal.js';
import type { Endpoint, Service } from '../service.js';
import { withBodies } from './bodies.js';
import { defineList, pageSchema, paging } from './page.js';
import { replayPosition, spanReply, spanReplySchema } from './replies.js';

/** An export reads every event, and small ones would take a request for each few kilobytes. */
const MAX_LONG_PAGE_ROWS = 1000;
/** Leaves room for the page's own fields, which are two cursors. */
const MAX_ROWS_BYTES = MAX_REPLY_BYTES - 1024;

const reading = z
  .object({
    session_id: identifier,
    order: z.enum(['replay', 'arrival']).optional(),
    offset: offset.optional().describe('In replay order, how many events to skip'),
    start: z.enum(['end']).optional().describe('In arrival order, skips what has arrived so far'),
  })
  .refine(({ order, offset }) => offset === undefined || order !== 'arrival', {
    path: ['offset'],
    error: 'needs order=replay',
  })
  .refine(({ order, start }) => start === undefined || order === 'arrival', {
    path: ['start'],
    error: 'needs order=arrival',
  });

interface SessionRead {
  /** Signed into its cursors. */
  name: string;
  maxRows: number;
  schema: z.ZodType;
  /** The JSON of as many of the first rows as fit a reply. */
  encode(service: Service, caller: Caller, rows: StoredSpan[]): Promise<string[]>;
}

function defineSessionRead({ name, maxRows, schema, encode }: SessionRead): Endpoint {
  const pageParameters = paging(maxRows);
  return {
    parameters: z.object({ ...reading.shape, ...pageParameters.shape }),
    reply: pageSchema(schema).extend({ resume_cursor: z.string().optional() }),
    async handle(service, caller, parameters) {
      const { store, cursors } = service;
      const { session_id, order, offset, start } = parseWith(reading, parameters);
      const page = parseWith(pageParameters, parameters);
      const scope = readingScope(caller, page);
      const byArrival = order === 'arrival';
      const binding = [name, scope, byArrival ? { session_id, order } : { session_id }];
      let after = page.cursor === undefined ? undefined : cursors.read(binding, page.cursor);

      const session = await findSession(store.db, scope, session_id);
      const limit = page.limit ?? DEFAULT_PAGE_ROWS;
      // One row more tells whether there is another page.
      const window = { after, limit: limit + 1 };
      let rows: StoredSpan[] = [];
      if (session !== undefined) {
        const events = { session, customer: scope.customer };
        if (!byArrival) rows = await replayRows(store.db, events, window, after ? 0 : offset);
        else if (start && !after) after = await lastArrival(store.db, events);
        else rows = await arrivalRows(store.db, events, window);
      }

      const data = await encode(service, caller, rows.slice(0, limit));
      const last = rows[data.length - 1];
      const reached: Position | undefined =
        last && (byArrival ? [last.arrival as number] : replayPosition(last));
      const cursor = cursors.write(binding, reached ?? after ?? BEFORE_FIRST_ARRIVAL);
      const rest = JSON.stringify({
        next_cursor: data.length < rows.length ? cursor : '',
        resume_cursor: byArrival ? cursor : undefined,
      });
      return `{"data":[${data.join(',')}],${rest.slice(1)}`;
    },
  };
}

export const sessionEvents = defineSessionRead({
  name: 'session-events',
  maxRows: MAX_PAGE_ROWS,
  schema: spanReplySchema,
  encode: async (_, caller, rows) =>
    rows.map((row) => JSON.stringify(spanReply(row, caller.retention_days))),
});

export const sessionContents = defineSessionRead({
  name: 'session-contents',
  maxRows: MAX_LONG_PAGE_ROWS,
  schema: spanReplySchema.extend({
    output_preview: z.string().optional().describe('The body, exactly as it was reported'),
    content_unavailable: z.enum(['not_captured', 'discarded', 'expired', 'erased']).optional(),
  }),
  async encode(service, caller, rows) {
    const encoded: string[] = [];
    let bytes = 0;
    for (const { row, text, missing } of await withBodies(service, caller, rows, MAX_ROWS_BYTES)) {
      const body = {
        content_available: !missing,
        output_preview: text,
        content_unavailable: missing,
      };
      // Measured as it is sent. An event's body is JSON, so escaping it at most doubles it.
      const json = JSON.stringify(Object.assign(spanReply(row, caller.retention_days), body));
      bytes += Buffer.byteLength(json) + 1;
      if (bytes > MAX_ROWS_BYTES) break;
      encoded.push(json);
    }
    return encoded;
  },
});

export const sessionPositions = defineList({
  name: 'session-positions',
  filter: z
    .object({
      session_id: identifier,
      event_id: identifier.optional(),
      failed: flagText.optional(),
      operation_id: identifier.optional(),
      offset: offset.optional().describe('The first position to consider'),
    })
    .refine(({ event_id, failed }) => (event_id === undefined ? failed : failed === undefined), {
      error: 'must give either event_id or failed=true',
    }),
  maxRows: MAX_LONG_PAGE_ROWS,
  schema: z.object({ position: z.int() }),
  async rows(db, scope, { session_id, event_id, operation_id, offset = 0 }, { after, limit }) {
    const session = await findSession(db, scope, session_id);
    const operation = operation_id ? await findOperation(db, scope, operation_id) : undefined;
    if (session === undefined || (operation_id && !operation)) return [];
    const choice = {
      nameEnding: event_id && eventNameEnding(session_id, event_id),
      operation: operation?.id,
    };
    const first = after ? Number(after[0]) + 1 : offset;
    return eventPositions(db, { session, customer: scope.customer }, choice, { first, limit });
  },
  position: (row) => [row.position],
  reply: (row) => row,
});
