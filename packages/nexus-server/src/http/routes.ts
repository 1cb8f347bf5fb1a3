import { MAX_BATCH_ITEMS } from '@rainlib/nexus-sdk/internal';
import * as z from 'zod';
import type { Caller, Permission } from '../core/access/caller.js';
import { customerChoice } from '../core/fields.js';
import {
  erasureRequest,
  erasureSchema,
  erasureTarget,
  requestErasure,
} from '../core/governance/erasure.js';
import { operationChanges, putOperation, putOperationReply } from '../core/ingest/operation.js';
import { claimOf, writeTarget } from '../core/ingest/ownership.js';
import { batchAck, checkMessageSize, reportBatch, reportSpan } from '../core/ingest/reports.js';
import { contentSchema, contentTarget, readContent } from '../core/query/bodies.js';
import * as lists from '../core/query/lists.js';
import type { List } from '../core/query/page.js';
import { spanFields, spanReplySchema } from '../core/query/replies.js';
import { sessionContents, sessionEvents, sessionPositions } from '../core/query/session-reads.js';
import { sessions } from '../core/query/sessions.js';
import { searchReply, searchRequest, searchSessions } from '../core/search/search.js';
import type { Service } from '../core/service.js';
import { stats } from '../core/stats/stats.js';
import type { OperationClaim } from '../store/operations.js';

export const METERING_PREFIX = '/v1/metering';

/** The router and the OpenAPI document are both made from these. */
export interface Route {
  name: string;
  summary: string;
  method: 'get' | 'post' | 'put';
  /** Below the prefix, with `{name}` for a parameter. */
  path: string;
  permission: Permission;
  /** A read waits its environment's turn, and its reply counts against the key's share. */
  kind: 'write' | 'list' | 'read';
  parameters: z.ZodObject;
  /** Describes the body. Checking it is the use case's job. */
  body?: z.ZodType;
  reply: z.ZodType;
  /** Gives the reply, or its JSON text. */
  handle(
    service: Service,
    caller: Caller,
    parameters: unknown,
    body: unknown,
  ): Promise<object | string>;
}

const span = spanFields
  .partial({ attributes_json: true, content_capture: true })
  .extend({ output_preview: z.string().optional().describe('The body, as JSON text') })
  .strict();

function writing(
  write: (
    service: Service,
    claim: OperationClaim,
    body: unknown,
    caller: Caller,
  ) => Promise<object>,
): Pick<Route, 'permission' | 'kind' | 'parameters' | 'handle'> {
  return {
    permission: 'metering.report',
    kind: 'write',
    parameters: writeTarget,
    handle: (service, caller, parameters, body) =>
      write(service, claimOf(caller, parameters), body, caller),
  };
}

function listing(name: string, path: string, summary: string, list: List): Route {
  return { name, summary, method: 'get', path, permission: 'metering.view', kind: 'list', ...list };
}

export const routes: Route[] = [
  {
    name: 'reportSpan',
    summary: 'Report one replay event or span',
    method: 'post',
    path: '/operations/{operation_id}/spans:report',
    body: span,
    reply: z.object({ span: spanReplySchema, duplicate: z.boolean() }),
    ...writing(reportSpan),
  },
  {
    name: 'batchReportEvidence',
    summary: 'Report a batch, and get an acknowledgement for each item',
    method: 'post',
    path: '/operations/{operation_id}/evidence:batchReport',
    body: z.strictObject({
      items: z
        .array(z.object({ event_key: z.string(), span }))
        .min(1)
        .max(MAX_BATCH_ITEMS),
      compact_ack: z.boolean().optional(),
    }),
    reply: batchAck,
    ...writing((service, claim, body) => {
      checkMessageSize(body);
      return reportBatch(service, claim, body);
    }),
  },
  {
    name: 'putOperation',
    summary: 'Create an operation, or change the fields given',
    method: 'put',
    path: '/operations/{operation_id}',
    body: operationChanges,
    reply: putOperationReply,
    ...writing(putOperation),
  },
  listing('listSessionEvents', '/session-events', "A session's events", sessionEvents),
  {
    ...listing(
      'listSessionContents',
      '/session-contents',
      "A session's events with their bodies",
      sessionContents,
    ),
    permission: 'trace.content.view',
  },
  listing(
    'listSessionPositions',
    '/session-positions',
    'Where an event or the failures stand in a session',
    sessionPositions,
  ),
  listing('listSessions', '/sessions', 'Sessions, latest arrival first', sessions),
  listing('getStats', '/stats', 'Calls, failures, tokens, cost and scores by group', stats),
  {
    name: 'searchSessions',
    summary: 'Events whose bodies hold a text, latest arrival first',
    method: 'post',
    path: '/sessions:search',
    permission: 'trace.content.view',
    kind: 'list',
    parameters: customerChoice,
    body: searchRequest,
    reply: searchReply,
    handle: searchSessions,
  },
  listing('listOperations', '/operations', 'Operations, newest first', lists.operations),
  listing('listTraces', '/traces', 'Traces, newest first', lists.traces),
  listing('listTraceSpans', '/traces/{trace_id}/spans', "A trace's spans", lists.traceSpans),
  {
    name: 'getSpanContent',
    summary: "One span's body, exactly as it was reported",
    method: 'get',
    path: '/operations/{operation_id}/spans/{span_id}/content',
    permission: 'trace.content.view',
    kind: 'read',
    parameters: contentTarget,
    reply: contentSchema,
    handle: readContent,
  },
  {
    name: 'createErasure',
    summary: "Remove a session's or a customer's bodies for good",
    method: 'post',
    path: '/erasures',
    permission: 'governance.erase',
    kind: 'write',
    parameters: erasureTarget,
    body: erasureRequest,
    reply: erasureSchema,
    handle: requestErasure,
  },
];
