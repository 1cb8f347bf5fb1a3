import {
  describeDoubt,
  describeGap,
  isFailure,
  type ToolView,
  type TranscriptEntry,
} from '@rainlib/nexus-replay-view';
import type { SessionEvent } from '@rainlib/nexus-sdk';
import { Fragment, type ReactNode, use } from 'react';
import { viewOf } from '../lib/body.js';
import { plural } from '../lib/format.js';
import { useSessionView } from '../lib/session/session-view.js';
import { Fold } from '../ui/fold.js';
import { FailedCount } from '../ui/status.js';
import { FindContext, RevealContext } from '../ui/text.js';
import { EntryCard } from './entry-card.js';
import { ToolCard } from './tool-card.js';

interface EntryListProps {
  entries: readonly TranscriptEntry[];
  /** The entries to draw, at any depth. */
  drawn: ReadonlySet<TranscriptEntry>;
  /** The entry of the current event. */
  focus: TranscriptEntry | undefined;
}

function withDescendants(entries: readonly TranscriptEntry[]): TranscriptEntry[] {
  return entries.flatMap((entry) => [
    entry,
    ...withDescendants([...entry.runs.values()].flatMap((run) => run.work)),
  ]);
}

/** What the sub-agents that a tool call started did. Folded, it still tells of their failures. */
function Work(props: EntryListProps): ReactNode {
  const { entries, drawn, focus } = props;
  const { outline, bodies, current } = useSessionView();
  const all = withDescendants(entries);
  const agents = new Set(entries.map(({ index }) => outline.steps[index]?.ai.agent ?? 'Sub-agent'));
  const failures = all
    .flatMap(({ indexes, copies }) => indexes.filter((index) => !copies.includes(index)))
    .filter((index) => !outline.retried.has(index))
    .map((index) => outline.events[index] as SessionEvent)
    .filter((event) => isFailure({ type: event.replay.type, view: viewOf(bodies.get(event)) }));
  const earlier = entries.filter((entry) => !drawn.has(entry)).length;
  const summary = (
    <>
      <span className="tag agent">{[...agents].join(', ')}</span>
      {plural(all.length, 'step')}
      <FailedCount count={failures.length} />
    </>
  );
  return (
    <Fold
      className="work"
      summary={summary}
      startsOpen
      opensFor={focus && all.includes(focus) ? current : undefined}
    >
      {earlier > 0 && (
        <p className="later">Show earlier, at the top, brings {plural(earlier, 'earlier step')}.</p>
      )}
      <EntryList {...props} />
    </Fold>
  );
}

export function EntryList({ entries, drawn, focus }: EntryListProps): ReactNode {
  const { events, gaps } = useSessionView().outline;
  const pattern = use(FindContext);
  /** How many entries each event has begun. A request may begin several. */
  const begun = new Map<number, number>();
  return entries
    .filter((entry) => drawn.has(entry))
    .map((entry) => {
      const { index, indexes, runs, strays, stream } = entry;
      begun.set(index, (begun.get(index) ?? 0) + 1);
      const doubts = describeDoubt(entry).join('; ');
      // An unfinished stream marks its gaps within its text.
      const marked = stream ? [index] : indexes;
      const drawTool = (view: ToolView) => {
        const run = runs.get(view);
        return (
          <ToolCard tool={strays.get(view) ?? { view, index }} run={run}>
            {run && run.work.length > 0 && <Work entries={run.work} drawn={drawn} focus={focus} />}
          </ToolCard>
        );
      };
      return (
        <Fragment key={`${events[index]?.id} ${begun.get(index)}`}>
          {marked
            .flatMap((at) => gaps.get(at) ?? [])
            .slice(0, 1)
            .map((gap) => (
              <div key={gap.from} className="gap">
                {describeGap(gap)}
              </div>
            ))}
          <div className="entry" aria-current={entry === focus || undefined}>
            {doubts && <p className="doubt">{doubts}</p>}
            <RevealContext value={entry === focus ? pattern : undefined}>
              <EntryCard entry={entry} drawTool={drawTool} />
            </RevealContext>
          </div>
        </Fragment>
      );
    });
}
