import { createReadStream } from 'node:fs';
import { describeFailure } from '../output.js';
import { KNOWN_FORMATS, UNKNOWN_FORMAT } from './formats/index.js';
import { type ImportRecord, type Reading, readRecords } from './read-records.js';
import { type Problem, readValues } from './read-values.js';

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
    const chunks = file === '-' ? process.stdin : createReadStream(file);
    yield* readRecords(readValues(chunks, reading.room), reading);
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
