import { isOtlpRequest } from '@rainlib/nexus-otlp';
import { isExportLine } from '@rainlib/nexus-replay-view';
import { isJsonObject, type JsonObject, objectsIn } from '@rainlib/nexus-sdk/internal';
import { describeFailure } from '../output.js';
import type { Conversation, LogReader, SeenTotals, Source, TranscriptFormat } from './format.js';
import { KNOWN_FORMATS, TRANSCRIPT_FORMATS, UNKNOWN_FORMAT } from './formats/index.js';
import {
  isStreamEntry,
  messageList,
  onlyResemblesMessage,
  readMessages,
} from './formats/message-list.js';
import type { Notes } from './notes.js';
import { type Problem, readValues, tooHeavy, type ValueAt } from './read-values.js';

/** Lines are held until it is known what they are. After this many, the answer is nothing. */
const MAX_UNKNOWN_LINES = 10_000;

interface Reading {
  notes: Notes;
  totals: SeenTotals;
  /** How much input may be held whole now. */
  room(): number;
  /** A log that weighs more is given in pieces of about this weight. */
  pieceWeight: number;
}

export interface Transcript {
  format: TranscriptFormat;
  /** @throws TypeError that names what is at fault. */
  read(): Conversation[];
}

type Whole = Transcript | { exported: JsonObject } | { otlp: unknown } | { problem: string };

type ImportRecord = Whole & Omit<Problem, 'problem'> & { weight?: number };

/** A value is a whole record, or a message or log line of some format, or neither. */
interface Kind {
  whole?: Whole;
  format?: TranscriptFormat | undefined;
}

function formatOfEntry(entry: unknown): TranscriptFormat | undefined {
  if (!isJsonObject(entry)) return isStreamEntry(entry) ? messageList : undefined;
  if ('messages' in entry) return undefined;
  return TRANSCRIPT_FORMATS.find(({ recognises }) => recognises(entry));
}

/** Of the formats of some entries, the one that reads them all. */
function firstOf(formats: (TranscriptFormat | undefined)[]): TranscriptFormat | undefined {
  return TRANSCRIPT_FORMATS.find((format) => formats.includes(format));
}

function conversationsIn(source: Source, format: TranscriptFormat, notes: Notes): Conversation[] {
  if (format.read) return [format.read(source, notes)];
  if (!format.openLog) return [readMessages(source, notes, format.translate)];
  const log = format.openLog(notes, new Map());
  for (const line of objectsIn(source.entries)) log.add(line);
  return log.conversations;
}

function transcript(
  source: Source,
  notes: Notes,
  format = firstOf(source.entries.map(formatOfEntry)),
): Transcript | undefined {
  const { entries } = source;
  if (format === messageList && entries.filter(onlyResemblesMessage).length * 2 > entries.length)
    return undefined;
  return format && { format, read: () => conversationsIn(source, format, notes) };
}

function classify(value: unknown, notes: Notes): Kind {
  if (isExportLine(value)) return { whole: { exported: value } };
  if (isOtlpRequest(value)) return { whole: { otlp: value } };
  const format = formatOfEntry(value);
  if (format) return { format };
  if (Array.isArray(value)) return { whole: transcript({ entries: value, fields: {} }, notes) };
  if (!isJsonObject(value)) return {};
  const listed = messageList.unwrap?.(value);
  if (listed) {
    const whole = transcript(listed, notes, listed.entries.length === 0 ? messageList : undefined);
    return { whole: whole ?? { problem: UNKNOWN_FORMAT } };
  }
  for (const { unwrap } of TRANSCRIPT_FORMATS) {
    const source = unwrap?.(value);
    const whole = source && transcript(source, notes);
    if (whole) return { whole };
  }
  return 'messages' in value ? { whole: { problem: '"messages" must be a list' } } : {};
}

/** A value that is a list of whole records gives a kind for each. Any other gives its own. */
function classifyTop(value: unknown, notes: Notes): Kind | Kind[] {
  if (!Array.isArray(value) || isStreamEntry(value)) return classify(value, notes);
  const members = value.map((member) => classify(member, notes));
  if (members.some(({ whole }) => whole)) return members;
  const format = firstOf(members.map((member) => member.format));
  return { whole: format && transcript({ entries: value, fields: {} }, notes, format) };
}

/** Neighbouring lines that hold no whole conversation: a log, or a message on each line. */
class LooseLines {
  #lines: (ValueAt & Kind)[] = [];
  #format: TranscriptFormat | undefined;
  #log: LogReader | undefined;
  /** Of the lines since the last piece, and of earlier ones that must stay. */
  #weight = { new: 0, kept: 0 };

  constructor(
    readonly line: number,
    private readonly reading: Reading,
  ) {}

  get isUnknown(): boolean {
    return !this.#format && this.#lines.length >= MAX_UNKNOWN_LINES;
  }

