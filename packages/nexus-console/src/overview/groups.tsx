import { formatMean } from '@rainlib/nexus-replay-view';
import type { Stats, StatsGrouping, StatsRow } from '@rainlib/nexus-sdk';
import { type ReactNode, useState } from 'react';
import { formatCount, formatDuration, showControls } from '../lib/format.js';
import { sessionsHref } from '../lib/links.js';
import type { Params } from '../lib/route.js';
import { LinkButton } from '../ui/controls.js';
import { Cost, known } from '../ui/figures.js';
import { type Column, Rows } from '../ui/list-page.js';
import { Loading } from '../ui/notice.js';
import { IdLink } from '../ui/text.js';
import { StatsError, useStats } from './stats-query.js';

const FIRST_ROWS = 8;
const MORE_ROWS = 100;
/** More would not fit the page. Side by side has the others. */
const SCORE_COLUMNS = 2;

export function scoreOf({ scores }: StatsRow, name: string): ReactNode {
  return known(Object.hasOwn(scores, name) ? scores[name] : undefined, ({ mean, count }) => (
    <>
      {formatMean(mean)} <span className="muted">({formatCount(count)})</span>
    </>
  ));
}

function columnsFor(
  by: StatsGrouping,
  name: string,
  params: Params,
  stats: Stats,
): Column<StatsRow>[] {
  const figure = (title: string, cell: Column<StatsRow>['cell']) => ({
    title,
    cell,
    className: 'number titled',
  });
  const failures = (row: StatsRow) =>
    known(row.failures, (count) => {
      const filter: StatsRow['filter'] =
        by === 'tool' && row.key ? { failed_tool: row.key } : { ...row.filter, failed: '1' };
      const link = (
        <a className="tag bad" href={sessionsHref(params, filter)}>
          {formatCount(count)}
        </a>
      );
      return count > 0 ? link : '0';
    });
  return [
    {
      title: name,
      className: 'wide',
      cell: (row) => (
        <IdLink row text={row.key ?? '(none)'} href={sessionsHref(params, row.filter)} />
      ),
    },
    figure('Sessions', (row) => formatCount(row.sessions)),
    figure(by === 'tool' ? 'Runs' : 'Model calls', (row) => known(row.calls, formatCount)),
    figure('Failed', failures),
    ...(by === 'tool'
      ? [figure('Outcome unknown', (row) => known(row.unknown, formatCount))]
      : [
          figure('Tokens in', (row) => known(row.inputTokens, formatCount)),
          figure('Tokens out', (row) => known(row.outputTokens, formatCount)),
          figure('Est. cost', (row) => <Cost of={row} />),
        ]),
    figure('Median', (row) => known(row.p50Ms, formatDuration)),
    figure('95% within', (row) => known(row.p95Ms, formatDuration)),
    ...Object.keys(stats.total.scores)
      .slice(0, SCORE_COLUMNS)
      .map((score) => figure(`Mean ${showControls(score)}`, (row) => scoreOf(row, score))),
  ];
}

interface GroupsProps {
  params: Params;
  by: StatsGrouping;
  title: string;
  /** The heading of the first column. */
  name: string;
  /** Stands beside the title. */
  children?: ReactNode;
}

/** The totals of one grouping. Each row leads to its sessions. */
export function Groups({ params, by, title, name, children }: GroupsProps): ReactNode {
  const query = useStats(params, by);
  const { data: stats, error } = query;
  const [shown, setShown] = useState(FIRST_ROWS);
  const all = by === 'day' ? stats?.data.toReversed() : stats?.data;
  const rows = all?.slice(0, shown) ?? [];
  return (
    <section className="groups" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {children}
      </header>
      <StatsError query={query} />
      {!stats && !error && <Loading />}
      {stats?.rowCount === 0 && <p className="muted">None in these sessions.</p>}
      {stats && stats.rowCount > 0 && (
        <div className="list-card">
          <Rows
            what={title}
            rows={rows}
            columns={columnsFor(by, name, params, stats)}
            rowKey={(row) => row.key ?? ''}
          />
        </div>
      )}
      {stats && stats.rowCount > rows.length && (
        <p className="muted">
          {formatCount(rows.length)} of {formatCount(stats.rowCount)} rows.{' '}
          {rows.length < stats.data.length ? (
            <LinkButton onClick={() => setShown(shown + MORE_ROWS)}>Show more</LinkButton>
          ) : (
            'Use the filters to reach the others.'
          )}
        </p>
      )}
    </section>
  );
}
