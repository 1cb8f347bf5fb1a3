import { MAX_CONTENT_PAGE_ROWS } from '@rainlib/nexus-sdk/internal';
import { useInfiniteQuery } from '@tanstack/react-query';
import { useEffect, useMemo } from 'react';
import { describeError } from '../lib/describe-error.js';
import { findMatches, toSearchable } from '../lib/session/searchable.js';
import type { OpenSession } from './use-session-window.js';

export interface Found {
  /** Positions in the session. */
  matches: readonly number[];
  /** How many events have not been read for the search. */
  unread: number;
  /** How many of those that were read have no body. */
  withoutBody: number;
  error: string | undefined;
  retry(): void;
}

/** Searches the whole session. Its text is read once, at the first query, and kept for the next. */
export function useFind({ window, total, edition }: OpenSession, query: string): Found {
  const { reader, sessionId, scope } = window.source;
  const { data, error, isFetching, fetchNextPage } = useInfiniteQuery({
    queryKey: ['searchable', sessionId, scope, edition],
    initialPageParam: 0,
    async queryFn({ pageParam: offset, signal }) {
      const options = { ...scope, offset, limit: MAX_CONTENT_PAGE_ROWS, signal };
      return (await reader.listSessionContents(sessionId, options)).data.map(toSearchable);
    },
    // By offset and not by cursor, so that it can go on when the session grows.
    getNextPageParam: (page, _, offset) => (page.length > 0 ? offset + page.length : undefined),
    enabled: false,
    gcTime: 0,
    structuralSharing: false,
  });
  const events = useMemo(() => data?.pages.flat() ?? [], [data]);
  const unread = Math.max(0, total - events.length);
  const readsOn = query !== '' && unread > 0 && !isFetching && !error;
  // biome-ignore lint/correctness/useExhaustiveDependencies: each page that arrives asks for the next
  useEffect(() => {
    if (readsOn) void fetchNextPage();
  }, [readsOn, data, fetchNextPage]);

  return {
    matches: useMemo(() => findMatches(events, query), [events, query]),
    unread,
    withoutBody: useMemo(() => events.filter(({ text }) => text === undefined).length, [events]),
    error: error && !isFetching ? describeError(error) : undefined,
    retry: () => void fetchNextPage(),
  };
}
