import {
  describeDoubt,
  describeGap,
  type ToolView,
  type TranscriptEntry,
} from '@rainlib/nexus-replay-view';
import { memo, type ReactNode, use, useMemo } from 'react';
import { asLabel, plural } from '../lib/format.js';
import { entryAsOf, type Session, useSessionView } from '../lib/session/session.js';
import { Fold } from '../ui/controls.js';
import { LazyList } from '../ui/lazy-list.js';
import { FailedCount } from '../ui/tags.js';
import { FindContext, RevealContext } from '../ui/text.js';
import { EntryCard } from './entry-card.js';
import { ToolCard } from './tool-card.js';

/** Where the reader is. */
export interface Focus {
  /** The index of the current event. */
  current: number;
  /** Its entry, and then each that holds the one before. */
  path: readonly TranscriptEntry[];
}

/** Each entry gets only what concerns it, so that a step draws few of them again. */
interface Position {
  /** In playback, the last event to show. */
  until: number | undefined;
  focus: Focus | undefined;
}

type ListProps = Position & { entries: readonly TranscriptEntry[] };

function begunBy(entries: ListProps['entries'], until: number | undefined, { extents }: Session) {
  if (until === undefined) return entries;
  return entries.filter((entry) => (extents.get(entry)?.first ?? 0) <= until);
}

function withDescendants(entries: readonly TranscriptEntry[]): TranscriptEntry[] {
  return entries.flatMap((entry) => [
    entry,
    ...withDescendants([...entry.runs.values()].flatMap((run) => run.work)),
  ]);
}

/** What the sub-agents that a tool call started did. Folded, it still tells of their failures. */
function Work(props: ListProps): ReactNode {
  const { entries, until, focus } = props;
  const { session } = useSessionView();
  const all = begunBy(withDescendants(entries), until, session);
  if (all.length === 0) return null;
  const agents = new Set(entries.map(({ index }) => session.steps[index]?.ai.agent ?? 'Sub-agent'));
  const failures = all
    .flatMap(({ indexes, copies }) => indexes.filter((index) => !copies.includes(index)))
    .filter((index) => session.failures.has(index) && index <= (until ?? index));
  const summary = (
    <>
      <span className="tag agent">{asLabel([...agents].join(', '))}</span>
      {plural(all.length, 'step')}
      <FailedCount count={failures.length} />
    </>
  );
  const holdsFocus = focus?.path.some((entry) => entries.includes(entry));
  return (
    <Fold
      className="work"
      summary={summary}
      startsOpen
      opensFor={holdsFocus ? focus?.current : undefined}
    >
      <EntryList {...props} />
    </Fold>
  );
}

const Entry = memo(function Entry(props: Position & { whole: TranscriptEntry }): ReactNode {
  const { whole, until, focus } = props;
  const { session, isGrowing } = useSessionView();
  const entry = useMemo(
    () => (until === undefined ? whole : entryAsOf(whole, until, session.steps)),
    [whole, until, session],
  );
  const { index, indexes, runs, strays, stream } = entry;
  const current = focus?.path[0] === whole ? focus.current : undefined;
  const doubts = describeDoubt(entry).join('; ');
  // An unfinished stream marks its gaps within its text.
  const [gap] = (stream ? [index] : indexes).flatMap((at) => session.gaps.get(at) ?? []);
  const drawTool = (view: ToolView) => {
    const run = runs.get(view);
    return (
      <ToolCard
        tool={strays.get(view) ?? { view, index }}
        run={run}
        current={current}
        mayEnd={isGrowing || until !== undefined}
      >
        {run && <Work entries={run.work} until={until} focus={focus} />}
      </ToolCard>
    );
  };
  const isLast = indexes.includes(session.shown.at(-1) ?? -1);
  const isStreaming = stream === 'open' && (until !== undefined || (isGrowing && isLast));
  return (
    <>
      {gap && <div className="gap">{describeGap(gap)}</div>}
      <div
        className="entry"
        aria-current={current !== undefined || undefined}
        data-streamed={stream}
      >
        {doubts && <p className="doubt">{doubts}</p>}
        <RevealContext value={current === undefined ? '' : use(FindContext)}>
          <EntryCard
            entry={entry}
            current={current}
            isStreaming={isStreaming}
            drawTool={drawTool}
          />
        </RevealContext>
      </div>
    </>
  );
});

export function EntryList({ entries, until, focus }: ListProps): ReactNode {
  const { session, isGrowing } = useSessionView();
  const rows = begunBy(entries, until, session);
  const focused = rows.findIndex((entry) => focus?.path.includes(entry));
  const draw = (entry: TranscriptEntry) => {
    const { key, last = 0 } = session.extents.get(entry) ?? {};
    return (
      <Entry
        key={key}
        whole={entry}
        until={last > (until ?? last) ? until : undefined}
        focus={entry === rows[focused] ? focus : undefined}
      />
    );
  };
  return (
    <LazyList rows={rows} needed={isGrowing ? [focused, rows.length] : [focused]} draw={draw} />
  );
}
