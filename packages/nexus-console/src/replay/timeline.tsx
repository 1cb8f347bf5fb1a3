import {
  describeGap,
  type MessagePart,
  type ReplayStep,
  type ReplayView,
} from '@rainlib/nexus-replay-view';
import type { SessionContent } from '@rainlib/nexus-sdk';
import { memo, type ReactNode, useCallback, useMemo } from 'react';
import { describeAbsence } from '../lib/body.js';
import { asLabel, formatCount, formatElapsed, plural } from '../lib/format.js';
import { replaceParams, useParams } from '../lib/route.js';
import type { Match } from '../lib/session/find.js';
import { useSessionView } from '../lib/session/session.js';
import { Select } from '../ui/controls.js';
import { EventIcon, eventLook } from '../ui/event-icon.js';
import { FindContext, Preview } from '../ui/text.js';
import { VirtualList } from '../ui/virtual-list.js';

const ROW_PX = 44;
const GAP_PX = 24;

/** More than a row has room for. */
const SUMMARY_CHARS = 80;

function summarise(view: ReplayView | MessagePart | undefined): ReactNode {
  if (!view || view.kind === 'gap') return '';
  if (view.kind === 'text' || view.kind === 'aside') return asLabel(view.text);
  if (view.kind === 'message' && view.error === undefined) {
    return summarise(view.parts.find((part) => part.kind === 'text') ?? view.parts[0]);
  }
  if (view.kind === 'tool' && view.name) return asLabel(view.name);
  const value = view.kind === 'message' ? view.error : view.value;
  return typeof value === 'string' ? (
    asLabel(value)
  ) : (
    <Preview value={value} length={SUMMARY_CHARS} />
  );
}

const Row = memo(function Row(props: {
  index: number;
  origin: string;
  isMatch: boolean;
}): ReactNode {
  const { index, origin, isMatch } = props;
  const { events, steps, start, gaps, notes, failures } = useSessionView().session;
  const event = events[index] as SessionContent;
  const { type, view, about, ai } = steps[index] as ReplayStep;
  const [gap, note, failed] = [gaps.get(index), notes.get(index), failures.has(index)];
  const summary = event.text === undefined ? describeAbsence(event) : summarise(view);
  return (
    <>
      {gap && <div className="gap">{describeGap(gap)}</div>}
      <div className={failed ? 'event-row failed' : 'event-row'}>
        <span className="event-number">{formatCount(start + index + 1)}</span>
        <EventIcon look={failed ? 'failed' : (about?.kind ?? eventLook(type, view))} />
        <span className="event-text">
          <span className="event-type">
            <bdi>{asLabel(type)}</bdi>
            {note && ` · ${note}`}
            {ai.agent && <span className="event-agent"> · {asLabel(ai.agent)}</span>}
          </span>
          <span className="event-summary">
            <FindContext value="">{about ? asLabel(about.lines.join(', ')) : summary}</FindContext>
          </span>
        </span>
        {isMatch && <mark className="tag">match</mark>}
        <span className="event-offset">{formatElapsed(origin, event.startedAt)}</span>
      </div>
    </>
  );
});

const TypeFilter = memo(function TypeFilter({ only }: { only: string }): ReactNode {
  const { events } = useSessionView().session;
  // A link may name a type that this session lacks, and the filter must still show it.
  const counts = new Map<string, number>(only ? [[only, 0]] : []);
  for (const { replay } of events) counts.set(replay.type, (counts.get(replay.type) ?? 0) + 1);
  return (
    <Select
      label="Event type"
      value={only}
      options={['', ...[...counts.keys()].sort()]}
      title={(type) =>
        type ? `${asLabel(type)} (${formatCount(counts.get(type) ?? 0)})` : 'All types'
      }
      onChange={(type) => replaceParams({ only: type })}
    />
  );
});

interface TimelineProps {
  stops: readonly number[];
  current: number;
  matches: readonly Match[];
  /** When the session began. */
  origin: string;
}

export function Timeline({ stops, current, matches, origin }: TimelineProps): ReactNode {
  const { only = '' } = useParams();
  const { session, goTo } = useSessionView();
  const { events, gaps, shown } = session;
  const hidden = events.length - shown.length;
  const matching = useMemo(() => new Set(matches.map(({ index }) => index)), [matches]);
  const rowHeight = useCallback(
    (row: number) => ROW_PX + (gaps.has(stops[row] as number) ? GAP_PX : 0),
    [stops, gaps],
  );
  return (
    <>
      <div className="pane-bar">
        <h2 className="grow">Timeline</h2>
        <TypeFilter only={only} />
      </div>
      <VirtualList
        label="Events"
        count={stops.length}
        rowHeight={rowHeight}
        selected={stops.indexOf(current)}
        onSelect={(row) => goTo(stops[row] as number)}
      >
        {(row) => {
          const index = stops[row] as number;
          return <Row index={index} origin={origin} isMatch={matching.has(index)} />;
        }}
      </VirtualList>
      {hidden > 0 && !only && (
        <p
          className="pane-note"
          title="Choose model.requested or model.completed above to list them"
        >
          Not listed: {plural(hidden, 'request or reply record')}
        </p>
      )}
    </>
  );
}
