import { FORBIDDEN } from '@rainlib/nexus-replay-view';
import type { MeteringSpanReply } from '@rainlib/nexus-sdk';
import { useEffect, useMemo } from 'react';
import type { Reader } from './access.js';
import { type Body, readBody } from './body.js';
import { Observable, useObserved } from './observable.js';

/** Browsers open six connections to a host; the rest are for the current event and for lists. */
const MAX_PARALLEL_READS = 4;

const NOT_CAPTURED: Body = { state: 'missing', reason: 'not_captured' };
const NO_PERMISSION: Body = { state: 'missing', reason: FORBIDDEN };

/**
 * The bodies of a trace. Each is filed under its own row, so a late reply cannot be shown for
 * another event. A reload makes a new store, and so forgets what has since been erased.
 */
export class BodyStore {
  /** Rises whenever a body arrives. */
  readonly version = new Observable(0);
  readonly #reader: Reader;
  readonly #bodies = new Map<string, Body>();
  readonly #reading = new Map<string, AbortController>();
  #wanted: readonly MeteringSpanReply[] = [];
  #denied = false;

  constructor(reader: Reader) {
    this.#reader = reader;
  }

  /** Undefined until the body, or the reason for its absence, is known. */
  get(span: MeteringSpanReply): Body | undefined {
    if (span.contentCapture === 'DISABLED') return NOT_CAPTURED;
    return this.#bodies.get(span.id) ?? (this.#denied ? NO_PERMISSION : undefined);
  }

  /** Says what to read, most urgent first. Reads that are no longer wanted are cancelled. */
  want(spans: readonly MeteringSpanReply[]): void {
    this.#wanted = spans;
    for (const [id, read] of this.#reading) {
      if (spans.some((span) => span.id === id)) continue;
      read.abort();
      this.#reading.delete(id);
    }
    this.#startReads();
  }

  readonly retryFailed = (): void => {
    for (const [id, body] of this.#bodies) if (body.state === 'failed') this.#bodies.delete(id);
    this.#changed();
  };

  #startReads(): void {
    for (const [rank, span] of this.#wanted.entries()) {
      // The most urgent body never queues behind slower ones.
      if (rank > 0 && this.#reading.size >= MAX_PARALLEL_READS) return;
      if (!this.get(span) && !this.#reading.has(span.id)) void this.#read(span);
    }
  }

  async #read(span: MeteringSpanReply): Promise<void> {
    const read = new AbortController();
    this.#reading.set(span.id, read);
    const body = await readBody(this.#reader, span, read.signal);
    if (read.signal.aborted) return;
    this.#reading.delete(span.id);
    this.#bodies.set(span.id, body);
    if (body.state === 'missing' && body.reason === FORBIDDEN) this.#denied = true;
    this.#changed();
  }

  #changed(): void {
    this.#startReads();
    this.version.set(this.version.value + 1);
  }
}

/** A store of bodies, which starts empty at each reload. The caller renders when one arrives. */
export function useBodies(reader: Reader, reloads: number): BodyStore {
  // biome-ignore lint/correctness/useExhaustiveDependencies: a reload starts from no bodies
  const bodies = useMemo(() => new BodyStore(reader), [reader, reloads]);
  useObserved(bodies.version);
  useEffect(() => () => bodies.want([]), [bodies]);
  return bodies;
}
