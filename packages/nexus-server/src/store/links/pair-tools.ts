// An outcome without a link says that a call has ended, but not which. It is taken to end the
// likeliest one, by the times at which they occurred, so that the order of arrival has no say.

import { movedOn } from '../instant.js';
import type { LinkRow } from './link-rows.js';

/** Sorts after every place. A call that nothing ends waits until this, followed by its own place. */
export const NEVER = '~';
/** By another process's clock, an outcome may have occurred this long before its call. */
const CLOCK_SKEW_SECONDS = 2;

export function isCall({ role }: LinkRow): boolean {
  return role === 'call' || role === 'offer';
}

function mayEnd(end: LinkRow, call: LinkRow): boolean {
  const isElsewhere = end.trace !== call.trace;
  if (end.role === 'takeover')
    return isElsewhere && call.role === 'offer' && call.tool === end.tool;
  if (end.tool && call.tool && end.tool !== call.tool) return false;
  return call.place < end.place || (isElsewhere && call.place <= (end.waits_until as string));
}

/** Takes the latest of the waiting rows that fits, by preference one of this trace. */
function take(waiting: LinkRow[], trace: number, fits: (row: LinkRow) => boolean) {
  const near = waiting.findLastIndex((row) => row.trace === trace && fits(row));
  const at = near < 0 ? waiting.findLastIndex(fits) : near;
  return at < 0 ? undefined : waiting.splice(at, 1)[0];
}

/** Pairs the calls and ends of one part that no link joins, and sets what each counts and waits. */
export function pairTools(rows: LinkRow[]): void {
  const calls: LinkRow[] = [];
  const outcomes: LinkRow[] = [];
  for (const row of rows.sort((a, b) => (a.place < b.place ? -1 : Number(a.place > b.place)))) {
    let partner: LinkRow | undefined;
    if (isCall(row)) {
      partner = take(outcomes, row.trace, (end) => mayEnd(end, row));
      row.waits_until = NEVER + row.place;
      row.counts = partner ? 0 : 1;
      if (!partner) calls.push(row);
    } else {
      partner = take(calls, row.trace, (call) => mayEnd(row, call));
      row.waits_until = movedOn(row.place, row.role === 'outcome' ? CLOCK_SKEW_SECONDS : 0);
      if (!partner && row.role === 'outcome') outcomes.push(row);
    }
    if (!partner) continue;
    partner.counts = 0;
    partner.waits_until = row.waits_until = row.place;
  }
}
