// How the console and the command line spell the totals of sessions.

import type { SearchHit, SearchPage } from '@rainlib/nexus-sdk';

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
