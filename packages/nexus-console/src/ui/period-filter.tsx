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
import { type Params, replaceParams } from '../lib/route.js';
import { ChoiceFilter } from './filters.js';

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

export function PeriodFilter({ params }: { params: Params }): ReactNode {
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
