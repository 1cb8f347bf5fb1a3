// The words and figures that the console and the command line share.

import type { AiMetadata, SearchHit, SearchPage } from '@rainlib/nexus-sdk';
import type { ToolState } from './links/tools.js';
import type { TranscriptEntry } from './transcript.js';
import type { ReplayStep } from './view.js';

/** What every viewer calls the states of a tool that are neither a success nor a failure. */
export const TOOL_STATES: Partial<Record<ToolState, string>> = {
  unknown: 'outcome unknown',
  paused: 'paused',
  unfinished: 'unfinished',
  untold: 'cannot tell which result is its own',
};

export const RETRIED = 'retried attempt';

/** Where a call went of which no conversation is made, and how that answered. */
export function describeRoute({ path, status }: AiMetadata): string {
  return [path, status && `HTTP ${status}`].filter(Boolean).join(', ');
}

const DOUBTS = {
  call: {
    untold: 'cannot tell which call it answers',
    absent: 'its call is not among these events',
  },
  parent: {
    untold: 'cannot tell which call started this agent',
    absent: 'the call that started this agent is not among these events',
  },
};

/** What a reader must be told beside an entry, if anything. */
export function describeDoubt(entry: TranscriptEntry): string[] {
  const { isFromRequest, lacksCall, lacksParent, strays } = entry;
  // A result that is drawn as a tool says so itself.
  const isUnknown = !entry.view && [...strays.values()].some(({ kind }) => kind === 'unknown');
  return [
    ...(isUnknown ? [TOOL_STATES.unknown as string] : []),
    ...(isFromRequest ? ['known only from the request'] : []),
    ...(lacksCall ? [DOUBTS.call[lacksCall]] : []),
    ...(lacksParent ? [DOUBTS.parent[lacksParent]] : []),
  ];
}

/** For a list of events: a note, by index, on each whose type alone would claim too much. */
export function notesOf(
  steps: readonly ReplayStep[],
  entries: readonly TranscriptEntry[],
): Map<number, string | undefined> {
  const notes = new Map<number, string | undefined>();
  for (const { index, failure, isRetried, runs, strays, copies } of entries) {
    if (isRetried) notes.set(failure?.index ?? index, RETRIED);
    for (const copy of copies) notes.set(copy, 'seen again');
    const outcomes = [...runs.values()].flatMap((run) => run.outcomes);
    for (const { index: at, kind } of [...outcomes, ...strays.values()]) {
      if (kind === 'unknown') notes.set(at, TOOL_STATES.unknown);
      if (kind === 'sent' && steps[at]?.type !== 'tool.sent') notes.set(at, 'sent to the model');
    }
  }
  return notes;
}

const SMALLEST_COST = 0.0001;
/** Below this, whole cents would hide the difference between two sessions. */
const FINE_COST = 1;

/** Ends in `+` if it leaves out calls that have no price. Undefined if no call has one. */
export function formatCost(cost: { costUsd?: number; unpricedCalls?: number }): string | undefined {
  const { costUsd: usd, unpricedCalls } = cost;
  if (usd === undefined) return undefined;
  const digits = usd > 0 && usd < FINE_COST ? 4 : 2;
  const format = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  const amount =
    usd > 0 && usd < SMALLEST_COST ? `<$${SMALLEST_COST}` : `$${usd.toLocaleString('en', format)}`;
  return unpricedCalls ? `${amount}+` : amount;
}

export function formatMean(mean: number): string {
  const digits = Math.abs(mean) < 1 ? 'maximumSignificantDigits' : 'maximumFractionDigits';
  return mean.toLocaleString('en', { [digits]: 2 });
}

/** Whose words a hit is, or which side of which tool. */
export function speakerOf({ type, role, tool }: SearchHit): string {
  const side = new Map([
    ['tool.called', 'call'],
    ['tool.completed', 'result'],
    ['tool.failed', 'error'],
  ]).get(type);
  if (side) return `${tool ?? 'tool'} ${side}`;
  return tool ? `${tool} ${type}` : (role ?? type);
}

const NO_BODY = {
  notCaptured: 'not captured',
  discarded: 'discarded by the capture policy',
  expired: 'expired',
  erased: 'erased',
} as const;

/** The server stops counting here. */
const MOST_COUNTED = 10_000;

/** Says how many events a search had no body for, and why. Empty if it had one for each. */
export function describeUnsearched(pages: readonly Pick<SearchPage, 'notSearched'>[]): string {
  const counts = (Object.keys(NO_BODY) as (keyof typeof NO_BODY)[])
    .map((why) => ({ why, sum: pages.reduce((sum, page) => sum + page.notSearched[why], 0) }))
    .filter(({ sum }) => sum > 0);
  const total = counts.reduce((all, { sum }) => all + sum, 0);
  if (total === 0) return '';
  const events = total === 1 ? '1 event has' : `${total.toLocaleString('en')} events have`;
  const reasons = counts.map(({ why, sum }) => `${sum.toLocaleString('en')} ${NO_BODY[why]}`);
  return `${total >= MOST_COUNTED ? 'At least ' : ''}${events} no body, and could not be searched: ${reasons.join(', ')}.`;
}
