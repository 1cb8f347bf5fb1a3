import { isOtlpRequest } from '@rainlib/nexus-otlp';
import { isExportLine } from '@rainlib/nexus-replay-view';
import { isJsonObject, type JsonObject } from '@rainlib/nexus-sdk/internal';
import type { Source, TranscriptFormat } from './format.js';
import { TRANSCRIPT_FORMATS, UNKNOWN_FORMAT } from './formats/index.js';
import { isStreamEntry, messageList } from './formats/message-list.js';
import type { Problem, ValueAt } from './read-values.js';

/** Lines are held until it is known what they are. After this many, the answer is nothing. */
const MAX_UNKNOWN_LINES = 10_000;

export interface TranscriptRecord extends Source {
  line: number;
  /** Its place in a list of conversations, from 1. */
  item?: number | undefined;
  format: TranscriptFormat;
}

export interface ExportRecord {
  line: number;
  exported: JsonObject;
}

export interface OtlpRecord {
  line: number;
  otlp: unknown;
}

export type ImportRecord = TranscriptRecord | ExportRecord | OtlpRecord | Problem;

function formatOf(entries: readonly unknown[]): TranscriptFormat | undefined {
  const objects = entries.filter(isJsonObject).filter((entry) => !('messages' in entry));
  const format = TRANSCRIPT_FORMATS.find(({ recognises }) => objects.some(recognises));
  return format ?? (entries.some(isStreamEntry) ? messageList : undefined);
}

function isEntry(value: unknown): boolean {
  return formatOf([value]) !== undefined;
}

/** The entries of a value that holds a whole conversation. */
function sourceIn(value: unknown): Source | undefined {
  if (isEntry(value)) return undefined;
  if (Array.isArray(value)) return { entries: value, fields: {} };
  if (!isJsonObject(value)) return undefined;
  const sources = TRANSCRIPT_FORMATS.flatMap(({ unwrap }) => unwrap?.(value) ?? []);
  return messageList.unwrap?.(value) ?? sources.find(({ entries }) => formatOf(entries));
}

function isWholeRecord(value: unknown): boolean {
  if (Array.isArray(value)) return !isStreamEntry(value) && formatOf(value) !== undefined;
  if (isExportLine(value) || isOtlpRequest(value)) return true;
  return isJsonObject(value) && ('messages' in value || !!sourceIn(value));
}

function toRecord(line: number, value: unknown, item?: number): ImportRecord {
  if (isExportLine(value)) return { line, exported: value };
  if (isOtlpRequest(value)) return { line, otlp: value };
  const source = sourceIn(value);
  if (!source && isJsonObject(value) && 'messages' in value) {
    return { line, item, problem: '"messages" must be a list' };
  }
  const format = source?.entries.length === 0 ? messageList : formatOf(source?.entries ?? []);
  return source && format
    ? { ...source, line, item, format }
    : { line, item, problem: UNKNOWN_FORMAT };
}

/** Lines that hold no whole conversation: a log, or a message on each line. */
function* fromLines(lines: readonly ValueAt[]): Generator<ImportRecord> {
  const record = (run: readonly ValueAt[]) => toRecord(run[0]?.line ?? 0, valuesOf(run));
  if (formatOf(valuesOf(lines))?.isLog) return yield record(lines);
  // A few lines of an unknown log can look like messages, and they are not its conversation.
  const isKnown = valuesOf(lines).filter(isEntry).length * 2 >= lines.length;
  let run: ValueAt[] = [];
  for (const line of lines) {
    if (isKnown && isEntry(line.value)) run.push(line);
    else {
      if (run.length > 0) yield record(run);
      run = [];
      yield { line: line.line, problem: UNKNOWN_FORMAT };
    }
  }
  if (run.length > 0) yield record(run);
}

function valuesOf(lines: readonly ValueAt[]): unknown[] {
  return lines.map(({ value }) => value);
}

/** Groups the values of a file into conversations and export lines, and tells their formats. */
export async function* readRecords(
  values: AsyncIterable<ValueAt | Problem>,
): AsyncGenerator<ImportRecord> {
  let lines: ValueAt[] = [];
  for await (const entry of values) {
    if ('problem' in entry) {
      yield entry;
      continue;
    }
    const { line, value } = entry;
    const isList = Array.isArray(value) && value.some(isWholeRecord);
    if (!isList && !isWholeRecord(value)) {
      if (lines.push(entry) === MAX_UNKNOWN_LINES && !formatOf(valuesOf(lines))) {
        return yield {
          line: lines[0]?.line ?? line,
          problem: `${UNKNOWN_FORMAT}; reading stopped`,
        };
      }
      continue;
    }
    yield* fromLines(lines);
    lines = [];
    if (isList) yield* value.map((member, index) => toRecord(line, member, index + 1));
    else yield toRecord(line, value);
  }
  yield* fromLines(lines);
}
