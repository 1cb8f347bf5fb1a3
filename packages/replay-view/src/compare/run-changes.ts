// Where two runs part, and whose doing that was.

import { textDigest } from '@rainlib/nexus-sdk/internal';
import { displayJson } from '../exact-json.js';
import { align } from './align.js';
import {
  compareRequests,
  describeSetUp,
  essence,
  reasonsFor,
  textChanges,
  valueChange,
} from './request-changes.js';
import { type Run, type RunStep, TOTALS } from './run.js';

export const WHOSE = {
  input: "the user's input",
  request: 'the request',
  reply: "the model's reply",
  tool: "a tool's outcome",
  tool_call: "a tool's call",
} as const;

/** By the kind of step: whose doing it is that the step is there, and what its value is. */
const WHOSE_STEP = {
  input: 'input',
  prompt: 'request',
  call: 'request',
  tool: 'tool_call',
} as const;
const WHOSE_VALUE = { ...WHOSE_STEP, call: 'reply', tool: 'tool' } as const;

export interface RunDifference {
  whose: keyof typeof WHOSE;
  /** The place, A's value and B's, on one line. */
  detail: string;
}

/** A step of each run, or of only one. */
export interface RunRow {
  a: RunStep | undefined;
  b: RunStep | undefined;
  differences: RunDifference[];
}

export interface RunComparison {
  rows: RunRow[];
  /** The index of the first row that differs. */
  first: number | undefined;
  /** True only if all that there is was compared. */
  isSame: boolean;
  /** How many rows could not be compared in full, for want of a body. */
  unread: number;
  /** A's and B's. What is not known is null. */
  totals: Record<keyof typeof TOTALS, [number | null, number | null]>;
}

export function stepTitle({ kind, agent, name }: RunStep): string {
  const title = {
    input: `${name} message`,
    prompt: 'system prompt',
    call: 'model call',
    tool: `tool ${name}`,
  }[kind];
  return agent ? `${title} of ${agent}` : title;
}

/** A step's words, with JSON for what is not text. */
export function stepText({ value, arguments: given }: RunStep): string | undefined {
  return (given === undefined || !value ? value : [`${displayJson(given)} →`, ...value])
    ?.map((part) => (typeof part === 'string' ? part : displayJson(part ?? null)))
    .join('\n');
}

const isMessage = ({ kind }: RunStep) => kind === 'input' || kind === 'prompt';
const placeOf = ({ kind, agent, name }: RunStep) => JSON.stringify([kind, agent, name]);
const argumentsOf = (step: RunStep) =>
  placeOf(step) + JSON.stringify(essence(step.arguments, false));
const wholeOf = (step: RunStep) =>
  textDigest(argumentsOf(step) + JSON.stringify(essence(step.value, false)));

function valueChanges(a: unknown[], b: unknown[]): string[] {
  return Array.from({ length: Math.max(a.length, b.length) }, (_, at) => {
    const [left, right] = [a[at], b[at]];
    if (typeof left === 'string' && typeof right === 'string') return textChanges(left, right);
    return valueChange(left, right) ?? [];
  }).flat();
}

/** A request repeats all that differed before it, so each change is told once. */
function requestChanges(a: RunStep, b: RunStep, told: Set<string>, hasParted: boolean): string[] {
  if (!a.request || !b.request) return [];
  const sections = compareRequests(b.request, a.request);
  const history = hasParted
    ? []
    : sections.messages.flatMap((item) => reasonsFor(item).map((reason) => `messages: ${reason}`));
  const news = [...describeSetUp(sections), ...history].filter((change) => !told.has(change));
  for (const change of news) told.add(change);
  return news;
}

/** Lines up the steps of two runs. IDs and times are no difference. */
export function compareRuns(runA: Run, runB: Run): RunComparison {
  const told = new Set<string>();
  let first: number | undefined;
  let unread = 0;
  // A message whose body is gone has no role either, so its twin in the other run cannot be found.
  const lacksMessages = ({ steps }: Run) => steps.some((step) => isMessage(step) && !step.value);
  const isUneven = lacksMessages(runA) !== lacksMessages(runB);
  const rows = align(runA.steps, runB.steps, [wholeOf, argumentsOf, placeOf]).map(([a, b], at) => {
    const differences: RunDifference[] = [];
    const add = (whose: RunDifference['whose'], details: string[]) =>
      differences.push(...details.map((detail) => ({ whose, detail })));
    if (a && b) {
      add('request', requestChanges(a, b, told, first !== undefined));
      if (a.value && b.value) {
        add('tool_call', valueChanges([a.arguments], [b.arguments]));
        add(WHOSE_VALUE[a.kind], valueChanges(a.value, b.value));
      }
      if (!a.value || !b.value || !a.request !== !b.request) unread++;
    } else if (isUneven && isMessage((a ?? b) as RunStep)) unread++;
    else add(WHOSE_STEP[((a ?? b) as RunStep).kind], [`only ${a ? 'A' : 'B'} has this step`]);
    if (differences.length > 0) first ??= at;
    return { a, b, differences };
  });
  const [ofA, ofB] = [runA.totals, runB.totals];
  const names = Object.keys(TOTALS) as (keyof typeof TOTALS)[];
  const totals = Object.fromEntries(names.map((name) => [name, [ofA[name], ofB[name]]]));
  const isSame = first === undefined && unread === 0 && rows.length > 0;
  return { rows, first, isSame, unread, totals: totals as RunComparison['totals'] };
}

/** The sentence that leads a comparison. */
export function describeVerdict({ rows, first, unread }: RunComparison): string {
  if (rows.length === 0) return 'Neither has a message, a model call or a tool to compare.';
  const row = rows[first ?? -1];
  const doubt =
    unread > 0
      ? ` For want of a body or a request, ${unread} of the ${rows.length} steps could not be compared in full.`
      : '';
  if (!row)
    return unread > 0
      ? `No difference was found.${doubt}`
      : 'The runs are the same, but for IDs and times.';
  const { whose } = row.differences[0] as RunDifference;
  const place = `step ${Number(first) + 1}, ${stepTitle((row.a ?? row.b) as RunStep)}`;
  return `The first difference is in ${WHOSE[whose]}, at ${place}.${doubt}`;
}

/** Each total's title, and then A's and B's. */
export function describeTotals({ totals }: RunComparison): [string, ...string[]][] {
  return Object.entries(totals).map(([name, pair]) => [
    TOTALS[name as keyof typeof TOTALS],
    ...pair.map((total) => total?.toLocaleString('en') ?? 'not recorded'),
  ]);
}
