import type { SpoolVerdict } from '../recorder/spool.js';
import type { Leased } from './leases.js';

/** Few enough that the pages they free fit in what a nearly full disk has left. */
const ROWS_PER_SAVE = 10;

/** The leases and verdicts that a full disk could not take, kept so that delivery goes on. */
export class Unsaved {
  /** The rows of every lease that this object holds, and whether the file has the lease too. */
  readonly leases = new Map<string, Leased & { isSaved: boolean }>();
  #settled: (Leased & { verdicts: SpoolVerdict[] })[] = [];

  get hasVerdicts(): boolean {
    return this.#settled.length > 0;
  }

  /** The rows that are done with, and with `leased` those in memory's leases, as a JSON array. */
  rows(leased: boolean): string {
    const leases = leased ? [...this.leases.values()].filter(({ isSaved }) => !isSaved) : [];
    return JSON.stringify([...this.#settled, ...leases].flatMap(({ ids }) => ids));
  }

  keep({ lane, ids }: Leased, verdicts: readonly SpoolVerdict[]): void {
    const done = verdicts.flatMap((verdict, at) =>
      /retire|reject/.test(verdict.verdict) ? [{ id: ids[at] as number, verdict }] : [],
    );
    while (done.length > 0) {
      const part = done.splice(0, ROWS_PER_SAVE);
      const verdicts = part.map(({ verdict }) => verdict);
      this.#settled.push({ lane, ids: part.map(({ id }) => id), verdicts });
    }
  }

  /** Hands the verdicts to `write` a few at a time, until it throws. */
  save(write: (rows: Leased, verdicts: SpoolVerdict[]) => void): void {
    for (let next = this.#settled[0]; next; next = this.#settled[0]) {
      write(next, next.verdicts);
      this.#settled.shift();
    }
  }

  clear(): void {
    this.leases.clear();
    this.#settled = [];
  }
}
