import { printNote } from '../output.js';

/** A terminal's line is redrawn; a log gets a new line each time, so it gets fewer. */
const INTERVAL_MS = process.stderr.isTTY ? 200 : 2000;
const ERASE_LINE = '\r\x1b[K';

/** A number with thousands separators, and its noun if it has one: "1,487 events". */
export function count(value: number, noun?: string): string {
  const digits = value.toLocaleString('en-US');
  return noun ? `${digits} ${noun}${value === 1 ? '' : 's'}` : digits;
}

/** A line on standard error that says how far long work has come. Quick work shows none. */
export class Progress {
  #shownAt = performance.now();
  #text = '';
  #isDrawn = false;

  update(text: string): void {
    if (text === this.#text || performance.now() - this.#shownAt < INTERVAL_MS) return;
    [this.#text, this.#shownAt, this.#isDrawn] = [text, performance.now(), process.stderr.isTTY];
    process.stderr.write(this.#isDrawn ? ERASE_LINE + text : `${text}\n`);
  }

  note(text: string): void {
    this.clear();
    printNote(text);
  }

  clear(): void {
    if (this.#isDrawn) process.stderr.write(ERASE_LINE);
    this.#isDrawn = false;
  }
}
