import { isFailure } from '@rainlib/nexus-replay-view';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { viewOf } from '../lib/body.js';
import type { BodyStore } from '../lib/body-store.js';
import type { Outline } from '../lib/session/outline.js';
import { readPositions } from '../lib/session/read-session.js';
import type { OpenSession } from './use-session-window.js';

/** Until the failures outside the view are known, they are asked for this often. */
const RETRY_MS = 2000;

/** The positions of the session's failures. In view, a body that has been read has the last word. */
export function useFailures(
  session: OpenSession,
  { retried }: Outline,
  bodies: BodyStore,
): number[] {
  const { window, summaries, events, start, total, reloads } = session;
  const { sessionId, scope } = window.source;
  const count = summaries.reduce((sum, row) => sum + row.failedCount, 0);
  const { data: everywhere = [] } = useQuery({
    // A late event shifts positions, so they are read anew whenever the view moves.
    queryKey: ['failures', sessionId, scope, count, start, reloads],
    queryFn: ({ signal }) => readPositions(window.source, { failed: 'true' }, signal),
    enabled: count > 0 && events.length < total,
    placeholderData: keepPreviousData,
    retry: true,
    retryDelay: RETRY_MS,
    gcTime: 0,
  });
  const inView = events.flatMap((event, index) =>
    !retried.has(index) && isFailure({ type: event.replay.type, view: viewOf(bodies.get(event)) })
      ? [start + index]
      : [],
  );
  return [
    ...everywhere.filter((position) => position < start),
    ...inView,
    ...everywhere.filter((position) => position >= start + events.length),
  ];
}
