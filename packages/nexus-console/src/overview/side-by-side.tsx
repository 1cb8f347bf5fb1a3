import type { Stats, StatsRow } from '@rainlib/nexus-sdk';
import { useQueries } from '@tanstack/react-query';
import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useReader } from '../lib/access.js';
import { formatCount, formatDuration, showControls } from '../lib/format.js';
import { narrowed, sessionsHref } from '../lib/links.js';
import { type Params, replaceParams, useParams } from '../lib/route.js';
import { Select } from '../ui/controls.js';
import { Cost, Figures, known } from '../ui/figures.js';
import { scoreOf } from './groups.js';
import { StatsError, statsQuery, useStats } from './stats-query.js';

/** Where a search for loops starts. The list has a field for another number. */
const MANY_CALLS = '10';
const SCORES_ASKED = 2;

/** A kind of session that is worth a look. */
interface Question {
  title: string;
  filter: StatsRow['filter'];
}

const FAILED: Question = { title: 'With a failure', filter: { failed: '1' } };
const LOOPED: Question = {
  title: `${MANY_CALLS} or more model calls`,
  filter: { min_calls: MANY_CALLS },
};
const CUT_OFF: Question = {
  title: 'Cut off at the token limit',
  filter: { finish: 'length' },
};

/** Nexus does not know a score's scale. Below the mean is low on any, and so is 0 or less. */
function lowScores({ scores }: StatsRow): Question[] {
  return Object.entries(scores)
    .slice(0, SCORES_ASKED)
    .map(([name, { mean }]) => {
      const test = mean > 0 ? `<${Number(mean.toPrecision(2))}` : '<=0';
      return { title: `Low ${name} (${test})`, filter: { score: name + test } };
    });
}

export function Questions({ params, total }: { params: Params; total: StatsRow }): ReactNode {
  const questions: Question[] = [
    FAILED,
    {
      title: 'Looped or cut off',
      filter: { ...LOOPED.filter, ...CUT_OFF.filter, match: 'any', sort: 'calls' },
    },
    ...lowScores(total),
    { title: 'Slowest calls', filter: { sort: 'slowest_call' } },
    { title: 'Costliest', filter: { sort: 'cost' } },
  ];
  return (
    <section className="questions" aria-label="Sessions to look at">
      <h2>Sessions to look at</h2>
      {questions.map(({ title, filter }) => (
        <a key={title} className="button" href={sessionsHref(params, filter)}>
          <span className="grow">{showControls(title)}</span>
          <ArrowRight />
        </a>
      ))}
    </section>
  );
}

const SIDES = { left: 'First value', right: 'Second value' };
const AVERAGE = new Intl.NumberFormat('en', { maximumFractionDigits: 1 });
const PERCENT = new Intl.NumberFormat('en', { style: 'percent' });
const CHANGE = new Intl.NumberFormat('en', { style: 'percent', signDisplay: 'exceptZero' });
const POINTS = new Intl.NumberFormat('en', { maximumFractionDigits: 0, signDisplay: 'exceptZero' });
const DIFFERENCE = new Intl.NumberFormat('en', {
  maximumFractionDigits: 2,
  signDisplay: 'exceptZero',
});

interface Measure {
  title: string;
  value(row: StatsRow): number | undefined;
  show(value: number, row: StatsRow): ReactNode;
  /** As a share of the first, unless given. */
  change?(first: number, second: number): string;
}

const relative = (first: number, second: number) =>
  first > 0 ? CHANGE.format(second / first - 1) : '';

/** The two sides seldom have as many sessions, so sums are compared for each session. */
function each(figure: 'calls' | 'inputTokens' | 'outputTokens' | 'costUsd'): Measure['value'] {
  return ({ [figure]: sum, sessions, unrecordedSessions }) =>
    sum === undefined || unrecordedSessions > 0 ? undefined : sum / sessions;
}

const EFFORT: Measure[] = [
  { title: 'Model calls per session', value: each('calls'), show: AVERAGE.format },
  { title: 'Tokens in per session', value: each('inputTokens'), show: AVERAGE.format },
  { title: 'Tokens out per session', value: each('outputTokens'), show: AVERAGE.format },
  {
    title: 'Estimated cost per session',
    value: each('costUsd'),
    show: (costUsd, row) => <Cost of={{ ...row, costUsd }} />,
  },
  { title: 'Median time of a call', value: (row) => row.p50Ms, show: formatDuration },
  { title: '95% of calls within', value: (row) => row.p95Ms, show: formatDuration },
];

