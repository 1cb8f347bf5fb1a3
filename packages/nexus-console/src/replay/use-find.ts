import { useInfiniteQuery } from '@tanstack/react-query';
import { useEffect, useMemo, useState } from 'react';
import { describeError } from '../lib/describe-error.js';
import { findMatches, type LastRead, readSearchable } from '../lib/session/searchable.js';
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
export function useFind({ window, total, reloads }: OpenSession, query: string): Found {
  const { sessionId, scope } = window.source;
  const [restarts, setRestarts] = useState(0);
  const { data, error, isFetching, hasNextPage, fetchNextPage } = useInfiniteQuery({
    queryKey: ['searchable', sessionId, scope, reloads, restarts],
    initialPageParam: undefined as LastRead | undefined,
    queryFn: ({ pageParam, signal }) => readSearchable(window.source, pageParam, signal),
    getNextPageParam: (page) => page.last,
    enabled: false,
    gcTime: 0,
    structuralSharing: false,
  });
  const events = useMemo(() => data?.pages.flatMap((page) => page.events) ?? [], [data]);
  const unread = Math.max(0, total - events.length);
  const readsOn = query !== '' && unread > 0 && (hasNextPage || !data) && !isFetching && !error;
  useEffect(() => {
    if (data?.pages.at(-1)?.hasShifted) setRestarts((count) => count + 1);
    else if (readsOn) void fetchNextPage();
  }, [readsOn, data, fetchNextPage]);

  return {
    matches: useMemo(() => findMatches(events, query), [events, query]),
    unread,
    withoutBody: useMemo(() => events.filter(({ text }) => text === undefined).length, [events]),
    error: error && !isFetching ? describeError(error) : undefined,
    retry: () => void fetchNextPage(),
  };
}
