import { BarController, BarElement, CategoryScale, Chart, LinearScale, Tooltip } from 'chart.js';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Figures, known } from '../ui/figures.js';
import { Segmented } from '../ui/panes.js';
import { axisLabels } from './days.js';

Chart.register(BarController, BarElement, CategoryScale, LinearScale, Tooltip);

export interface Series {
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
  const color = (name: string) => style.getPropertyValue(`--${name}`);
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
export function DayChart(props: Plot & { total: ReactNode; note: ReactNode }): ReactNode {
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
