import {
  type PageReader,
  pageReader,
  type ReplayView,
  remembered,
} from '@rainlib/nexus-replay-view';
import type { EventListOptions, Page, SessionContent, SessionSummary } from '@rainlib/nexus-sdk';
import { parseTimestamp } from '@rainlib/nexus-sdk/internal';
import { useEffect, useState } from 'react';
import { FOLLOW_INTERVAL_MS, type Reader, useReader } from '../access.js';
import { describeError } from '../describe-error.js';
import { type CustomerScope, scopeOf } from '../links.js';
import { Observable, useObserved } from '../observable.js';
import { useParams } from '../route.js';
import { restoreOmitted } from './omitted.js';
import { buildSession, type Session } from './session.js';

/** What a tab holds at once. Parsed and searched, it takes about four times as many bytes. */
export const MAX_HELD_CHARS = 256 * 1024 * 1024;

/** What an event counts for beside its body. */
const EVENT_CHARS = 1000;

/** While it loads, the conversation is built anew only when it has grown so many times over. */
const REBUILD_GROWTH = 8;

/** A session, and the means to read it. */
export interface SessionSource {
  reader: Reader;
  sessionId: string;
  scope: CustomerScope;
}

interface SessionState {
  /** The session's row in the list, or one for each customer that uses its ID. */
  summaries: readonly SessionSummary[];
  session: Session;
  /** How many events have been read, which may be more than `session` has yet. */
  read: number;
  /** `full` means that there are more events than a tab holds. */
  status: 'loading' | 'whole' | 'full';
  error?: string | undefined;
}

const instantOf = remembered(
  ({ startedAt }: SessionContent) => parseTimestamp(startedAt) ?? { seconds: 0, nanos: 0 },
);

function inReplayOrder(a: SessionContent, b: SessionContent): number {
  const [x, y] = [instantOf(a), instantOf(b)];
  return x.seconds - y.seconds || x.nanos - y.nanos || a.replay.sequence - b.replay.sequence;
}

interface LogOptions {
  /** How many events to pass over. */
  start?: number;
  /** What to show until this has read as much. */
  before?: SessionState;
  maxChars?: number;
}

/** Reads a session with all its bodies, and then what arrives. */
export class SessionLog {
  readonly source: SessionSource;
  readonly state: Observable<SessionState>;
  /** How long the page stood still for the last change. */
  buildMs = 0;
  readonly #list: PageReader;
  readonly #start: number;
  readonly #events = new Map<string, SessionContent>();
  readonly #restored = new Map<SessionContent, ReplayView>();
  #room: number;
  #isBuilt = false;
  /** Where the first reading stands. Empty once it has ended. */
  #cursor: string | undefined;
  #arrivals: string | undefined;

  constructor(source: SessionSource, options: LogOptions = {}) {
    const { start = 0, before, maxChars = MAX_HELD_CHARS } = options;
    const { summaries = [], session = buildSession([]) } = before ?? {};
    this.source = source;
    this.state = new Observable<SessionState>({ summaries, session, read: 0, status: 'loading' });
    this.#list = pageReader(source.reader, source.sessionId, source.scope);
    this.#start = start;
    this.#room = maxChars;
  }

  /** Reads on from where it stopped, and with `follow` also what has arrived since it began. */
  async catchUp(follow: boolean, signal: AbortSignal): Promise<void> {
    try {
      await this.#readOn(follow, signal);
      if (this.state.value.error) this.#update({ error: undefined });
    } catch (error) {
      if (!signal.aborted) this.#update({ error: describeError(error) });
    }
  }

  async #readOn(follow: boolean, signal: AbortSignal): Promise<void> {
    if (this.#arrivals === undefined) {
      // Taken first, so that nothing falls between the two ways of reading.
      const now = { order: 'arrival', start: 'end', signal } as const;
      const [{ resumeCursor }] = await Promise.all([this.#list(now), this.#readSummaries(signal)]);
      this.#arrivals = resumeCursor;
    }
    while (this.#cursor !== '' && this.#room > 0) {
      const place = { offset: this.#start, cursor: this.#cursor, signal };
      this.#cursor = (await this.#readPage(place)).nextCursor;
      const isDue = this.#events.size >= this.state.value.session.events.length * REBUILD_GROWTH;
      this.#update({ read: this.#events.size, ...(this.#cursor && isDue && this.#build()) });
    }
    let hasMore = this.#cursor !== '';
    while (follow && this.#room > 0) {
      const page = await this.#readPage({ order: 'arrival', cursor: this.#arrivals, signal });
      this.#arrivals = page.resumeCursor;
      hasMore = page.nextCursor !== '' || this.#room <= 0;
      if (!hasMore) break;
    }
    if (this.#isBuilt) return;
    const counted = this.state.value.summaries.reduce((sum, row) => sum + row.eventCount, 0);
    if (counted < this.#start + this.#events.size) await this.#readSummaries(signal);
    await restoreOmitted(this.#inOrder(), this.#restored);
    this.#isBuilt = true;
    this.#update({ ...this.#build(), status: hasMore ? 'full' : 'whole' });
  }

  async #readSummaries(signal: AbortSignal): Promise<void> {
    const { reader, sessionId, scope } = this.source;
    const summaries: SessionSummary[] = [];
    for await (const row of reader.iterateSessions({ ...scope, sessionId, signal })) {
      summaries.push(row);
    }
    this.#update({ summaries });
  }

  async #readPage(place: EventListOptions): Promise<Page<SessionContent>> {
    const page = await this.#list(place);
    place.signal?.throwIfAborted();
    for (const event of page.data.filter(({ id }) => !this.#events.has(id))) {
      this.#events.set(event.id, event);
      this.#room -= EVENT_CHARS + (event.text?.length ?? 0);
      this.#isBuilt = false;
    }
    return page;
  }

  #inOrder(): SessionContent[] {
    return [...this.#events.values()].sort(inReplayOrder);
  }

  #build(): { session: Session } {
    const began = performance.now();
    const session = buildSession(this.#inOrder(), this.#start, this.#restored);
    this.buildMs = performance.now() - began;
    return { session };
  }

  #update(changes: Partial<SessionState>): void {
    this.state.set({ ...this.state.value, ...changes });
  }
}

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
