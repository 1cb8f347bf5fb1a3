// Two runs for a terminal: the first difference, the later ones, and the totals.

import {
  describeTotals,
  describeVerdict,
  type RunComparison,
  type RunRow,
  type RunStep,
  stepText,
  stepTitle,
  WHOSE,
} from '@rainlib/nexus-replay-view';
import { count } from '../client/progress.js';
import { inert, printLine, printTable } from '../output.js';

/** Once two runs have parted, most steps differ. `--json` has them all. */
const MAX_LATER_ROWS = 20;
const MAX_FIRST_DETAILS = 10;

const titleOf = ({ a, b }: RunRow) => stepTitle((a ?? b) as RunStep);

export function comparisonJson({ rows, first, isSame, unread, totals }: RunComparison): object {
  const side = (step: RunStep | undefined) =>
    step ? { text: stepText(step) ?? null, event_id: step.event?.replay.eventId } : null;
  const steps = rows.map(({ a, b, differences }, at) => {
    const { kind, agent, name } = (a ?? b) as RunStep;
    return { step: at + 1, kind, agent, name, a: side(a), b: side(b), differences };
  });
  const row = steps[first ?? -1];
  return {
    same: isSame,
    first_difference: row ? { step: row.step, ...row.differences[0] } : null,
    unread_steps: unread,
    totals: Object.fromEntries(Object.entries(totals).map(([name, [a, b]]) => [name, { a, b }])),
    steps,
  };
}

export async function printComparison(
  a: string,
  b: string,
  comparison: RunComparison,
): Promise<void> {
  const { rows } = comparison;
  const [first, ...later] = [...rows.entries()].filter(([, row]) => row.differences.length > 0);
  const lines = [describeVerdict(comparison)];
  const details = first?.[1].differences ?? [];
  for (const { whose, detail } of details.slice(0, MAX_FIRST_DETAILS)) {
    lines.push(
      whose === details[0]?.whose ? `    ${detail}` : `    then ${WHOSE[whose]}: ${detail}`,
    );
  }
  if (details.length > MAX_FIRST_DETAILS) {
    lines.push(`    and ${count(details.length - MAX_FIRST_DETAILS, 'more change')}`);
  }
  if (later.length > 0) lines.push('', 'Later differences:');
  for (const [at, row] of later.slice(0, MAX_LATER_ROWS)) {
    lines.push(`    step ${at + 1}, ${titleOf(row)}: ${row.differences[0]?.detail}`);
  }
  if (later.length > MAX_LATER_ROWS)
    lines.push(`    and ${count(later.length - MAX_LATER_ROWS, 'more step')}`);
  await printLine(`${lines.map(inert).join('\n')}\n`);
  await printTable(['', `A: ${a}`, `B: ${b}`], describeTotals(comparison));
}
