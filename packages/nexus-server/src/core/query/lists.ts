import { z } from 'zod';
import { operationRows } from '../../store/operations.js';
import { sessionRows } from '../../store/session-list.js';
import { findSession } from '../../store/sessions.js';
import { eventRows, type StoredSpan, traceSpanRows } from '../../store/spans.js';
import { traceRows } from '../../store/traces.js';
import { identifier, prefix, shortString, status, traceId } from '../fields.js';
import { defineList } from './page.js';
import {
  operationReply,
  operationSchema,
  sessionReply,
  sessionSchema,
  spanReply,
  spanReplySchema,
  traceReply,
  traceSchema,
} from './replies.js';

const spanRows = {
  schema: spanReplySchema,
  position: (row: StoredSpan) => [row.instant, row.sequence, row.id],
  reply: spanReply,
};

export const sessionEvents = defineList({
  name: 'session-events',
  filter: z.object({ session_id: identifier }),
  async rows(db, scope, { session_id }, window) {
    const session = await findSession(db, scope, session_id);
    return session === undefined ? [] : eventRows(db, session, scope, window);
  },
  ...spanRows,
});

export const traceSpans = defineList({
  name: 'trace-spans',
  filter: z.object({ trace_id: traceId }),
  rows: (db, scope, { trace_id }, window) => traceSpanRows(db, scope, trace_id, window),
  ...spanRows,
});

export const operations = defineList({
  name: 'operations',
  filter: z.object({
    status: status.optional(),
    operation_key: shortString.optional(),
    operation_id: identifier.optional(),
  }),
  schema: operationSchema,
  rows: operationRows,
  position: (row) => [row.id],
  reply: operationReply,
});

export const traces = defineList({
  name: 'traces',
  filter: z.object({
    status: status.optional(),
    operation_status: z
      .array(status)
      .transform((statuses) => [...new Set(statuses)].sort())
      .optional(),
    entry_point: shortString.optional(),
    operation_type: shortString.optional(),
    operation_id: identifier.optional(),
    q: prefix.optional().describe('The start of a trace ID, a name or an operation ID'),
  }),
  schema: traceSchema,
  rows: traceRows,
  position: (row) => [row.id],
  reply: traceReply,
});

export const sessions = defineList({
  name: 'sessions',
  filter: z.object({
    q: prefix.optional().describe('The start of a session ID'),
    type: shortString.optional().describe('Only sessions with an event of this type'),
  }),
  schema: sessionSchema,
  rows: sessionRows,
  position: (row) => [row.recency, row.id],
  reply: sessionReply,
});
