import type { SessionSummary } from '@rainlib/nexus-sdk';
import { trimWhitespace } from '@rainlib/nexus-sdk/internal';
import { type ReactNode, useCallback } from 'react';
import type { Reader } from '../lib/api.js';
import { formatCount, formatElapsed } from '../lib/format.js';
import { href, navigate, type Params, replaceParams } from '../lib/route.js';
import { type PageReader, usePages } from '../lib/use-pages.js';
import { TextFilter } from '../ui/filters.js';
import { type Column, ListPage } from '../ui/list-page.js';
import { Time } from '../ui/text.js';

const COLUMNS: Column<SessionSummary>[] = [
  {
    title: 'Session',
    cell: ({ sessionId: session, customerAccountId: customer }) => (
      <a className="id row-link" href={href('replay', { session, customer })}>
        {session}
      </a>
    ),
  },
  {
    title: 'Failures',
    cell: ({ failedCount }) =>
      failedCount > 0 && <span className="tag bad">{formatCount(failedCount)} failed</span>,
  },
  { title: 'Customer', cell: (row) => row.customerAccountId, className: 'minor' },
  { title: 'Events', cell: (row) => formatCount(row.eventCount), className: 'number' },
  {
    title: 'Duration',
    className: 'number minor',
    cell: (row) => formatElapsed(row.firstOccurredAt, row.lastOccurredAt),
  },
  { title: 'Last event', cell: (row) => <Time at={row.lastOccurredAt} />, className: 'minor' },
];

export function SessionList({ reader, params }: { reader: Reader; params: Params }): ReactNode {
  const { q, type, customer, failed } = params;
  const read = useCallback<PageReader<SessionSummary>>(
    async (options) => {
      const page = await reader.listSessions({ ...options, q, type, customerAccountId: customer });
      // The server filters by one exact type, and a failure is any type that ends in `.failed`.
      return failed ? { ...page, data: page.data.filter((row) => row.failedCount > 0) } : page;
    },
    [reader, q, type, customer, failed],
  );
  return (
    <ListPage
      title="Sessions"
      what="sessions"
      hint={
        <>
          Record one with an SDK, or bring in a transcript with <code>nexus import FILE</code>.
        </>
      }
      pages={usePages(read)}
      columns={COLUMNS}
      rowKey={(row) => `${row.sessionId}\n${row.customerAccountId}`}
      isFailed={(row) => row.failedCount > 0}
      filters={
        <>
          <form
            className="open-session"
            onSubmit={(event) => {
              event.preventDefault();
              const session = trimWhitespace(
                event.currentTarget.querySelector('input')?.value ?? '',
              );
              if (session) navigate('replay', { session, customer });
            }}
          >
            <TextFilter label="Session ID" name="q" params={params} />
            <button type="submit" className="button primary">
              Open
            </button>
          </form>
          <TextFilter label="Has event type" name="type" params={params} />
          <TextFilter label="Customer" name="customer" params={params} />
          <label className="check">
            <input
              type="checkbox"
              checked={Boolean(failed)}
              onChange={(event) => replaceParams({ failed: event.target.checked ? '1' : '' })}
            />
            With failures
          </label>
        </>
      }
    />
  );
}
