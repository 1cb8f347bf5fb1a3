import type { SessionEvent, SessionSummary } from '@rainlib/nexus-sdk';
import { describeError } from '../describe-error.js';
import { Observable } from '../observable.js';
import { readEvents, readPositions, readSummaries, type SessionSource } from './read-session.js';

/** How many events are listed at a time. The work of a step depends on this, not on the session. */
export const WINDOW_EVENTS = 1000;

/** Follow may add this many more, so that a busy session does not move the window at each event. */
const FOLLOW_SLACK = 200;

/** An event as a link names it. Its ID need only be unique within its operation. */
export interface EventName {
  eventId: string;
  operationId: string | undefined;
}

/** What to put in view. `onArrive` gets the index of the position among the events in view. */
export type Target =
  EventName | { position: number; onArrive?(events: readonly SessionEvent[], index: number): void };

export interface WindowState {
  summaries: readonly SessionSummary[];
  /** How many events the whole session has. */
  total: number;
  /** The position in the session of the first of `events`. */
  start: number;
  events: readonly SessionEvent[];
  /** How often the reader has reloaded. */
  reloads: number;
  /** An event that was asked for, and that the session does not have. */
  absent?: EventName | undefined;
  loading: boolean;
  error?: string | undefined;
}

const countEvents = (rows: readonly SessionSummary[]) =>
  rows.reduce((sum, row) => sum + row.eventCount, 0);

const clamp = (value: number, most: number) => Math.max(0, Math.min(value, most));

export function isNamed(event: SessionEvent, { eventId, operationId }: EventName): boolean {
  return (
    event.replay.eventId === eventId && event.operationId === (operationId ?? event.operationId)
  );
}

/** The part of a session that is in view. It moves, so a session may have any length. */
export class SessionWindow {
  readonly state = new Observable<WindowState>({
    summaries: [],
    total: 0,
    start: 0,
    events: [],

    reloads: 0,
    loading: true,
  });
  readonly source: SessionSource;
  #running: AbortController | undefined;
  #failed: (() => Promise<void>) | undefined;

  constructor(source: SessionSource) {
    this.source = source;
  }

  /** Lists the events around a target. A later call takes the place of one that is running. */
  open(target: Target, { reload = false } = {}): Promise<void> {
    this.#update({ loading: true });
    return this.#run(
      async (signal) => {
        const [summaries, position] = await Promise.all([
          readSummaries(this.source, signal),
          'position' in target ? target.position : this.#locate(target, signal),
        ]);
        const start = clamp(
          (position ?? 0) - WINDOW_EVENTS / 2,
          countEvents(summaries) - WINDOW_EVENTS,
        );
        const events = await this.#read(start, WINDOW_EVENTS, signal);
        const absent = 'eventId' in target && !events.some((event) => isNamed(event, target));

        this.#show(summaries, start, events, {
          absent: absent ? target : undefined,

          reloads: this.state.value.reloads + Number(reload),
        });
        if ('position' in target && events.length > 0) {
          target.onArrive?.(events, clamp(target.position - start, events.length - 1));
        }
      },
      () => this.open(target, { reload }),
    );
  }

  /** Brings in what has arrived since the last look, and leaves the window where it is. */
  async poll(): Promise<void> {
    // A move that failed is still to be made.
    if (this.#running || this.#failed) return;
    await this.#run(
      async (signal) => {
        const old = this.state.value;
        const { start, events } = old;
        const summaries = await readSummaries(this.source, signal);
        if (countEvents(summaries) === countEvents(old.summaries)) return;
        const room = WINDOW_EVENTS + FOLLOW_SLACK - events.length;
        const last = Math.max(start, start + events.length - 1);
        const [overlap, ...added] = await this.#read(last, room + 1, signal);
        if (overlap && overlap.id === events.at(-1)?.id) {
          return this.#show(summaries, start, [...events, ...added]);
        }
        // A late event has sorted before the last one in view.
        const relisted = await this.#read(start, WINDOW_EVENTS + FOLLOW_SLACK, signal);
        this.#show(summaries, start, relisted);
      },
      () => this.poll(),
    );
  }

  /** Repeats what failed, if anything did. */
  async retry(): Promise<void> {
    const again = this.#failed;
    if (this.#running || !again) return;
    this.#failed = undefined;
    await again();
  }

  /** Gives up whatever is being read, or has failed. */
  cancel(): void {
    this.#running?.abort();
    this.#running = undefined;
    this.#failed = undefined;
    this.#update({ loading: false, error: undefined });
  }

  async #run(
    work: (signal: AbortSignal) => Promise<void>,
    again: () => Promise<void>,
  ): Promise<void> {
    this.#running?.abort();
    const running = new AbortController();
    this.#running = running;
    const error = await work(running.signal).then(() => undefined, describeError);
    if (running.signal.aborted) return;
    this.#running = undefined;
    this.#failed = error === undefined ? undefined : again;
    const { loading, error: shown } = this.state.value;
    if (loading || error !== shown) this.#update({ loading: false, error });
  }

  async #locate(name: EventName, signal: AbortSignal): Promise<number | undefined> {
    const filter = { event_id: name.eventId, operation_id: name.operationId };
    return (await readPositions(this.source, filter, signal))[0];
  }

  async #read(offset: number, count: number, signal: AbortSignal): Promise<SessionEvent[]> {
    const events = await readEvents(this.source, { offset, count }, signal);
    signal.throwIfAborted();
    return events;
  }

  #show(
    summaries: SessionSummary[],
    start: number,
    events: SessionEvent[],
    more?: Partial<WindowState>,
  ): void {
    // Events can arrive between the two reads.
    const total = Math.max(countEvents(summaries), start + events.length);
    this.#update({ summaries, total, start, events, ...more });
  }

  #update(changes: Partial<WindowState>): void {
    this.state.set({ ...this.state.value, ...changes });
  }
}
