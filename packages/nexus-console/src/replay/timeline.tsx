import type { MessagePart, ReplayView } from '@rainlib/nexus-replay-view';
import { describeGap, type Gap } from '@rainlib/nexus-replay-view';
import type { SessionEvent } from '@rainlib/nexus-sdk';
import { memo, type ReactNode, use, useCallback, useMemo } from 'react';
import { type Body, MISSING_BODY } from '../lib/body.js';
import { isFailure } from '../lib/conversation.js';
import { bodyMatches } from '../lib/find-text.js';
import { formatCount, formatElapsed, showControls } from '../lib/format.js';
import { cut, previewJson } from '../lib/json-value.js';
import { replaceParams } from '../lib/route.js';
import { FindContext } from '../ui/text.js';
import { VirtualList } from '../ui/virtual-list.js';
import { EventIcon, eventLook } from './event-icon.js';
import type { SessionView } from './session-view.js';

const ROW_PX = 44;
const GAP_PX = 24;

/** More than a row has room for. */
const SUMMARY_CHARS = 80;

function summarise(view: ReplayView | MessagePart | undefined): string {
  if (!view || view.kind === 'gap') return '';
  if (view.kind === 'text' || view.kind === 'aside') return cut(view.text, SUMMARY_CHARS);
  if (view.kind === 'message' && view.error === undefined) {
    return summarise(view.parts.find((part) => part.kind === 'text') ?? view.parts[0]);
  }
  if (view.kind === 'tool' && view.name) return cut(view.name, SUMMARY_CHARS);
  const value = view.kind === 'message' ? view.error : view.value;
  return typeof value === 'string' ? cut(value, SUMMARY_CHARS) : previewJson(value, SUMMARY_CHARS);
}

interface RowProps {
  event: SessionEvent;
  position: number;
  body: Body | undefined;
  gap: Gap | undefined;
  origin: string;
}

const Row = memo(function Row({ event, position, body, gap, origin }: RowProps): ReactNode {
  const pattern = use(FindContext);
  const { type } = event.replay;
  const view = body?.state === 'loaded' ? body.view : undefined;
  const failed = isFailure(event, body);
  const summary = body?.state === 'missing' ? MISSING_BODY[body.reason].title : summarise(view);
  return (
    <>
      {gap && <div className="gap">{describeGap(gap)}</div>}
      <div className={failed ? 'event-row failed' : 'event-row'}>
        <span className="event-number">{position + 1}</span>
        <EventIcon look={failed ? 'failed' : eventLook(type, view)} />
        <span className="event-text">
          <span className="event-type">{type}</span>
          {summary && <span className="event-summary">{showControls(summary)}</span>}
        </span>
        {pattern && bodyMatches(body, pattern) && <mark className="tag">match</mark>}
        <span className="event-offset">{formatElapsed(origin, event.startedAt)}</span>
      </div>
    </>
  );
});

const TypeFilter = memo(function TypeFilter(props: {
  events: readonly SessionEvent[];
  only: string | undefined;
}): ReactNode {
  const { events, only = '' } = props;
  // A link may name a type that this session lacks, and the filter must still show it.
  const counts = new Map<string, number>(only ? [[only, 0]] : []);
  for (const { replay } of events) counts.set(replay.type, (counts.get(replay.type) ?? 0) + 1);
  return (
    <select
      aria-label="Event type"
      value={only}
      onChange={(event) => replaceParams({ only: event.target.value })}
    >
      <option value="">All types</option>
      {[...counts.keys()].sort().map((type) => (
        <option key={type} value={type}>
          {type} ({formatCount(counts.get(type) ?? 0)})
        </option>
      ))}
    </select>
  );
});

interface TimelineProps extends SessionView {
  stops: readonly number[];
  only: string | undefined;
}

export function Timeline(props: TimelineProps): ReactNode {
  const { events, bodies, gaps, current, stops, goTo } = props;
  const rows = useMemo(
    () => stops.map((position) => ({ position, event: events[position] as SessionEvent })),
    [events, stops],
  );
  const rowHeight = useCallback(
    (row: number) => ROW_PX + (gaps.has(rows[row]?.position ?? -1) ? GAP_PX : 0),
    [rows, gaps],
  );
  const origin = events[0]?.startedAt ?? '';
  return (
    <>
      <div className="pane-bar">
        <h2 className="grow">Timeline</h2>
        <TypeFilter events={events} only={props.only} />
      </div>
      <VirtualList
        label="Events"
        count={rows.length}
        rowHeight={rowHeight}
        selected={stops.indexOf(current)}
        onSelect={(row) => goTo(stops[row])}
      >
        {(index) => {
          const row = rows[index];
          if (!row) return null;
          return (
            <Row
              {...row}
              body={bodies.get(row.event)}
              gap={gaps.get(row.position)}
              origin={origin}
            />
          );
        }}
      </VirtualList>
    </>
  );
}
