import { useEffect, useState } from 'react';
import { useReader } from '../lib/access.js';
import { FOLLOW_INTERVAL_MS } from '../lib/api.js';
import { scopeOf } from '../lib/links.js';
import { useObserved } from '../lib/observable.js';
import { useParams } from '../lib/route.js';
import { SessionLog, type SessionSource, type SessionState } from '../lib/session/read-session.js';

/** Follow waits so many times as long as the last change took, so that a long session stays usable. */
const REST_PER_BUILD = 5;

export interface OpenSession extends SessionState {
  source: SessionSource;
  retry(): void;
  /** Reads it again, and so forgets what has been erased. */
  reload(): void;
}

/** Reads the session that the address names, and keeps it up to date under Follow. */
export function useSession(sessionId: string): OpenSession {
  const [reader, params] = [useReader(), useParams()];
  const start = Math.max(0, Number.parseInt(params.skip ?? '', 10) || 0);
  const follow = Boolean(params.follow);
  const [log, setLog] = useState(
    () => new SessionLog({ reader, sessionId, scope: scopeOf(params) }, { start }),
  );
  const [retries, setRetries] = useState(0);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a retry runs it again
  useEffect(() => {
    const reading = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const read = async () => {
      const { session } = log.state.value;
      await log.catchUp(follow, reading.signal);
      const restMs = log.state.value.session === session ? 0 : REST_PER_BUILD * log.buildMs;
      if (follow && !reading.signal.aborted)
        timer = setTimeout(read, Math.max(FOLLOW_INTERVAL_MS, restMs));
    };
    void read();
    return () => {
      reading.abort();
      clearTimeout(timer);
    };
  }, [log, follow, retries]);
  const state = useObserved(log.state);
  return {
    ...state,
    source: log.source,
    retry: () => setRetries(retries + 1),
    reload: () => setLog(new SessionLog(log.source, { start, before: state })),
  };
}
