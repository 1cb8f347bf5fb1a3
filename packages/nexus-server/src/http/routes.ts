import type { Permission } from '../core/access/caller.js';
import { erasures } from '../core/governance/erasure.js';
import { operationUpdate } from '../core/ingest/operation.js';
import { batchReport, spanReport } from '../core/ingest/reports.js';
import { spanContent } from '../core/query/bodies.js';
import { operations, traceSpans, traces } from '../core/query/lists.js';
import { sessionContents, sessionEvents, sessionPositions } from '../core/query/session-reads.js';
import { sessions } from '../core/query/sessions.js';
import { sessionSearch } from '../core/search/search.js';
import type { Endpoint } from '../core/service.js';
import { stats } from '../core/stats/stats.js';

export const METERING_PREFIX = '/v1/metering';

/** The router and the OpenAPI document are both made from these. */
export interface Route extends Endpoint {
  name: string;
  summary: string;
  method: 'get' | 'post' | 'put';
  /** Below the prefix, with `{name}` for a parameter. */
  path: string;
  permission: Permission;
  /** A read waits its environment's turn, and its reply counts against the key's share. */
  kind: 'write' | 'list' | 'read';
}

function listing(name: string, path: string, summary: string, list: Endpoint): Route {
  return { name, summary, method: 'get', path, permission: 'metering.view', kind: 'list', ...list };
}

export const routes: Route[] = [
  {
    name: 'reportSpan',
    summary: 'Report one replay event or span',
    method: 'post',
    path: '/operations/{operation_id}/spans:report',
    permission: 'metering.report',
    kind: 'write',
    ...spanReport,
  },
  {
    name: 'batchReportEvidence',
    summary: 'Report a batch, and get an acknowledgement for each item',
    method: 'post',
    path: '/operations/{operation_id}/evidence:batchReport',
    permission: 'metering.report',
    kind: 'write',
    ...batchReport,
  },
  {
    name: 'putOperation',
    summary: 'Create an operation, or change the fields given',
    method: 'put',
    path: '/operations/{operation_id}',
    permission: 'metering.report',
    kind: 'write',
    ...operationUpdate,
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
    ...sessionSearch,
  },
  listing('listOperations', '/operations', 'Operations, newest first', operations),
  listing('listTraces', '/traces', 'Traces, newest first', traces),
  listing('listTraceSpans', '/traces/{trace_id}/spans', "A trace's spans", traceSpans),
  {
    name: 'getSpanContent',
    summary: "One span's body, exactly as it was reported",
    method: 'get',
    path: '/operations/{operation_id}/spans/{span_id}/content',
    permission: 'trace.content.view',
    kind: 'read',
    ...spanContent,
  },
  {
    name: 'createErasure',
    summary: "Remove a session's or a customer's bodies for good",
    method: 'post',
    path: '/erasures',
    permission: 'governance.erase',
    kind: 'write',
    ...erasures,
  },
];
