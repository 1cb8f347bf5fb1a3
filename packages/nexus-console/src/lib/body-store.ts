import type { MeteringSpanReply, SessionContent } from '@rainlib/nexus-sdk';
import { useEffect, useMemo } from 'react';
import type { Reader } from './api.js';
import { type Body, loadedBody, readBody } from './body.js';
import { Observable, useObserved } from './observable.js';

/** Browsers open six connections to a host; the rest are for the current event and for lists. */
const MAX_PARALLEL_READS = 4;

const NOT_CAPTURED: Body = { state: 'missing', reason: 'not_captured' };
const NO_PERMISSION: Body = { state: 'missing', reason: 'no_permission' };

/**
 * The bodies of one listing. Each is filed under its own row, so a late reply cannot be shown for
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

  /** Takes bodies that were read in bulk. */
  add(rows: readonly SessionContent[]): void {
    for (const row of rows) {
      if (row.text !== undefined && !this.get(row))
        this.#bodies.set(row.id, loadedBody(row, row.text));
    }
    this.#changed();
  }

  /** Frees the bodies of all other rows. */
  keepOnly(spans: readonly MeteringSpanReply[]): void {
    const kept = new Set(spans.map((span) => span.id));
    for (const id of this.#bodies.keys()) if (!kept.has(id)) this.#bodies.delete(id);
  }

  readonly retryFailed = (): void => {
    this.#forgetFailures(() => true);
    this.#changed();
  };

  /** Tries one wanted body that the network lost. If that works, the others are read again too. */
  readonly probe = (): void => {
    const span = this.#wanted.find((each) => isTransient(this.get(each)));
    if (span && !this.#reading.has(span.id)) void this.#read(span);
  };

  #forgetFailures(test: (body: Body) => boolean): void {
    for (const [id, body] of this.#bodies) {
      if (body.state === 'failed' && test(body)) this.#bodies.delete(id);
    }
  }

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
    if (body.state !== 'failed') this.#forgetFailures(isTransient);
    this.#bodies.set(span.id, body);
    if (body.state === 'missing' && body.reason === 'no_permission') this.#denied = true;
    this.#changed();
  }

  #changed(): void {
    this.#startReads();
    this.version.set(this.version.value + 1);
  }
}

export function isTransient(body: Body | undefined): boolean {
  return body?.state === 'failed' && body.transient;
}

/** While the server cannot be reached, one body is asked for this often. */
const PROBE_INTERVAL_MS = 2000;

/** A store of bodies, which starts empty at each reload. The caller renders when one arrives. */
export function useBodies(reader: Reader, reloads: number): BodyStore {
  // biome-ignore lint/correctness/useExhaustiveDependencies: a reload starts from no bodies
  const bodies = useMemo(() => new BodyStore(reader), [reader, reloads]);
  useObserved(bodies.version);
  useEffect(() => {
    const timer = setInterval(bodies.probe, PROBE_INTERVAL_MS);
    return () => {
      clearInterval(timer);
      bodies.want([]);
    };
  }, [bodies]);
  return bodies;
}
