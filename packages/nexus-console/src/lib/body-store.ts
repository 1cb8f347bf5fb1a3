import type { MeteringSpanReply } from '@rainlib/nexus-sdk';
import type { Reader } from './api.js';
import { type Body, readBody } from './body.js';

/** Browsers open six connections to a host; the rest are for the current event and for lists. */
const MAX_PARALLEL_READS = 4;

const NOT_CAPTURED: Body = { state: 'missing', reason: 'not_captured' };
const NO_PERMISSION: Body = { state: 'missing', reason: 'no_permission' };

/**
 * The bodies of one listing. Each is filed under its own row, so a late reply cannot be shown for
 * another event. A reload makes a new store, and so forgets what has since been erased.
 */
export class BodyStore {
  readonly #reader: Reader;
  readonly #bodies = new Map<MeteringSpanReply, Body>();
  readonly #reading = new Map<MeteringSpanReply, AbortController>();
  readonly #listeners = new Set<() => void>();
  #wanted: readonly MeteringSpanReply[] = [];
  #denied = false;
  #version = 0;

  constructor(reader: Reader) {
    this.#reader = reader;
  }

  /** Undefined until the body, or the reason for its absence, is known. */
  get(span: MeteringSpanReply): Body | undefined {
    if (span.contentCapture === 'DISABLED') return NOT_CAPTURED;
    return this.#bodies.get(span) ?? (this.#denied ? NO_PERMISSION : undefined);
  }

  /** Says what to read, most urgent first. Reads that are no longer wanted are cancelled. */
  want(spans: readonly MeteringSpanReply[]): void {
    this.#wanted = spans;
    for (const [span, read] of this.#reading) {
      if (spans.includes(span)) continue;
      read.abort();
      this.#reading.delete(span);
    }
    this.#startReads();
  }

  readonly retryFailed = (): void => {
    for (const [span, body] of this.#bodies) {
      if (body.state === 'failed') this.#bodies.delete(span);
    }
    this.#changed();
  };

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  readonly version = (): number => this.#version;

  #startReads(): void {
    for (const [rank, span] of this.#wanted.entries()) {
      // The most urgent body never queues behind slower ones.
      if (rank > 0 && this.#reading.size >= MAX_PARALLEL_READS) return;
      if (!this.get(span) && !this.#reading.has(span)) void this.#read(span);
    }
  }

  async #read(span: MeteringSpanReply): Promise<void> {
    const read = new AbortController();
    this.#reading.set(span, read);
    const body = await readBody(this.#reader, span, read.signal);
    if (read.signal.aborted) return;
    this.#reading.delete(span);
    this.#bodies.set(span, body);
    if (body.state === 'missing' && body.reason === 'no_permission') this.#denied = true;
    this.#changed();
  }

  #changed(): void {
    this.#version += 1;
    this.#startReads();
    for (const listener of this.#listeners) listener();
  }
}
