import type { TraceSummary } from '@rainlib/nexus-sdk';
import { type ReactNode, useCallback } from 'react';
import type { Reader } from '../lib/api.js';
import { formatCount, formatElapsed } from '../lib/format.js';
import { href, type Params } from '../lib/route.js';
import { type PageReader, usePages } from '../lib/use-pages.js';
import { ChoiceFilter, TextFilter } from '../ui/filters.js';
import { type Column, ListPage } from '../ui/list-page.js';
import { STATUSES, Status } from '../ui/status.js';
import { Time } from '../ui/text.js';

const COLUMNS: Column<TraceSummary>[] = [
  {
    title: 'Trace',
    cell: ({ traceId }) => (
      <a className="id row-link" href={href('trace', { trace: traceId })}>
        {traceId}
      </a>
    ),
  },
  { title: 'Name', cell: (row) => row.name, className: 'minor clipped' },
  { title: 'Status', cell: (row) => <Status status={row.status} /> },
  {
    title: 'Operation',
    className: 'minor clipped',
    cell: ({ operationId }) => (
      <a className="id" href={href('operations', { operation: operationId })}>
        {operationId}
      </a>
    ),
  },
  { title: 'Spans', cell: (row) => formatCount(row.spanCount), className: 'number minor' },
  {
    title: 'Duration',
    className: 'number minor',
    cell: ({ startedAt, endedAt }) => formatElapsed(startedAt, endedAt),
  },
  { title: 'Started', cell: (row) => <Time at={row.startedAt} />, className: 'minor' },
];

export function TraceList({ reader, params }: { reader: Reader; params: Params }): ReactNode {
  const { q, status, operation, customer } = params;
  const { operation_status: operationStatus, entry_point: entryPoint, type } = params;
  const read = useCallback<PageReader<TraceSummary>>(
    (page) =>
      reader.listTraces({
        ...page,
        q,
        status,
        operationId: operation,
        operationStatus,
        entryPoint,
        operationType: type,
        customerAccountId: customer,
      }),
    [reader, q, status, operation, operationStatus, entryPoint, type, customer],
  );
  return (
    <ListPage
      title="Traces"
      what="traces"
      hint="A trace appears here with its first event or span."
      pages={usePages(read)}
      columns={COLUMNS}
      rowKey={(row) => `${row.traceId} ${row.operationId}`}
      isFailed={(row) => row.status === 'FAILED'}
      filters={
        <>
          <TextFilter label="ID or name starts with" name="q" params={params} />
          <ChoiceFilter label="Status" name="status" params={params} options={STATUSES} />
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
        </>
      }
    />
  );
}
