// Reads the JSON values of a file. Node aborts when its heap runs out, so what would not fit is
// refused before it is built.

import { createReadStream } from 'node:fs';
import { getHeapStatistics } from 'node:v8';
import { parseExactJson } from '@rainlib/nexus-replay-view';
import { checkStrictJson, countJsonValues, StrictJsonError } from '@rainlib/nexus-sdk/internal';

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
function weightOf(text: string): number {
  return text.length * BYTES_PER_CHARACTER + countJsonValues(text) * BYTES_PER_VALUE;
}

export function tooHeavy(what: string, advice: string): Error {
  const megabytes = Math.round(heapBytes / 2 ** 20);
  return new Error(
    `${what} would not fit in Node's heap of ${megabytes} MB; ${advice}, or raise it with NODE_OPTIONS=--max-old-space-size=${megabytes * 4}`,
  );
}

/** A line or a document becomes one string, and Node has none of 512 MiB. */
const MAX_VALUE_BYTES = 256 * 1024 * 1024;
/** A line is weighed as text, which takes up to this many bytes for each of its own. */
const TEXT_BYTES_PER_BYTE = 2;
const LINE_BY_LINE = "give a conversation on each line, as `jq -c '.[]'` does";

const NEWLINE = 0x0a;
const SURROGATE_ESCAPE = /\\u[dD](?=[89a-fA-F])/g;
/** How a writer that indents begins a document. A line of JSON Lines never looks like this. */
const OPENS_DOCUMENT = /^\s*[[{][\s[{]*$/;

/** Something wrong with the input, and the line where it is. */
export interface Problem {
  line: number;
  /** Its place in a list of conversations, from 1. */
  item?: number | undefined;
  problem: string;
}

export interface ValueAt {
  line: number;
  value: unknown;
  /** About how much of the heap its import takes. */
  weight: number;
}

interface Line {
  line: number;
  text: string;
  weight: number;
}

/** Gives the weight that may be held now. */
type Room = () => number;

// It drops a leading byte-order mark, so files that were joined with `cat` read well too.
const decoder = new TextDecoder('utf-8', { fatal: true });

function checkSize(what: string, bytes: number, weight: number, room: Room): void {
  if (weight > room()) throw tooHeavy(what, LINE_BY_LINE);
  if (bytes > MAX_VALUE_BYTES) {
    throw new Error(`${what} is over ${MAX_VALUE_BYTES / 1024 / 1024} MiB; ${LINE_BY_LINE}`);
  }
}

async function* splitLines(file: string, room: Room): AsyncGenerator<Buffer> {
  const chunks: AsyncIterable<Buffer> = file === '-' ? process.stdin : createReadStream(file);
  let pieces: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
      yield Buffer.concat([...pieces, chunk.subarray(start, end)]);
      [pieces, size, start] = [[], 0, end + 1];
    }
    pieces.push(chunk.subarray(start));
    size += chunk.length - start;
    checkSize('a line', size, size * TEXT_BYTES_PER_BYTE, room);
  }
  yield Buffer.concat(pieces);
}

/** Every line that is not blank. */
async function* readLines(file: string, room: Room): AsyncGenerator<Line | Problem> {
  let line = 0;
  for await (const bytes of splitLines(file, room)) {
    line++;
    // Every line of a UTF-16 or compressed file would be a fault, so one message stands for all.
    if (line === 1 && bytes.includes(0)) throw new Error('is not UTF-8 text; save it as UTF-8');
    let text: string;
    try {
      text = decoder.decode(bytes);
    } catch {
      yield { line, problem: 'is not valid UTF-8; save the file as UTF-8' };
      continue;
    }
    if (text.trim() === '') continue;
    const weight = weightOf(text);
    checkSize(`line ${line}`, bytes.length, weight, room);
    yield { line, text, weight };
  }
}

/** Parses lines as one value, or names the line and column of the first fault. */
function parse(lines: readonly Line[]): ValueAt | Problem {
  const text = lines.map((line) => line.text).join('\n');
  try {
    // Half a surrogate pair is hidden from this check, so that it costs only the event it is in.
    checkStrictJson(text.replace(SURROGATE_ESCAPE, '\\ue'));
  } catch (error) {
    if (!(error instanceof StrictJsonError)) throw error;
    const before = text.slice(0, error.offset).split('\n');
    const column = (before.at(-1) as string).length + 1;
    const where = error.offset === text.length ? 'it ends too soon' : `column ${column}`;
    const { line } = lines[before.length - 1] as Line;
    return { line, problem: `${new StrictJsonError(error.fault).message} (${where})` };
  }
  const weight = lines.reduce((sum, line) => sum + line.weight, 0);
  return { line: (lines[0] as Line).line, value: parseExactJson(text), weight };
}

/** Whether this line starts a value that goes on below it, given the line after it. */
function continues(first: Line, next: Line): boolean {
  if (OPENS_DOCUMENT.test(first.text)) return true;
  return /^\s*[[{]/.test(first.text) && /[[{,]\s*$/.test(first.text) && !isWholeRecord(next);
}

function isWholeRecord(line: Line): boolean {
  return /^[[{]/.test(line.text) && 'value' in parse([line]);
}

/**
 * Reads JSON Lines, a line at a time, or JSON documents that span lines. A bad line is a `Problem`,
 * and the lines after it are still read. The file `-` is standard input. Throws if nothing more
 * can be read.
 */
export async function* readValues(file: string, room: Room): AsyncGenerator<ValueAt | Problem> {
  const lines = readLines(file, room);
  const head: (Line | Problem)[] = [];
  for (let next = await lines.next(); !next.done; next = await lines.next()) {
    if (head.push(next.value) === 2) break;
  }
  const [first, second] = head;
  const all = (async function* () {
    yield* head;
    yield* lines;
  })();
  if (first && second && 'text' in first && 'text' in second && continues(first, second)) {
    yield* readDocuments(all, room);
    return;
  }
  for await (const line of all) yield 'text' in line ? parse([line]) : line;
}

/** One document, or several as `jq` writes them: each closed by a bracket alone on its line. */
async function* readDocuments(
  lines: AsyncIterable<Line | Problem>,
  room: Room,
): AsyncGenerator<ValueAt | Problem> {
  let held: Line[] = [];
  let [size, weight] = [0, 0];
  for await (const line of lines) {
    if (!('text' in line)) {
      yield line;
      return;
    }
    if (/^[[{]/.test(line.text) && /^[\]}]\s*$/.test(held.at(-1)?.text ?? '')) {
      yield parse(held);
      [held, size, weight] = [[], 0, 0];
    }
    held.push(line);
    size += Buffer.byteLength(line.text) + 1;
    weight += line.weight;
    checkSize('a JSON document', size, weight, room);
  }
  yield parse(held);
}
