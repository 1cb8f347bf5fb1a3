import type { Operation } from '@rainlib/nexus-sdk';
import { type ReactNode, useCallback } from 'react';
import type { Reader } from '../lib/api.js';
import { href, type Params } from '../lib/route.js';
import { type PageReader, usePages } from '../lib/use-pages.js';
import { ChoiceFilter, TextFilter } from '../ui/filters.js';
import { type Column, ListPage } from '../ui/list-page.js';
import { STATUSES, Status } from '../ui/status.js';
import { Time } from '../ui/text.js';

const COLUMNS: Column<Operation>[] = [
  {
    title: 'Operation',
    cell: ({ operationId }) => (
      <a className="id row-link" href={href('trace', { operation: operationId })}>
        {operationId}
      </a>
    ),
  },
  { title: 'Status', cell: (row) => <Status status={row.status} /> },
  { title: 'Key', cell: (row) => row.operationKey, className: 'minor' },
  { title: 'Type', cell: (row) => row.operationType, className: 'minor' },
  { title: 'Entry point', cell: (row) => row.entryPoint, className: 'minor' },
  { title: 'Customer', cell: (row) => row.customerAccountId, className: 'minor' },
  { title: 'Reporter', cell: (row) => row.reporter, className: 'minor' },
  { title: 'Created', cell: (row) => <Time at={row.createdAt} />, className: 'minor' },
];

export function OperationList({ reader, params }: { reader: Reader; params: Params }): ReactNode {
  const { operation, status, operation_key: operationKey, customer } = params;
  const read = useCallback<PageReader<Operation>>(
    (page) =>
      reader.listOperations({
        ...page,
        operationId: operation,
        status,
        operationKey,
        customerAccountId: customer,
      }),
    [reader, operation, status, operationKey, customer],
  );
  return (
    <ListPage
      title="Operations"
      what="operations"
      hint="An operation appears here with the first event or span reported to it."
      pages={usePages(read)}
      columns={COLUMNS}
      rowKey={(row) => row.operationId}
      isFailed={(row) => row.status === 'FAILED'}
      filters={
        <>
          <TextFilter label="Operation ID" name="operation" params={params} />
          <ChoiceFilter label="Status" name="status" params={params} options={STATUSES} />
          <TextFilter label="Operation key" name="operation_key" params={params} />
          <TextFilter label="Customer" name="customer" params={params} />
        </>
      }
    />
  );
}
