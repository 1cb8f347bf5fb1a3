import type { TraceSummary } from '@rainlib/nexus-sdk';
import type { ReactNode } from 'react';
import { useReader } from '../lib/access.js';
import { formatCount, formatElapsed } from '../lib/format.js';
import { sessionHref } from '../lib/links.js';
import { href, useParams } from '../lib/route.js';
import { usePages } from '../lib/use-pages.js';
import { CheckFilter, ChoiceFilter, TextFilter } from '../ui/filters.js';
import { type Column, CUSTOMER_COLUMN, ListPage, Table } from '../ui/list-page.js';
import { FailedCount, OperationStatus, STATUSES, Status, TRACE_STATUSES } from '../ui/tags.js';
import { Id, IdLink, Time } from '../ui/text.js';

/** A trace with no root span has its first event's type for a name, which nearly all of them share. */
const COMMON_EVENT_TYPE =
  /^(message|model|tool|session)\.(completed|delta|requested|piece|called|failed|labeled|scored)$/;

function NameAndSession({ trace }: { trace: TraceSummary }): ReactNode {
  const { name, sessionId, customerAccountId } = trace;
  return (
    <>
      {!(sessionId && COMMON_EVENT_TYPE.test(name)) && <Id text={name} />}{' '}
      {sessionId && <IdLink text={sessionId} href={sessionHref(sessionId, customerAccountId)} />}
    </>
  );
}

const COLUMNS: Column<TraceSummary>[] = [
  {
    title: 'Trace',
    cell: ({ traceId: trace, operationId: operation }) => (
      <IdLink row text={trace} href={href('trace', { trace, operation })} />
    ),
  },
  { title: 'Name or session', cell: (row) => <NameAndSession trace={row} />, className: 'wide' },
  {
    title: 'Status',
    cell: (row) => (
      <>
        <Status status={row.status} /> <OperationStatus trace={row} />
      </>
    ),
  },
  { title: 'Failures', cell: (row) => <FailedCount count={row.failedCount} /> },
  CUSTOMER_COLUMN,
  {
    title: 'Operation',
    className: 'titled',
    cell: ({ operationId: operation }) => (
      <IdLink text={operation} href={href('operations', { operation })} />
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

export function TraceList(): ReactNode {
  const [reader, params] = [useReader(), useParams()];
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
          <TextFilter label="ID or name starts with" name="q" />
          <ChoiceFilter label="Status" name="status" options={TRACE_STATUSES} />
          <TextFilter label="Session ID" name="session_id" />
          <TextFilter label="Operation ID" name="operation" />
          <ChoiceFilter label="Operation status" name="operation_status" options={STATUSES} />
          <TextFilter label="Operation type" name="type" />
          <TextFilter label="Entry point" name="entry_point" />
          <TextFilter label="Customer" name="customer" />
          <CheckFilter label="With failures" name="failed" />
        </>
      }
    >
      <Table
        what="traces"
        hint="A trace appears here with its first event or span."
        pages={pages}
        columns={COLUMNS}
        rowKey={(row) => `${row.traceId} ${row.operationId}`}
        isFailed={(row) => row.operationStatus === 'FAILED' || row.failedCount > 0}
      />
    </ListPage>
  );
}
