import type { ScriptEvent, ScriptStep } from '../format/kinds/session.js';
import type { Question } from '../format/kinds.js';
import { mismatch, show } from '../format/match.js';
import type { Language, Vector } from '../format/vectors.js';
import type { Answer, Driver } from './driver.js';
import { misrebuilt } from './rebuilt-calls.js';

/** How one language did on one case. It passed unless it has a `miss` or was skipped. */
export interface Mark {
  suite: string;
  language: Language;
  name: string;
  miss?: string | undefined;
  /** Why the case cannot apply. */
  skipped?: string | undefined;
}

type Asked = Pick<Driver, 'ask'>;

export async function judgeVectors(
  language: Language,
  driver: Asked,
  vectors: readonly Vector[],
): Promise<Mark[]> {
  const marks: Mark[] = [];
  for (const vector of vectors) {
    const skipped = vector.skip[language];
    const mark: Mark = {
      suite: vector.kind,
      language,
      name: `${vector.file}: ${vector.name}`,
      skipped,
    };
    marks.push(mark);
    if (skipped) continue;
    const answer = await driver.ask(vector);
    mark.miss =
      'failure' in answer ? answer.failure : mismatch(vector.expected(language), answer.result);
  }
  return marks;
}

/** The part of a result that every language must share. */
function comparable(kind: string, result: Record<string, unknown>): unknown {
  if (result.refused) return { refused: true };
  // Python writes the same batch in ASCII.
  if (kind === 'batch_guard' && result.body) return { batch: JSON.parse(String(result.body)) };
  return result;
}

function disagreement(kind: string, ours: Answer, theirs: Answer): string | undefined {
  if ('failure' in ours) return ours.failure;
  if ('failure' in theirs) return 'there is no result to compare it with';
  const [a, b] = [ours, theirs].map(({ result }) => comparable(kind, result as never));
  // Matching ignores extra members, so it runs both ways.
  return mismatch(b, a) ?? (mismatch(a, b) && `result is ${show(a)}, expected ${show(b)}`);
}

async function wrongOnItsOwn(
  { kind, input }: Question,
  answer: Answer,
): Promise<string | undefined> {
  if (kind !== 'capture' || 'failure' in answer) return undefined;
  const { events = [] } = answer.result as { events?: ScriptEvent[] };
  return misrebuilt(input.steps as ScriptStep[], events);
}

/** Puts generated questions to every language. One that is not in the majority has missed. */
export async function judgeAgreement(
  drivers: ReadonlyMap<Language, Asked>,
  questions: readonly Question[],
): Promise<Mark[]> {
  const marks: Mark[] = [];
  for (const question of questions) {
    const { kind, input } = question;
    const answers = await Promise.all(
      [...drivers].map(async ([language, driver]) => ({
        language,
        answer: await driver.ask(question),
      })),
    );
    for (const { language, answer } of answers) {
      const disputes = answers
        .filter((other) => other.language !== language)
        .map((other) => disagreement(kind, answer, other.answer));
      const agreeing = 1 + disputes.filter((dispute) => !dispute).length;
      const outvoted = agreeing * 2 > answers.length ? undefined : disputes.find(Boolean);
      const miss = (await wrongOnItsOwn(question, answer)) ?? outvoted;
      // The whole question, so that it can be piped to a driver or made into a vector.
      const name = miss ? JSON.stringify({ kind, input }) : '';
      marks.push({ suite: `generated ${kind}`, language, name, miss });
    }
  }
  return marks;
}
