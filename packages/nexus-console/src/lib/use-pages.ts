import type { Page } from '@rainlib/nexus-sdk';
import { MAX_PAGE_ROWS } from '@rainlib/nexus-sdk/internal';
import { hashKey, useInfiniteQuery, useQueryClient } from '@tanstack/react-query';
import { useEffect, useMemo } from 'react';
import { FOLLOW_INTERVAL_MS } from './access.js';
import { describeError, isRefusal } from './describe-error.js';

/** Bounds one wait when pages come back with few rows, as a search's do. */
const MAX_PAGES_PER_LOAD = 10;

interface PageRequest {
  limit: number;
  cursor: string | undefined;
  signal: AbortSignal;
}

interface ListOptions<Reply> {
  /** The kind of list, and then its filters. The last of each kind is kept, for Back to find. */
  key: readonly [string, ...unknown[]];
  read(page: PageRequest): Promise<Reply>;
  /** About how many rows a load brings. */
  rowsPerLoad?: number;
  follow?: boolean;
  /** Coming back to it does not read it again. */
  isCostly?: boolean;
  /** Why there is nothing to ask for. */
  problem?: string | undefined;
}

export interface Pages<Row> {
  /** Undefined until the first load has ended. A reload keeps the old rows until it has new ones. */
  rows: Row[] | undefined;
  error: string | undefined;
  loading: boolean;
  hasMore: boolean;
  loadMore(): void;
  reload(): void;
  /** Repeats the load that failed. Undefined where that would fail again. */
  retry: (() => void) | undefined;
}

export function usePages<Reply extends Page<unknown>>(
  options: ListOptions<Reply>,
): Pages<Reply['data'][number]> & { replies: Reply[] } {
  const { key, read, rowsPerLoad = 1, follow, isCostly, problem } = options;
  const query = useInfiniteQuery({
    queryKey: key,
    enabled: !problem,
    gcTime: Number.POSITIVE_INFINITY,
    staleTime: isCostly ? Number.POSITIVE_INFINITY : 0,
    initialPageParam: '',
    async queryFn({ pageParam, signal }) {
      const replies: Reply[] = [];
      let cursor = pageParam;
      let rows = 0;
      do {
        const reply = await read({ limit: MAX_PAGE_ROWS, cursor: cursor || undefined, signal });
        replies.push(reply);
        rows += reply.data.length;
        cursor = reply.nextCursor;
      } while (cursor && rows < rowsPerLoad && replies.length < MAX_PAGES_PER_LOAD);
      return replies;
    },
    getNextPageParam: (replies) => replies.at(-1)?.nextCursor || undefined,
    refetchInterval: follow ? FOLLOW_INTERVAL_MS : false,
  });
  const client = useQueryClient();
  const [kind, hash] = [key[0], hashKey(key)];
  useEffect(() => {
    client.removeQueries({ queryKey: [kind], predicate: (other) => other.queryHash !== hash });
  }, [client, kind, hash]);
  const replies = useMemo(() => query.data?.pages.flat(), [query.data]);
  const rows = useMemo(() => replies?.flatMap((reply) => reply.data), [replies]);
  const loadMore = () => void query.fetchNextPage();
  const reload = () => void (problem ?? query.refetch());
  const retry = query.isFetchNextPageError ? loadMore : reload;
  return {
    rows,
    replies: replies ?? [],
    error: query.error ? describeError(query.error) : problem,
    // Follow's own requests would make the page blink.
    loading: query.isFetching && !(follow && query.isRefetching),
    hasMore: query.hasNextPage,
    loadMore,
    reload,
    retry: problem || isRefusal(query.error) ? undefined : retry,
  };
}
