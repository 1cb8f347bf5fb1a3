import { Inbox, SearchX } from 'lucide-react';
import { type ReactNode, type RefObject, useLayoutEffect, useRef } from 'react';
import { listPlaces } from '../lib/links.js';
import { useObserved } from '../lib/observable.js';
import { href, type Route, route } from '../lib/route.js';
import type { Pages } from '../lib/use-pages.js';
import { Button, ReloadButton } from './controls.js';
import { Blank, Failure, Loading, Notice } from './notice.js';
import { Id } from './text.js';

/** Remembers where the reader is in a list, and goes there again when they come back to it. */
function useListPlace({ tab, params }: Route): RefObject<HTMLDivElement | null> {
  const scroller = useRef<HTMLDivElement>(null);
  const address = href(tab, params);
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const last = listPlaces.get(tab);
    const place = last?.address === address ? last : { address, scrollTop: 0 };
    listPlaces.set(tab, place);
    if (place === last) {
      element.scrollTop = place.scrollTop;
      const links = [...element.querySelectorAll('a')];
      links.find((link) => link.href === place.link)?.focus({ preventScroll: true });
    }
    const remember = ({ target }: Event) => {
      place.scrollTop = element.scrollTop;
      if (target instanceof HTMLAnchorElement) place.link = target.href;
    };
    const listening = new AbortController();
    for (const type of ['scroll', 'click']) element.addEventListener(type, remember, listening);
    return () => listening.abort();
  }, [tab, address]);
  return scroller;
}

interface FrameProps {
  title: string;
  actions?: ReactNode;
  filters: ReactNode;
  children: ReactNode;
}

/** A page under a heading and filters, to which Back returns at the same place. */
export function ListFrame(props: FrameProps & { loading: boolean; onReload(): void }): ReactNode {
  const { title, actions, filters, loading, onReload, children } = props;
  const scroller = useListPlace(useObserved(route));
  return (
    <div ref={scroller} className="list-scroller">
      <div className="list-page">
        <div className="list-heading">
          <h1 className="grow">{title}</h1>
          {actions}
          <ReloadButton isBusy={loading} onClick={onReload} />
        </div>
        <div className="filters">{filters}</div>
        {children}
      </div>
    </div>
  );
}

/** A filtered, paged list. Its child is a `Table`. */
export function ListPage(
  props: FrameProps & { pages: Pages<unknown>; moreLabel?: string },
): ReactNode {
  const { pages, moreLabel = 'Load more', children, ...frame } = props;
  return (
    <ListFrame {...frame} loading={pages.loading} onReload={pages.reload}>
      {pages.rows && pages.error && (
        <Notice tone="error" onRetry={pages.retry}>
          {pages.error} These rows may be out of date.
        </Notice>
      )}
      <div className="list-card" aria-busy={pages.loading}>
        {children}
      </div>
      {pages.hasMore && (
        <Button label={moreLabel} aria-disabled={pages.loading} onClick={pages.loadMore} />
      )}
    </ListFrame>
  );
}

export interface Column<Row> {
  title: string;
  cell(row: Row): ReactNode;
  /**
   * `number` aligns right, `wide` shows more of an ID and `prose` wraps. On a narrow screen, where
   * there are no headings, `titled` says its title beside its value.
   */
  className?: string;
  /** Leaves the column out unless some row passes. */
  isShown?(row: Row): boolean;
}

export const CUSTOMER_COLUMN: Column<{ customerAccountId: string }> = {
  title: 'Customer',
  cell: (row) => <Id text={row.customerAccountId} />,
  className: 'titled',
};

interface RowsProps<Row> {
  /** The plural of what is listed. */
  what: string;
  rows: readonly Row[];
  columns: readonly Column<Row>[];
  rowKey(row: Row): string;
  isFailed?(row: Row): boolean;
}

interface TableProps<Row> extends Omit<RowsProps<Row>, 'rows'> {
  /** Says how to get a first row. */
  hint?: ReactNode;
  pages: Pages<Row>;
}

/** The parameters that leave no row out. */
const NOT_FILTERS = ['follow', 'sort', 'period'];

/** The rows of a list, or its loading, empty or failed state. */
export function Table<Row>({ hint, pages, ...props }: TableProps<Row>): ReactNode {
  const { what } = props;
  const { tab, params } = useObserved(route);
  const { rows, error } = pages;
  if (!rows) {
    return error ? <Failure what={what} message={error} onRetry={pages.retry} /> : <Loading />;
  }
  const isFiltered = Object.entries(params).some(
    ([name, value]) => value && !NOT_FILTERS.includes(name),
  );
  if (rows.length === 0 && !isFiltered) {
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
  return <Rows {...props} rows={rows} />;
}

export function Rows<Row>(props: RowsProps<Row>): ReactNode {
  const { what, rows, rowKey, isFailed } = props;
  const columns = props.columns.filter(({ isShown }) => !isShown || rows.some(isShown));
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
          <tr key={rowKey(row)} className={isFailed?.(row) ? 'failed' : undefined}>
            {columns.map(({ title, className, cell }) => (
              <td key={title} className={className} data-title={title}>
                {cell(row)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
