import { Inbox, RefreshCw, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { href, useRoute } from '../lib/route.js';
import type { Pages } from '../lib/use-pages.js';
import { Button } from './button.js';
import { Blank, Failure, Loading, Notice } from './notice.js';

export interface Column<Row> {
  title: string;
  cell(row: Row): ReactNode;
  /** `number` aligns right; `clipped` is kept short; `minor` is left out on a narrow screen. */
  className?: string;
}

interface ListProps<Row> {
  title: string;
  /** The plural of what is listed. */
  what: string;
  /** Says how to get a first row. */
  hint: ReactNode;
  filters: ReactNode;
  pages: Pages<Row>;
  columns: readonly Column<Row>[];
  rowKey(row: Row): string;
  isFailed(row: Row): boolean;
}

function Rows<Row>({ what, hint, pages, columns, rowKey, isFailed }: ListProps<Row>): ReactNode {
  const { tab, params } = useRoute();
  const { rows, error } = pages;
  if (!rows) {
    return error ? <Failure what={what} message={error} onRetry={pages.reload} /> : <Loading />;
  }
  if (rows.length === 0 && !Object.values(params).some(Boolean)) {
    return (
      <Blank icon={Inbox} title={`No ${what} yet`}>
        {hint}
      </Blank>
    );
  }
  if (rows.length === 0) {
    return (
      <Blank icon={SearchX} title={`No ${what} match${pages.hasMore ? ' so far' : ''}`}>
        Change the filters, or <a href={href(tab)}>clear them</a>.
      </Blank>
    );
  }
  return (
    <table aria-label={what}>
      <thead>
        <tr>
          {columns.map(({ title, className }) => (
            <th key={title} className={className}>
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={rowKey(row)} className={isFailed(row) ? 'failed' : undefined}>
            {columns.map(({ title, className, cell }) => (
              <td key={title} className={className}>
                {cell(row)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** A filtered, paged table, with its loading, empty and failed states. */
export function ListPage<Row>(props: ListProps<Row>): ReactNode {
  const { title, filters, pages } = props;
  return (
    <div className="list-page">
      <div className="list-heading">
        <h1>{title}</h1>
        <Button icon={RefreshCw} label="Reload" onClick={pages.reload} />
      </div>
      <div className="filters">{filters}</div>
      <div className="list-card" aria-busy={pages.loading}>
        <Rows {...props} />
      </div>
      {pages.rows && pages.error && <Notice tone="error">{pages.error}</Notice>}
      {pages.hasMore && (
        <Button label="Load more" disabled={pages.loading} onClick={pages.loadMore} />
      )}
    </div>
  );
}
