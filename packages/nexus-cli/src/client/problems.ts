import { count } from './progress.js';

/** A file that is wrong on every line must not bury the summary. */
const SHOWN_OF_EACH_KIND = 3;
const MAX_KINDS = 30;

/** Reports input that is not stored, and makes the command fail when it ends. */
export class Problems {
  /** How many events were refused, where that is known. */
  events = 0;
  /** Reasons that differ only in their numbers are of one kind. */
  readonly #kinds = new Map<string, { reason: string; times: number }>();
  #others = 0;

  constructor(private readonly print: (text: string) => void) {}

  add(place: string, reason: string, refusedEvents = 0): void {
    process.exitCode = 1;
    this.events += refusedEvents;
    const key = reason.replace(/\d+/g, '0');
    if (!this.#kinds.has(key) && this.#kinds.size === MAX_KINDS) {
      this.#others++;
      return;
    }
    const kind = this.#kinds.get(key) ?? { reason, times: 0 };
    this.#kinds.set(key, kind);
    if (++kind.times <= SHOWN_OF_EACH_KIND) this.print(`error: ${place}: ${reason}`);
  }

  /** Says how many there were beyond those shown. */
  sumUp(): void {
    for (const { reason, times } of this.#kinds.values()) {
      const unshown = times - SHOWN_OF_EACH_KIND;
      if (unshown > 0) this.print(`error: and ${count(unshown)} more like this: ${reason}`);
    }
    if (this.#others > 0) this.print(`error: and ${count(this.#others, 'other problem')}`);
  }
}
