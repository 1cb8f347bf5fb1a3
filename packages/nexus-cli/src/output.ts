import { once } from 'node:events';
import { escapeAll } from '@rainlib/nexus-replay-view';
import { wireName } from '@rainlib/nexus-sdk/internal';

// Control characters, which a terminal obeys, and the marks that reorder the text around them.
const TERMINAL_CONTROLS = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Spells out as `\uXXXX` whatever a terminal would act on, line breaks included. */
export function inert(text: string): string {
  return escapeAll(text, TERMINAL_CONTROLS);
}

async function write(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

/** Writes a line to standard output exactly as given, and waits while the reader is behind. */
export function printLine(line: string): Promise<void> {
  return write(`${line}\n`);
}

/** Writes a remark for the person to standard error, so that piped output stays data. */
export function printNote(note: string): void {
  process.stderr.write(`${inert(note)}\n`);
}

/** Writes one line of JSON. The extra escapes are JSON escapes, so the value is unchanged. */
export function printJson(value: unknown): Promise<void> {
  return printLine(inert(JSON.stringify(value)));
}

/** Writes `fields` and a list as one line of JSON, an item at a time. The items are JSON text. */
export async function printJsonList(
  fields: object,
  name: string,
  items: AsyncIterable<string>,
): Promise<void> {
  // Held back until the first item, so that an early failure prints no half object.
  let opening = JSON.stringify({ ...fields, [name]: [] }).slice(0, -']}'.length);
  for await (const item of items) {
    await write(inert((opening || ',') + item));
    opening = '';
  }
  await printLine(inert(`${opening}]}`));
}

/** The fields of a row from the client, under the API's own names. */
export function wireNames(row: object): object {
  return Object.fromEntries(Object.entries(row).map(([name, value]) => [wireName(name), value]));
}

export interface Column<Row> {
  heading: string;
  /** Undefined is printed as `-`. */
  cell(row: Row): string | number | undefined;
  /** Aligns it left. */
  isText?: boolean;
  /** Leaves it out if no row has a value. */
  isOptional?: boolean;
}

export function printColumns<Row>(columns: Column<Row>[], rows: Row[]): Promise<void> {
  const shown = columns.filter(
    ({ cell, isOptional }) => !isOptional || rows.some((row) => cell(row) !== undefined),
  );
  return printTable(
    shown.map(({ heading }) => heading),
    rows.map((row) => shown.map(({ cell }) => cell(row)?.toLocaleString('en-US') ?? '-')),
    shown.map(({ isText }) => !isText),
  );
}

/** Writes aligned columns under a heading line. */
export async function printTable(
  headings: string[],
  rows: (string | number)[][],
  alignsRight: boolean[] = [],
): Promise<void> {
  const lines = [headings, ...rows].map((row) => row.map((cell) => inert(String(cell))));
  const widths = headings.map((_, column) =>
    lines.reduce((width, line) => Math.max(width, line[column]?.length ?? 0), 0),
  );
  for (const line of lines) {
    const cells = line.map((cell, column) =>
      cell[alignsRight[column] ? 'padStart' : 'padEnd'](widths[column] ?? 0),
    );
    await printLine(cells.join('  ').trimEnd());
  }
}

/** Prints why a command failed, on one line and without a stack, and sets the exit status. */
export function reportFailure(error: unknown): void {
  printNote(`error: ${describeFailure(error)}`);
  process.exitCode = 1;
}

/** An error's message, led by its stable code where it has one. */
export function describeFailure(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const code = 'code' in error && typeof error.code === 'string' ? error.code : '';
  if (error.message.includes(code)) return error.message;
  return error.message ? `${code}: ${error.message}` : code;
}
