import type { TraceSummary } from '@rainlib/nexus-sdk';
import type { ReactNode } from 'react';
import type { Reader } from '../lib/api.js';
import { formatCount, formatElapsed } from '../lib/format.js';
import { sessionHref } from '../lib/links.js';
import { href, type Params } from '../lib/route.js';
import { usePages } from '../lib/use-pages.js';
import { CheckFilter, ChoiceFilter, TextFilter } from '../ui/filters.js';
import { ListPage } from '../ui/list-page.js';
import { FailedCount, STATUSES, Status, TRACE_STATUSES } from '../ui/status.js';
import { type Column, Table } from '../ui/table.js';
import { Time } from '../ui/text.js';

const COLUMNS: Column<TraceSummary>[] = [
  {
    title: 'Trace',
    className: 'clipped',
    cell: ({ traceId, operationId }) => (
      <a className="id row-link" href={href('trace', { trace: traceId, operation: operationId })}>
        {traceId}
      </a>
    ),
  },
  { title: 'Name', cell: (row) => row.name, className: 'clipped' },
  { title: 'Status', cell: (row) => <Status status={row.status} /> },
  { title: 'Failures', cell: (row) => <FailedCount count={row.failedCount} /> },
  {
    title: 'Session',
    className: 'clipped titled',
    cell: ({ sessionId, customerAccountId }) =>
      sessionId && (
        <a className="id" href={sessionHref(sessionId, customerAccountId)}>
          {sessionId}
        </a>
      ),
  },
  { title: 'Customer', cell: (row) => row.customerAccountId, className: 'clipped titled' },
  {
    title: 'Operation',
    className: 'clipped titled',
    cell: ({ operationId }) => (
      <a className="id" href={href('operations', { operation: operationId })}>
        {operationId}
      </a>
    ),
  },
  { title: 'Spans', cell: (row) => formatCount(row.spanCount), className: 'number titled' },
  {
    title: 'Duration',
    className: 'number',
    cell: ({ startedAt, endedAt }) => formatElapsed(startedAt, endedAt),
  },
  { title: 'Started', cell: (row) => <Time at={row.startedAt} /> },
];

export function TraceList({ reader, params }: { reader: Reader; params: Params }): ReactNode {
  const filters = {
    q: params.q,
    status: params.status,
    failed: params.failed ? true : undefined,
    sessionId: params.session_id,
    operationId: params.operation,
    operationStatus: params.operation_status,
    statusReported: params.operation_status ? true : undefined,
    entryPoint: params.entry_point,
    operationType: params.type,
    customerAccountId: params.customer,
  };
  const pages = usePages({
    key: ['traces', filters],
    read: (page) => reader.listTraces({ ...page, ...filters }),
  });
  return (
    <ListPage
      title="Traces"
      pages={pages}
      filters={
        <>
          <TextFilter label="ID or name starts with" name="q" params={params} />
          <ChoiceFilter label="Status" name="status" params={params} options={TRACE_STATUSES} />
          <TextFilter label="Session ID" name="session_id" params={params} />
          <TextFilter label="Operation ID" name="operation" params={params} />
          <ChoiceFilter
            label="Operation status"
            name="operation_status"
            params={params}
            options={STATUSES}
          />
          <TextFilter label="Operation type" name="type" params={params} />
          <TextFilter label="Entry point" name="entry_point" params={params} />
          <TextFilter label="Customer" name="customer" params={params} />
          <CheckFilter label="With failures" name="failed" params={params} />
        </>
      }
    >
      <Table
        what="traces"
        hint="A trace appears here with its first event or span."
        pages={pages}
        columns={COLUMNS}
        rowKey={(row) => `${row.traceId} ${row.operationId}`}
        isFailed={(row) => row.status === 'FAILED' || row.failedCount > 0}
      />
    </ListPage>
  );
}
