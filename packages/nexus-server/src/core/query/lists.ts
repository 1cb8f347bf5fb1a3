import * as z from 'zod';
import { traceRows } from '../../store/lists/trace-list.js';
import { operationRows } from '../../store/operations.js';
import { traceSpanRows } from '../../store/spans.js';
import {
  flagText,
  identifier,
  prefix,
  shortString,
  status,
  traceId,
  traceStatus,
} from '../fields.js';
import { defineList } from './page.js';
import {
  operationReply,
  operationSchema,
  replayPosition,
  spanReply,
  spanReplySchema,
  traceReply,
  traceSchema,
} from './replies.js';

export const traceSpans = defineList({
  name: 'trace-spans',
  filter: z.object({ trace_id: traceId, operation_id: identifier.optional() }),
  schema: spanReplySchema,
  rows: traceSpanRows,
  position: replayPosition,
  reply: spanReply,
});

export const operations = defineList({
  name: 'operations',
  filter: z.object({
    status: status.optional(),
    operation_key: shortString.optional(),
    operation_id: identifier.optional(),
    status_reported: flagText.optional(),
  }),
  schema: operationSchema,
  rows: operationRows,
  position: (row) => [row.id],
  reply: operationReply,
});

export const traces = defineList({
  name: 'traces',
  filter: z.object({
    status: traceStatus.optional(),
    operation_status: z
      .array(status)
      .transform((statuses) => [...new Set(statuses)].sort())
      .optional(),
    entry_point: shortString.optional(),
    operation_type: shortString.optional(),
    operation_id: identifier.optional(),
    q: prefix.optional().describe('The start of a trace ID, a name or an operation ID'),
    trace_id: traceId.optional(),
    session_id: identifier.optional().describe('Only traces with an event of this session'),
    failed: flagText.optional(),
    status_reported: flagText.optional().describe("Whether a PUT gave the operation's status"),
  }),
  schema: traceSchema,
  rows: traceRows,
  position: (row) => [row.id],
  reply: traceReply,
});
