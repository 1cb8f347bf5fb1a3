import type { Operation } from '@rainlib/nexus-sdk';
import type { ReactNode } from 'react';
import { useReader } from '../lib/access.js';
import { href, useParams } from '../lib/route.js';
import { usePages } from '../lib/use-pages.js';
import { ChoiceFilter, TextFilter } from '../ui/filters.js';
import { type Column, CUSTOMER_COLUMN, ListPage, Table } from '../ui/list-page.js';
import { STATUSES, Status } from '../ui/tags.js';
import { Id, IdLink, Time } from '../ui/text.js';

const COLUMNS: Column<Operation>[] = [
  {
    title: 'Operation',
    className: 'wide',
    cell: ({ operationId: operation }) => (
      <IdLink row text={operation} href={href('trace', { operation })} />
    ),
  },
  {
    title: 'Status',
    cell: (row) =>
      !row.statusReported ? (
        <span className="muted">Not reported</span>
      ) : (
        <Status status={row.status} />
      ),
  },
  { title: 'Key', cell: (row) => <Id text={row.operationKey} />, className: 'titled' },
  { title: 'Type', cell: (row) => <Id text={row.operationType} />, className: 'titled' },
  { title: 'Entry point', cell: (row) => <Id text={row.entryPoint} />, className: 'titled' },
  CUSTOMER_COLUMN,
  { title: 'Reporter', cell: (row) => <Id text={row.reporter} />, className: 'titled' },
  { title: 'Created', cell: (row) => <Time at={row.createdAt} /> },
];

export function OperationList(): ReactNode {
  const [reader, params] = [useReader(), useParams()];
  const { operation, status, operation_key: operationKey, customer } = params;
  const filters = {
    operationId: operation,
    status,
    // A recorder reports no status for its operations, which would otherwise all count as running.
    statusReported: status ? true : undefined,
    operationKey,
    customerAccountId: customer,
  };
  const pages = usePages({
    key: ['operations', filters],
    read: (page) => reader.listOperations({ ...page, ...filters }),
  });
  return (
    <ListPage
      title="Operations"
      pages={pages}
      filters={
        <>
          <TextFilter label="Operation ID" name="operation" />
          <ChoiceFilter label="Status" name="status" options={STATUSES} />
          <TextFilter label="Operation key" name="operation_key" />
          <TextFilter label="Customer" name="customer" />
        </>
      }
    >
      <Table
        what="operations"
        hint="An operation appears here with the first event or span reported to it."
        pages={pages}
        columns={COLUMNS}
        rowKey={(row) => row.operationId}
        isFailed={(row) => row.status === 'FAILED'}
      />
    </ListPage>
  );
}
