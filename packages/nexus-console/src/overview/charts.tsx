import { formatCost } from '@rainlib/nexus-replay-view';
import type { Stats, StatsRow } from '@rainlib/nexus-sdk';
import type { ReactNode } from 'react';
import { formatCount, formatDuration, plural } from '../lib/format.js';
import type { Params } from '../lib/route.js';
import { sessionsHref } from '../lib/session-filters.js';
import { Cost, known } from '../ui/figures.js';
import { DayChart, type Series } from './chart.js';
import { datesOf } from './days.js';
import { StatsError, useStats } from './stats-query.js';

type Figure = 'sessions' | 'calls' | 'failures' | 'retried' | 'costUsd' | 'p50Ms' | 'p95Ms';

/** Calls, failures, cost and time by day. */
export function Charts({ params, days }: { params: Params; days: Stats }): ReactNode {
  const failures = useStats({ ...params, failed: '1' }, 'day');
  const failing = failures.data;
  const { total } = days;
  const dates = datesOf(days.data, params);
  // A day with no row had no calls, unless some were not recorded in detail.
  const quiet = total.unrecordedSessions > 0 ? undefined : 0;

  function series(
    name: string,
    tone: Series['tone'],
    figure: Figure,
    filter: StatsRow['filter'],
    from: Stats | undefined,
  ): Series {
    const byDate = new Map(from?.data.map((row) => [row.key, row]));
    const rows = dates.map((date) => byDate.get(date));
    const absent = from && !figure.endsWith('Ms') ? quiet : undefined;
    return {
      name,
      tone,
      values: rows.map((row) => (row ? row[figure] : absent)),
      links: rows.map((row) => row && sessionsHref(params, row.filter, filter)),
    };
  }

  const [failed, slowest] = [{ failed: '1' }, { sort: 'slowest_call' }];
  const cost = series('Estimate', 'tool', 'costUsd', { sort: 'cost' }, days);
  return (
    <>
      <StatsError query={failures} />
      <div className="charts">
        <DayChart
          title="Model calls"
          total={known(total.calls, formatCount)}
          note={`in ${plural(total.sessions, 'session')}`}
          dates={dates}
          series={[series('Calls', 'accent', 'calls', {}, days)]}
          format={formatCount}
        />
        <DayChart
          title="Failures"
          total={known(failing?.total.sessions, (count) => plural(count, 'session'))}
          note={
            total.failures !== undefined &&
            `${plural(total.failures, 'model call')} failed, ${formatCount(total.retried ?? 0)} retried`
          }
          dates={dates}
          series={[
            series('Sessions with any failure', 'bad', 'sessions', failed, failing),
            series('Failed model calls', 'warn', 'failures', failed, days),
          ]}
          format={formatCount}
        />
        <DayChart
          title="Estimated cost"
          total={<Cost of={total} />}
          note={
            Boolean(total.unpricedCalls) &&
            `leaves out ${plural(total.unpricedCalls ?? 0, 'call')} with no price or no tokens`
          }
          dates={dates}
          series={total.costUsd === undefined ? [] : [cost]}
          format={(costUsd) => formatCost({ costUsd })?.replace(/(?<=\.\d\d)00$/, '') ?? ''}
          isFine
        />
        <DayChart
          title="Time of a model call"
          total={known(total.p50Ms, formatDuration)}
          note={
            total.p95Ms !== undefined && `median, and 95% within ${formatDuration(total.p95Ms)}`
          }
          dates={dates}
          series={[
            series('Median', 'muted', 'p50Ms', slowest, days),
            series('95th percentile', 'agent', 'p95Ms', slowest, days),
          ]}
          format={formatDuration}
        />
      </div>
    </>
  );
}
