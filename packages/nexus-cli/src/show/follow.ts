import { setTimeout as sleep } from 'node:timers/promises';
import { NexusError, type SessionContent } from '@rainlib/nexus-sdk';
import type { SessionReader } from '../client/read-session.js';
import { printNote } from '../output.js';
import { type Block, type ShownStep, toShownStep, transcriptBlocks } from './transcript.js';

const POLL_MS = 500;
/** New events are joined to their calls and streams among this many earlier ones. */
const CONTEXT_STEPS = 2000;

/** The session in replay order, or nothing if it has not begun. */
async function* pagesSoFar(session: SessionReader): AsyncGenerator<SessionContent[]> {
  try {
    yield* session.pages();
  } catch (error) {
    if (!(error instanceof NexusError) || error.code !== 'NOT_FOUND') throw error;
    printNote('The session has no events yet. Waiting for them.');
  }
}

/**
 * Gives the session so far, and then for ever each event as it arrives. An empty list says that
 * all which has arrived is given, and each poll ends with one. It outlasts a restart of the server.
 */
export async function* followSession(session: SessionReader): AsyncGenerator<SessionContent[]> {
  // Taken first, so that nothing falls between the two ways of reading.
  let cursor = (await session.page({ order: 'arrival', start: 'end' })).resumeCursor;
  const given = new Set<string>();
  for await (const events of pagesSoFar(session)) {
    for (const { id } of events) given.add(id);
    yield events;
  }
  let isAway = false;
  for (;;) {
    try {
      const page = await session.page({ order: 'arrival', cursor });
      if (isAway) printNote('The server is back.');
      [cursor, isAway] = [page.resumeCursor, false];
      const events = page.data.filter(({ id }) => !given.has(id));
      if (events.length > 0) yield events;
      if (page.nextCursor) continue;
      given.clear();
    } catch (error) {
      if (!(error instanceof NexusError) || !error.retryable) throw error;
      if (!isAway) printNote(`${error.message}; trying again`);
      isAway = true;
    }
    yield [];
    await sleep(POLL_MS);
  }
}

/** A transcript that grows. A reply that is still arriving is held back until it pauses or ends. */
export class LiveTranscript {
  #steps: ShownStep[] = [];
  #unshown = new Set<ShownStep>();
  #fresh = new Set<ShownStep>();
  #isWhole = true;

  add(events: readonly SessionContent[]): void {
    for (const step of events.map(toShownStep)) {
      this.#steps.push(step);
      this.#unshown.add(step);
      this.#fresh.add(step);
    }
  }

  /** The lines to print at the end of a poll. */
  takeLines(): string[] {
    if (this.#unshown.size === 0) return [];
    const extent = { fromStart: this.#isWhole, live: true };
    const news = [...transcriptBlocks(this.#steps, extent)].filter(({ steps }) =>
      steps.some((step) => this.#unshown.has(step)),
    );
    const isHeld = ({ isOpen, steps }: Block) =>
      isOpen && steps.some((step) => this.#fresh.has(step));
    // A request stands for its call and for the messages that only it holds, so they wait together.
    const held = new Set(news.filter(isHeld).flatMap(({ steps }) => steps));
    const lines = news.flatMap(({ steps, lines }) =>
      steps.some((step) => held.has(step)) ? [] : lines,
    );
    this.#unshown = held;
    this.#fresh.clear();
    if (this.#unshown.size === 0 && this.#steps.length > CONTEXT_STEPS) {
      [this.#steps, this.#isWhole] = [this.#steps.slice(-CONTEXT_STEPS), false];
    }
    return lines;
  }
}
