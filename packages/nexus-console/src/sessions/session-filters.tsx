import { trimWhitespace } from '@rainlib/nexus-sdk/internal';
import type { FormEvent, ReactNode } from 'react';
import { PERIODS, toFieldValue, toTimestamp } from '../lib/periods.js';
import { navigate, type Params, replaceParams } from '../lib/route.js';
import { CheckFilter, ChoiceFilter, TextFilter } from '../ui/filters.js';

const CUSTOM = 'Custom';

/** The address holds the times themselves, so that a link means the same tomorrow. */
function boundsOf(period: string): Params {
  if (period === CUSTOM) return {};
  const [since, until] = PERIODS[period]?.(new Date()) ?? [];
  return { since: toTimestamp(since), until: toTimestamp(until) };
}

function TimeFilter({
  label,
  name,
  params,
}: {
  label: string;
  name: string;
  params: Params;
}): ReactNode {
  return (
    <label className="filter time">
      {label}
      <input
        type="datetime-local"
        value={toFieldValue(params[name])}
        onChange={(event) =>
          replaceParams({ [name]: toTimestamp(event.target.value), period: CUSTOM })
        }
      />
    </label>
  );
}

export function SessionFilters({ params }: { params: Params }): ReactNode {
  const { customer, since, until, period = since || until ? CUSTOM : '' } = params;
  const open = (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    const session = trimWhitespace(event.currentTarget.querySelector('input')?.value ?? '');
    if (session) navigate('replay', { session, customer });
  };
  return (
    <>
      <div className="filter-row">
        <TextFilter
          label="Search text"
          name="text"
          params={params}
          placeholder="Words in a message or a tool's data"
        />
        <form onSubmit={open}>
          <TextFilter label="Session ID" name="q" params={params} />
          <button type="submit" className="button primary">
            Open
          </button>
        </form>
      </div>
      <TextFilter label="Customer" name="customer" params={params} />
      <TextFilter label="Has event type" name="type" params={params} />
      <ChoiceFilter
        label="Period"
        name="period"
        params={{ period }}
        options={[...Object.keys(PERIODS), CUSTOM]}
        implies={boundsOf}
      />
      {period && <TimeFilter label="Since" name="since" params={params} />}
      {period && <TimeFilter label="Until" name="until" params={params} />}
      <CheckFilter label="With failures" name="failed" params={params} />
    </>
  );
}
