import type { JsonObject } from '@rainlib/nexus-sdk/internal';
import { count } from '../client/progress.js';
import { isGiven } from './values.js';

/** A note stays a line or two, whatever the file holds. */
const MAX_NAMES = 20;
const MAX_NAME_LENGTH = 40;

/** How often each name was met. */
class Tally {
  readonly #counts = new Map<string, number>();
  #hasMore = false;

  add(name: unknown, times: number): void {
    const key = String(name).slice(0, MAX_NAME_LENGTH);
    if (!this.#counts.has(key) && this.#counts.size === MAX_NAMES) this.#hasMore = true;
    else if (times > 0) this.#counts.set(key, (this.#counts.get(key) ?? 0) + times);
  }

  sentence(opening: string): string[] {
    const names = [...this.#counts].map(([name, times]) => `${name} (${count(times)})`);
    if (names.length === 0) return [];
    return [`${opening}: ${names.join(', ')}${this.#hasMore ? ' and others' : ''}`];
  }
}

/** What the person is told about one file: all that was not simply stored as a conversation. */
export class Notes {
  readonly #remarks = new Set<string>();
  readonly #dropped = new Tally();
  readonly #skipped = new Tally();
  readonly #keptAsJson = new Tally();

  /** A remark that goes on from the file's name. It is made once. */
  add(remark: string): void {
    this.#remarks.add(remark);
  }

  /** Names the fields that are not stored, but for the empty ones. */
  dropped(fields: JsonObject): void {
    for (const [name, value] of Object.entries(fields)) {
      if (isGiven(value)) this.#dropped.add(name, 1);
    }
  }

  /** Counts whole records that are not stored. */
  skipped(kind: unknown, times = 1): void {
    this.#skipped.add(kind, times);
  }

  keptAsJson(kind: unknown): void {
    this.#keptAsJson.add(kind, 1);
  }

  sentences(): string[] {
    return [
      ...this.#remarks,
      ...this.#keptAsJson.sentence('has content that was not understood, and is kept as JSON'),
      ...this.#skipped.sentence('has records that are not stored'),
      ...this.#dropped.sentence('has fields that are not stored'),
    ];
  }
}
