import type { Stats, StatsGrouping } from '@rainlib/nexus-sdk';
import { type UseQueryOptions, type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { type Reader, useReader } from '../lib/access.js';
import { describeError, isRefusal } from '../lib/describe-error.js';
import { sessionFiltersOf } from '../lib/links.js';
import type { Params } from '../lib/route.js';
import { Notice } from '../ui/notice.js';

export const STATS_KEY = 'stats';
/** Stats take a scan, so going to a row's sessions and back does not read them again. */
const FRESH_MS = 60_000;
/** For so long, Back finds the page whole, and so at the same place. */
const KEPT_MS = 3_600_000;

export function statsQuery(
  reader: Reader,
  params: Params,
  by: StatsGrouping,
): UseQueryOptions<Stats> {
  const timeZone = by === 'day' ? new Intl.DateTimeFormat().resolvedOptions().timeZone : undefined;
  const options = { ...sessionFiltersOf(params), timeZone };
  return {
    queryKey: [STATS_KEY, by, options],
    queryFn: ({ signal }) => reader.stats(by, { ...options, signal }),
    staleTime: FRESH_MS,
    gcTime: KEPT_MS,
  };
}

export function useStats(params: Params, by: StatsGrouping): UseQueryResult<Stats> {
  return useQuery(statsQuery(useReader(), params, by));
}

export function StatsError({ query }: { query: UseQueryResult<Stats> | undefined }): ReactNode {
  if (!query?.error) return null;
  return (
    <Notice tone="error" onRetry={isRefusal(query.error) ? undefined : () => void query.refetch()}>
      {describeError(query.error)}
    </Notice>
  );
}