function shareOf({ title, filter }: Question, found: Stats | undefined, params: Params): Measure {
  const count = (row: StatsRow) => {
    const own = found?.data.find(({ key }) => key === row.key);
    // A reply that was cut may have left the row out.
    return own?.sessions ?? (found && found.rowCount === found.data.length ? 0 : undefined);
  };
  return {
    title,
    value(row) {
      const sessions = count(row);
      return sessions === undefined ? undefined : sessions / row.sessions;
    },
    show: (share, row) => (
      <>
        <a href={sessionsHref(params, row.filter, filter)}>{formatCount(count(row) ?? 0)}</a>{' '}
        <span className="muted">({PERCENT.format(share)})</span>
      </>
    ),
    change: (first, second) => `${POINTS.format((second - first) * 100)} points`,
  };
}

function meanOf(name: string): Measure {
  return {
    title: `Mean ${name}`,
    value: (row) => row.scores[name]?.mean,
    show: (_, row) => scoreOf(row, name),
    change: (first, second) => DIFFERENCE.format(second - first),
  };
}

function Measures(props: { title: string; measures: Measure[]; pair: StatsRow[] }): ReactNode {
  const [first, second] = props.pair as [StatsRow, StatsRow];
  const head = (
    <>
      <th>{props.title}</th>
      <th title={first.key}>{showControls(first.key ?? '')}</th>
      <th title={second.key}>{showControls(second.key ?? '')}</th>
      <th>Change</th>
    </>
  );
  return (
    <Figures
      label={props.title}
      head={head}
      rows={props.measures.map(({ title, value, show, change = relative }) => {
        const [from, to] = [value(first), value(second)];
        return [
          title,
          known(from, (figure) => show(figure, first)),
          known(to, (figure) => show(figure, second)),
          from !== undefined && to !== undefined && change(from, to),
        ];
      })}
    />
  );
}

/** Two values of a label, measure by measure. Unless chosen, the two that most sessions have. */
export function SideBySide({ params, label }: { params: Params; label: string }): ReactNode {
  const [reader, chosen] = [useReader(), useParams()];
  const by = `label:${label}` as const;
  const { data: stats } = useStats(params, by);
  const byKey = (a: StatsRow, b: StatsRow) =>
    (a.key ?? '').localeCompare(b.key ?? '', 'en', { numeric: true });
  const rows = stats?.data.filter((row) => row.key !== undefined).sort(byKey) ?? [];
  const questions =
    stats && rows.length > 1 ? [FAILED, LOOPED, CUT_OFF, ...lowScores(stats.total)] : [];
  const answers = useQueries({
    queries: questions.map(({ filter }) => statsQuery(reader, narrowed(params, filter), by)),
  });
  if (!stats || rows.length < 2) return null;

  const commonest = rows
    .toSorted((a, b) => b.sessions - a.sessions)
    .slice(0, 2)
    .sort(byKey);
  const sides = Object.entries(SIDES).map(([name, title], at) => {
    const row = rows.find(({ key }) => key === chosen[name]) ?? (commonest[at] as StatsRow);
    return { name, title, row };
  });
  const outcomes: Measure[] = [
    {
      title: 'All',
      value: (row) => row.sessions,
      show: (count, row) => <a href={sessionsHref(params, row.filter)}>{formatCount(count)}</a>,
    },
    ...questions.map((question, at) => shareOf(question, answers[at]?.data, params)),
    ...Object.keys(stats.total.scores).map(meanOf),
  ];
  const pair = sides.map(({ row }) => row);
  return (
    <section className="panel side-by-side" aria-label="Side by side">
      <header>
        <h2>Side by side</h2>
        {sides.map(({ name, title, row }) => (
          <Select
            key={name}
            label={title}
            value={row.key}
            options={rows.map(({ key }) => key ?? '')}
            onChange={(key) => replaceParams({ [name]: key })}
          />
        ))}
      </header>
      <StatsError query={answers.find(({ error }) => error)} />
      <Measures title="Sessions" measures={outcomes} pair={pair} />
      <Measures title="Cost and time" measures={EFFORT} pair={pair} />
    </section>
  );
}
