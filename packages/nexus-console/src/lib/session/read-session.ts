import {
  type PageReader,
  pageReader,
  type ReplayView,
  remembered,
} from '@rainlib/nexus-replay-view';
import type { EventListOptions, Page, SessionContent, SessionSummary } from '@rainlib/nexus-sdk';
import { parseTimestamp } from '@rainlib/nexus-sdk/internal';
import type { Reader } from '../api.js';
import { describeError } from '../describe-error.js';
import type { CustomerScope } from '../links.js';
import { Observable } from '../observable.js';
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

export interface SessionState {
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
