import { X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import {
  ANY_PERIOD,
  CUSTOM_PERIOD,
  nameOfPeriod,
  PERIOD_NAMES,
  type Period,
  periodNamed,
  toBound,
  toFieldValues,
} from '../lib/periods.js';
import { joinRepeats, type Params, replaceParams, splitRepeats, useParams } from '../lib/route.js';
import { Button, Fold } from './controls.js';
import { CheckFilter, ChoiceFilter, TextFilter } from './filters.js';

/** How soon a period's name notices that the day has changed. */
const CLOCK_TICK_MS = 30_000;

const ENDS = {
  since: { dateLabel: 'Since', timeLabel: 'Start time' },
  until: { dateLabel: 'Until', timeLabel: 'End time' },
};

/** Two fields, because a single one for both has no value until its time is filled in too. */
function Bound({ end, params }: { end: keyof Period; params: Params }): ReactNode {
  const { dateLabel, timeLabel } = ENDS[end];
  const [date, time] = toFieldValues(params[end]);
  const set = (...fields: [string, string]) => {
    const { since, until } = params;
    replaceParams({ since, until, [end]: toBound(end, ...fields), period: CUSTOM_PERIOD });
  };
  return (
    <div className={params.period === CUSTOM_PERIOD ? 'bound' : 'bound implied'}>
      <label className="filter">
        {dateLabel}
        <input
          type="date"
          max="9999-12-31"
          value={date}
          onChange={({ target }) => set(target.value, time)}
        />
      </label>
      <input
        type="time"
        aria-label={timeLabel}
        disabled={!date}
        value={time}
        onChange={({ target }) => set(date, target.value)}
      />
    </div>
  );
}

function PeriodFilter({ params }: { params: Params }): ReactNode {
  const [, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTick(Date.now()), CLOCK_TICK_MS);
    return () => clearInterval(timer);
  }, []);
  const period = nameOfPeriod(params, new Date());
  const { since, until } = params;
  return (
    <>
      <ChoiceFilter
        label="Period"
        name="period"
        value={period}
        options={PERIOD_NAMES}
        implies={(name) => ({
          period: name || ANY_PERIOD,
          ...(name === CUSTOM_PERIOD ? { since, until } : periodNamed(name)),
        })}
      />
      {period && <Bound end="since" params={{ period, since, until }} />}
      {period && <Bound end="until" params={{ period, since, until }} />}
    </>
  );
}

const FINISHES = ['stop', 'tool_calls', 'length', 'filtered', 'abandoned', 'other'];
const FOLDED = ['type', 'model', 'agent', 'tool', 'failed_tool', 'finish', 'min_calls', 'match'];

/** A field for each value, and an empty one for the next. */
function RepeatedFilter({ label, name, example }: Record<'label' | 'name' | 'example', string>) {
  const values = splitRepeats(useParams()[name]);
  return [...values, ''].map((value, at) => (
    <TextFilter
      // biome-ignore lint/suspicious/noArrayIndexKey: a field keeps its place while it is typed in
      key={at}
      label={at === 0 ? label : `And ${label.toLowerCase()}`}
      name={name}
      value={value}
      placeholder={example}
      toParam={(text) => joinRepeats(values.toSpliced(at, 1, text)).trimEnd()}
    />
  ));
}

/** The filters that only a link sets, each as a button that takes it off. */
function LinkedFilters({ params }: { params: Params }): ReactNode {
  const words = {
    called: 'With a model call',
    no_customer: 'Without a customer',
    without: `Without ${params.without?.replace(':', ' ')}`,
  };
  return Object.entries(words).map(
    ([name, label]) =>
      params[name] && (
        <Button key={name} icon={X} label={label} onClick={() => replaceParams({ [name]: '' })} />
      ),
  );
}

/** The filters that the Overview and the list of sessions share. */
export function SessionFilterFields(props: { params: Params; children?: ReactNode }): ReactNode {
  const { params, children } = props;
  const folded = FOLDED.filter((name) => params[name]).length;
  return (
    <>
      <PeriodFilter params={params} />
      <TextFilter label="Customer" name="customer" />
      <RepeatedFilter label="Label" name="label" example="name=value" />
      <RepeatedFilter label="Score" name="score" example="name<0" />
      {children}
      <CheckFilter label="With failures" name="failed" />
      <LinkedFilters params={params} />
      <Fold summary={`More filters${folded ? ` (${folded} set)` : ''}`} startsOpen={folded > 0}>
        <div className="filters">
          <TextFilter label="Has event type" name="type" />
          <TextFilter label="Model" name="model" />
          <TextFilter label="Agent" name="agent" />
          <TextFilter label="Tool" name="tool" />
          <TextFilter label="Failed tool" name="failed_tool" />
          <ChoiceFilter label="A reply ended with" name="finish" options={FINISHES} />
          <TextFilter label="Model calls, at least" name="min_calls" />
          <CheckFilter label="Any of the last three" name="match" />
        </div>
      </Fold>
    </>
  );
}
