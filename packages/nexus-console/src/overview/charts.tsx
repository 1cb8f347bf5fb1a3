import { formatCost } from '@rainlib/nexus-replay-view';
import type { Stats, StatsRow } from '@rainlib/nexus-sdk';
import { BarController, BarElement, CategoryScale, Chart, LinearScale, Tooltip } from 'chart.js';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { formatCount, formatDuration, plural } from '../lib/format.js';
import { sessionsHref } from '../lib/links.js';
import type { Params } from '../lib/route.js';
import { Segmented } from '../ui/controls.js';
import { Cost, Figures, known } from '../ui/figures.js';
import { axisLabels, datesOf } from './days.js';
import { StatsError, useStats } from './stats-query.js';

Chart.register(BarController, BarElement, CategoryScale, LinearScale, Tooltip);

interface Series {
  name: string;
  /** One of the theme's colours. */
  tone: 'accent' | 'bad' | 'warn' | 'tool' | 'agent' | 'muted';
  /** For each date. Undefined is not known. */
  values: (number | undefined)[];
  /** For each date, the link to its sessions. */
  links: (string | undefined)[];
}

interface Plot {
  title: string;
  dates: string[];
  series: Series[];
  format(value: number): string;
  /** Its axis has fractions. */
  isFine?: boolean;
}

function draw(canvas: HTMLCanvasElement, { dates, series, format, isFine }: Plot): Chart<'bar'> {
  const style = getComputedStyle(canvas);
  // A variable holds both themes' colours, and only a property that uses it chooses.
  const color = (name: string) => {
    canvas.style.color = `var(--${name})`;
    return style.color;
  };
  const ticks = { color: color('muted'), font: { family: style.fontFamily, size: 11 } };
  const linkOf = ([bar]: { datasetIndex: number; index: number }[]) =>
    bar && series[bar.datasetIndex]?.links[bar.index];
  return new Chart(canvas, {
    type: 'bar',
    data: {
      labels: axisLabels(dates),
      datasets: series.map(({ name, tone, values }) => ({
        label: name,
        data: values.map((value) => value ?? Number.NaN),
        backgroundColor: color(tone),
        borderRadius: 3,
        maxBarThickness: 36,
      })),
    },
    options: {
      animation: false,
      maintainAspectRatio: false,
      interaction: { mode: 'nearest', axis: 'x', intersect: false },
      scales: {
        x: {
          grid: { display: false },
          border: { color: color('line-strong') },
          ticks: { ...ticks, maxRotation: 0 },
        },
        y: {
          grid: { color: color('line') },
          border: { display: false },
          ticks: {
            ...ticks,
            maxTicksLimit: 5,
            precision: isFine ? 4 : 0,
            callback: (value) => format(Number(value)),
          },
        },
      },
      plugins: {
        tooltip: {
          callbacks: { label: ({ dataset, raw }) => `${dataset.label}: ${format(Number(raw))}` },
        },
      },
      onHover(_, bars) {
        canvas.style.cursor = linkOf(bars) ? 'pointer' : '';
      },
      onClick(_, bars) {
        const link = linkOf(bars);
        if (link) location.hash = link;
      },
    },
  });
}

function Bars({ plot }: { plot: Plot }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    let chart = draw(element, plot);
    // A canvas does not follow the theme by itself.
    const redraw = () => {
      chart.destroy();
      chart = draw(element, plot);
    };
    const scheme = matchMedia('(prefers-color-scheme: dark)');
    scheme.addEventListener('change', redraw);
    return () => {
      scheme.removeEventListener('change', redraw);
      chart.destroy();
    };
  }, [plot]);
  return (
    <div className="plot">
      <canvas ref={canvas} role="img" aria-label={`${plot.title} by day. Table has the numbers.`} />
    </div>
  );
}

function Numbers({ plot: { title, dates, series, format } }: { plot: Plot }): ReactNode {
  const cell = ({ values, links }: Series, at: number) =>
    known(values[at], (value) =>
      links[at] ? <a href={links[at]}>{format(value)}</a> : format(value),
    );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, also for the keyboard
    <div className="plot numbers" tabIndex={0}>
      <Figures
        label={`${title} by day`}
        head={['Day', ...series.map(({ name }) => name)].map((name) => <th key={name}>{name}</th>)}
        rows={dates.map((date, at) => [date, ...series.map((each) => cell(each, at))])}
      />
    </div>
  );
}

/** One measure by day, as bars or as a table, under its figure for the whole period. */
function DayChart(props: Plot & { total: ReactNode; note: ReactNode }): ReactNode {
  const { title, series, total, note } = props;
  const [view, setView] = useState<'Chart' | 'Table'>('Chart');
  const isKnown = series.some(({ values }) => values.some((value) => value !== undefined));
  return (
    <section className="panel chart" aria-label={title}>
      <header>
        <h2>{title}</h2>
        <Segmented
          label={`${title} as`}
          options={['Chart', 'Table']}
          value={view}
          onChange={setView}
        />
      </header>
      <p className="total">
        <strong>{total}</strong> <span className="muted">{note}</span>
      </p>
      {view === 'Table' && <Numbers plot={props} />}
      {view === 'Chart' &&
        (isKnown ? <Bars plot={props} /> : <p className="plot nothing">Not known for any day</p>)}
      <p className="legend">
        {series.map(({ name, tone }) => (
          <span key={name}>
            <i style={{ background: `var(--${tone})` }} />
            {name}
          </span>
        ))}
      </p>
    </section>
  );
}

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
