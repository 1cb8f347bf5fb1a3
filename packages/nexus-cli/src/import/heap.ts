// Node aborts when its heap runs out, so what would not fit is refused before it is built.

import { getHeapStatistics } from 'node:v8';
import { countJsonValues } from '@rainlib/nexus-sdk/internal';

/** A text has several copies while it is parsed and mapped, at up to two bytes a character. */
const BYTES_PER_CHARACTER = 8;
/** A value's share of the objects that are parsed from the text, and of their events. */
const BYTES_PER_VALUE = 200;
/** The space for new objects, the program itself, and the events on their way to the server. */
const RESERVED_BYTES = 150_000_000;

const heapBytes = getHeapStatistics().heap_size_limit;

/** How much of the heap the input that is held whole may take. */
export const MAX_HELD_WEIGHT = Math.max(heapBytes - RESERVED_BYTES, heapBytes / 8) * 0.8;

/** About how many bytes of the heap it takes to import a JSON text. */
export function weightOf(text: string): number {
  return text.length * BYTES_PER_CHARACTER + countJsonValues(text) * BYTES_PER_VALUE;
}

export function tooHeavy(what: string, advice: string): Error {
  const megabytes = Math.round(heapBytes / 2 ** 20);
  return new Error(
    `${what} would not fit in Node's heap of ${megabytes} MB; ${advice}, or raise it with NODE_OPTIONS=--max-old-space-size=${megabytes * 4}`,
  );
}
