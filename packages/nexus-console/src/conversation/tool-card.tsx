import {
  type Outcome,
  TOOL_STATES,
  type ToolAt,
  type ToolRun,
  type ToolView,
} from '@rainlib/nexus-replay-view';
import { Fragment, type ReactNode } from 'react';
import { describeAbsence } from '../lib/body.js';
import { formatDuration } from '../lib/format.js';
import { useSessionView } from '../lib/session/session.js';
import { EventIcon } from '../ui/event-icon.js';
import { Marked } from '../ui/text.js';
import { Jump, ToolValue } from './parts.js';

export const TOOL_LABELS = {
  called: 'Arguments',
  completed: 'Result',
  unknown: 'Result',
  failed: 'Error',
  paused: 'Paused',
  sent: 'Sent to the model',
};

export function ToolHeading(props: {
  tool: ToolView;
  name?: string;
  failed: boolean;
  children?: ReactNode;
}): ReactNode {
  const { tool, name = tool.name, failed, children } = props;
  return (
    <header>
      <EventIcon look={failed ? 'failed' : 'call'} />
      <strong className="id">{name ? <Marked text={name} /> : 'tool'}</strong>
      <span className="muted id grow">{tool.callId !== name && <Marked text={tool.callId} />}</span>
      {children}
      {failed && <span className="tag bad">failed</span>}
    </header>
  );
}

interface ToolCardProps {
  /** A call, or an outcome whose call is not known. */
  tool: ToolAt | Outcome;
  /** Absent for an outcome. */
  run: ToolRun | undefined;
  /** The index of the current event, if it may be one of this card's. */
  current: number | undefined;
  /** There are events after those shown, or there may yet be. */
  mayEnd: boolean;
  /** The work of the sub-agents that the call started. */
  children: ReactNode;
}

export function ToolCard({ tool, run, current, mayEnd, children }: ToolCardProps): ReactNode {
  const { steps, events } = useSessionView().session;
  const stray = 'kind' in tool ? tool : undefined;
  const result = stray ?? run?.result;
  const state = stray?.kind ?? run?.state;
  const failed = state === 'failed';
  const ending = result && steps[result.index];
  // The time between two events is not the tool's: it may have waited for others, or for a person.
  const tookMs = ending?.type.startsWith('tool.') ? ending.ai.durationMs : undefined;
  const row = (kind: keyof typeof TOOL_LABELS, index: number, view: ToolView) => (
    <div
      className={kind === 'failed' ? 'tool-row failed' : 'tool-row'}
      data-current={index === current || undefined}
    >
      <span className="muted">{TOOL_LABELS[kind]}</span>
      {view.value === undefined ? (
        <span className="muted">{describeAbsence(events[index])}</span>
      ) : (
        <ToolValue tool={view} />
      )}
      <Jump index={index} />
    </div>
  );
  // How the call stands, unless it plainly succeeded or failed.
  let words = state && state !== 'sent' && TOOL_STATES[state];
  if (state === 'unfinished' && tool.view.ending === 'cut') words = 'cut short';
  else if (state === 'unfinished' && mayEnd) words = 'no result yet';
  return (
    <article className={failed ? 'tool-card failed' : 'tool-card'}>
      <ToolHeading tool={tool.view} name={tool.view.name ?? result?.view.name} failed={failed}>
        {tookMs !== undefined && <span className="muted">{formatDuration(tookMs)}</span>}
        {words && <span className={state === 'unknown' ? 'tag' : 'tag busy'}>{words}</span>}
      </ToolHeading>
      {run && row('called', tool.index, tool.view)}
      {children}
      {(stray ? [stray] : (run?.outcomes ?? [])).map(({ kind, view, index }) => (
        <Fragment key={`${kind} ${index}`}>
          {view.partialResult !== undefined &&
            row('completed', index, { ...view, phase: 'completed', value: view.partialResult })}
          {row(kind, index, view)}
        </Fragment>
      ))}
    </article>
  );
}
