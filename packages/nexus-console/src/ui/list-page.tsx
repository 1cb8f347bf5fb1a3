import { RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { useObserved } from '../lib/observable.js';
import { route } from '../lib/route.js';
import type { Pages } from '../lib/use-pages.js';
import { Button } from './button.js';
import { Notice } from './notice.js';
import { useListPlace } from './use-list-place.js';

interface ListPageProps {
  title: string;
  actions?: ReactNode;
  filters: ReactNode;
  pages: Pages<unknown>;
  moreLabel?: string;
  /** A `Table`. */
  children: ReactNode;
}

/** The frame of a filtered, paged list. */
export function ListPage(props: ListPageProps): ReactNode {
  const { title, actions, filters, pages, moreLabel = 'Load more', children } = props;
  const scroller = useListPlace(useObserved(route));
  return (
    <div ref={scroller} className="list-scroller">
      <div className="list-page">
        <div className="list-heading">
          <h1 className="grow">{title}</h1>
          {actions}
          <Button
            icon={RefreshCw}
            label="Reload"
            aria-busy={pages.loading}
            onClick={pages.reload}
          />
        </div>
        <div className="filters">{filters}</div>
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
      </div>
    </div>
  );
}