  *add(line: ValueAt & Kind): Generator<ImportRecord> {
    this.#lines.push(line);
    if (!this.#log) this.#format = firstOf([this.#format, line.format]);
    this.#weight.new += line.weight;
    if (this.#weight.new + this.#weight.kept > this.reading.room()) {
      throw tooHeavy(`the conversation from line ${this.line} on`, 'split it');
    }
    if (this.#weight.new > this.reading.pieceWeight) yield* this.#piece(false);
  }

  /** A turn is given one piece late, because a later line may still give it its usage. */
  *#piece(isLast: boolean): Generator<ImportRecord> {
    const format = this.#format;
    if (!format?.openLog) return;
    this.#log ??= format.openLog(this.reading.notes, this.reading.totals);
    const { conversations } = this.#log;
    const settled = conversations.map(({ turns }) => turns.length);
    for (const { value } of this.#lines.splice(0)) if (isJsonObject(value)) this.#log.add(value);
    const { new: weight, kept } = this.#weight;
    // One without an ID is named after all of its content.
    const keeps = conversations.some(({ id }) => !id);
    this.#weight = { new: 0, kept: keeps ? kept + weight : weight };
    const ready = conversations.flatMap((conversation, at) => {
      if (isLast && !conversation.progress) return conversation;
      if (!conversation.id) return [];
      const turns = conversation.turns.splice(0, isLast ? Infinity : (settled[at] ?? 0));
      if (turns.length === 0) return [];
      conversation.progress ??= { messages: 0, events: 0 };
      return { ...conversation, turns };
    });
    if (ready.length > 0 || (conversations.length === 0 && isLast)) {
      yield { line: this.line, format, read: () => ready };
    }
  }

  *end(): Generator<ImportRecord> {
    if (this.#format?.openLog) return yield* this.#piece(true);
    const lines = this.#lines;
    // A few lines of an unknown log can look like messages, and they are not its conversation.
    const messages = lines.filter(({ format, value }) =>
      format === messageList ? !onlyResemblesMessage(value) : format,
    );
    const isKnown = messages.length * 2 >= lines.length;
    for (let start = 0, end = 0; start < lines.length; start = Math.max(end, start + 1)) {
      for (end = start; isKnown && lines[end]?.format; ) end++;
      const run = lines.slice(start, end);
      const source = { entries: run.map(({ value }) => value), fields: {} };
      const whole = transcript(source, this.reading.notes, firstOf(run.map((each) => each.format)));
      yield { line: (lines[start] as ValueAt).line, ...(whole ?? { problem: UNKNOWN_FORMAT }) };
    }
  }
}

/** Groups the values of a file into conversations and other records, and tells their formats. */
async function* readRecords(
  values: AsyncIterable<ValueAt | Problem>,
  reading: Reading,
): AsyncGenerator<ImportRecord> {
  let loose: LooseLines | undefined;
  for await (const entry of values) {
    if ('problem' in entry) {
      yield entry;
      continue;
    }
    const { line, weight } = entry;
    const kind = classifyTop(entry.value, reading.notes);
    if (!Array.isArray(kind) && !kind.whole) {
      loose ??= new LooseLines(line, reading);
      yield* loose.add({ ...entry, ...kind });
      if (!loose.isUnknown) continue;
      return yield { line: loose.line, problem: `${UNKNOWN_FORMAT}; reading stopped` };
    }
    yield* loose?.end() ?? [];
    loose = undefined;
    const kinds = [kind].flat();
    for (const [at, { whole = { problem: UNKNOWN_FORMAT } }] of kinds.entries()) {
      const item = Array.isArray(kind) ? at + 1 : undefined;
      yield { ...whole, line, item, weight: weight / kinds.length };
    }
  }
  yield* loose?.end() ?? [];
}

/** Problems are held until the file shows a format. One that has none by then is given up. */
const MAX_LEADING_PROBLEMS = 10_000;

const FILE_FAULTS = new Map<unknown, string>([
  ['ENOENT', 'no such file'],
  ['EISDIR', 'is a folder; name the files in it'],
  ['EACCES', 'may not be read'],
]);

/** A fault that ends the reading comes last, as a problem with no line. */
async function* recordsOf(file: string, reading: Reading): AsyncGenerator<ImportRecord> {
  try {
    yield* readRecords(readValues(file, reading.room), reading);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    yield { line: 0, problem: FILE_FAULTS.get(code) ?? describeFailure(error) };
  }
}

/** The one thing to say of a file in which nothing was recognised. */
function wholeFileProblem(first: Problem, others: readonly Problem[]): Problem {
  const isUnknown = first.problem.startsWith(UNKNOWN_FORMAT);
  // A lone fault, such as a document that is cut short, says more than a list of formats.
  const isUnreadable = first.line === 0 || first.problem.includes('UTF-8');
  if (isUnreadable || (!isUnknown && others.length === 0 && first.line > 1)) return first;
  const cause = isUnknown ? '' : ` (line ${first.line} ${first.problem})`;
  return { line: 0, problem: `${UNKNOWN_FORMAT}${cause}. ${KNOWN_FORMATS}` };
}

/** The records of a file, or of standard input for `-`. One that has only faults gives one problem. */
export async function* readFile(file: string, reading: Reading): AsyncGenerator<ImportRecord> {
  let leading: Problem[] | undefined = [];
  for await (const record of recordsOf(file, reading)) {
    if (leading && 'problem' in record) {
      if (leading.push(record) === MAX_LEADING_PROBLEMS) break;
      continue;
    }
    yield* leading ?? [];
    leading = undefined;
    yield record;
  }
  if (leading?.[0]) yield wholeFileProblem(leading[0], leading.slice(1));
  else if (leading) reading.notes.add('is empty');
}
