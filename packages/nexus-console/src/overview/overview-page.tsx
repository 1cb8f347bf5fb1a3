import { useIsFetching, useQuery, useQueryClient } from '@tanstack/react-query';
import { Inbox } from 'lucide-react';
import type { ReactNode } from 'react';
import { useReader } from '../lib/access.js';
import { describeError, isRefusal } from '../lib/describe-error.js';
import { plural, showControls } from '../lib/format.js';
import { ANY_PERIOD, periodNamed, periodProblem } from '../lib/periods.js';
import { href, type Params, replaceParams, useParams } from '../lib/route.js';
import { Select } from '../ui/controls.js';
import { ListFrame } from '../ui/list-page.js';
import { Blank, Failure, Loading, Notice } from '../ui/notice.js';
import { SessionFilterFields } from '../ui/session-filters.js';
import { Charts } from './charts.js';
import { Groups } from './groups.js';
import { Questions, SideBySide } from './side-by-side.js';
import { STATS_KEY, statsQuery } from './stats-query.js';

const DEFAULT_PERIOD = 'Last 7 days';

function Labels({ params, names }: { params: Params; names: string[] }): ReactNode {
  const label = useParams().by_label || names[0];
  if (!label) {
    return (
      <Notice tone="info">
        To compare versions here, give your sessions a label, such as the prompt or the release.
      </Notice>
    );
  }
  return (
    <>
      <Groups
        key={label}
        params={params}
        by={`label:${label}`}
        title="By label"
        name={showControls(label)}
      >
        <Select
          label="Group by label"
          value={label}
          options={[...new Set([...names, label])]}
          onChange={(name) => replaceParams({ by_label: name, left: '', right: '' })}
        />
      </Groups>
      <SideBySide params={params} label={label} />
    </>
  );
}

/** The totals of the sessions that pass the filters. Each figure leads to its sessions. */
export function OverviewPage(): ReactNode {
  const { by_label, left, right, ...given } = useParams();
  const hasPeriod = given.period || given.since || given.until;
  const params = hasPeriod
    ? given
    : { ...given, period: DEFAULT_PERIOD, ...periodNamed(DEFAULT_PERIOD) };
  const problem = periodProblem(params);
  const { data: days, error } = useQuery({
    ...statsQuery(useReader(), params, 'day'),
    enabled: !problem,
  });
  const queries = useQueryClient();
  const loading = useIsFetching({ queryKey: [STATS_KEY] }) > 0;
  const reload = () => void queries.invalidateQueries({ queryKey: [STATS_KEY] });

  const content = (): ReactNode => {
    const message = error ? describeError(error) : problem;
    const retry = problem || isRefusal(error) ? undefined : reload;
    if (message) return <Failure what="the totals" message={message} onRetry={retry} />;
    if (!days) return <Loading />;
    const { total, labelNames } = days;
    if (total.sessions === 0) {
      return (
        <Blank icon={Inbox} title="No sessions to add up">
          Change the filters, or{' '}
          <a href={href('overview', { period: ANY_PERIOD })}>show all time</a>.
        </Blank>
      );
    }
    return (
      <>
        {total.unrecordedSessions > 0 && (
          <Notice tone="warning">
            The calls of {plural(total.unrecordedSessions, 'session')} were not recorded in detail,
            and are left out.
          </Notice>
        )}
        <Charts params={params} days={days} />
        <Questions params={params} total={total} />
        <Labels params={params} names={labelNames} />
        <Groups params={params} by="model" title="By model" name="Model" />
        <Groups params={params} by="tool" title="By tool" name="Tool" />
        <Groups params={params} by="customer" title="By customer" name="Customer" />
        <Groups params={params} by="agent" title="By agent" name="Agent" />
        <Groups params={params} by="day" title="By day" name="Day" />
      </>
    );
  };
  return (
    <ListFrame
      title="Overview"
      filters={<SessionFilterFields params={params} />}
      loading={loading}
      onReload={reload}
    >
      {content()}
    </ListFrame>
  );
}
