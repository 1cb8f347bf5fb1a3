import type { Page } from '@rainlib/nexus-sdk';
import { MAX_PAGE_ROWS } from '@rainlib/nexus-sdk/internal';
import { useCallback, useEffect, useRef, useState } from 'react';
import { describeError } from './api.js';

/** Bounds one wait when pages come back with few rows, as under a filter applied here. */
const MAX_PAGES_PER_LOAD = 10;

export type PageReader<Row> = (page: {
  limit: number;
  cursor: string | undefined;
  signal: AbortSignal;
}) => Promise<Page<Row>>;

interface Listing<Row> {
  /** Undefined until the first load has ended. A reload keeps the old rows until it has new ones. */
  rows?: Row[];
  cursor?: string;
  error?: string | undefined;
  loading: boolean;
}

export interface Pages<Row> extends Listing<Row> {
  hasMore: boolean;
  loadMore(): void;
  reload(): void;
}

/** Lists about `rowsPerLoad` rows at a time. A new `read` function starts a new listing. */
export function usePages<Row>(read: PageReader<Row>, rowsPerLoad = MAX_PAGE_ROWS): Pages<Row> {
  const [state, setState] = useState<Listing<Row> & { read?: PageReader<Row> }>({ loading: true });
  const running = useRef<AbortController>(undefined);

  const load = useCallback(
    async (earlier: Row[], from?: string) => {
      running.current?.abort();
      running.current = new AbortController();
      const { signal } = running.current;
      setState((old) => ({ ...(old.read === read && old), read, loading: true, error: undefined }));
      try {
        const added: Row[] = [];
        let cursor = from;
        for (let pages = 0; pages < MAX_PAGES_PER_LOAD; pages += 1) {
          const page = await read({ limit: MAX_PAGE_ROWS, cursor, signal });
          added.push(...page.data);
          cursor = page.nextCursor;
          if (!cursor || added.length >= rowsPerLoad) break;
        }
        if (!signal.aborted)
          setState({ read, rows: earlier.concat(added), cursor, loading: false });
      } catch (error) {
        if (signal.aborted) return;
        setState((old) => ({ ...old, loading: false, error: describeError(error) }));
      }
    },
    [read, rowsPerLoad],
  );

  useEffect(() => {
    void load([]);
    return () => running.current?.abort();
  }, [load]);

  const listing: Listing<Row> = state.read === read ? state : { loading: true };
  return {
    ...listing,
    hasMore: Boolean(listing.cursor),
    loadMore: () => void load(listing.rows ?? [], listing.cursor),
    reload: () => void load([]),
  };
}
