import type { ReactNode } from 'react';
import { useObserved } from '../lib/observable.js';
import { route } from '../lib/route.js';
import type { Pages } from '../lib/use-pages.js';
import { Button, ReloadButton } from './button.js';
import { Notice } from './notice.js';
import { useListPlace } from './use-list-place.js';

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
