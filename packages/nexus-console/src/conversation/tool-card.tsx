import {
  type Outcome,
  TOOL_STATES,
  type ToolAt,
  type ToolRun,
  type ToolView,
} from '@rainlib/nexus-replay-view';
import type { SessionEvent } from '@rainlib/nexus-sdk';
import { Fragment, type ReactNode } from 'react';
import { describeAbsence } from '../lib/body.js';
import { asLabel, formatDuration } from '../lib/format.js';
import { useSessionView } from '../lib/session/session-view.js';
import { EventIcon } from '../ui/event-icon.js';
import { Jump } from './jump.js';
import { Value } from './parts.js';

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
      <strong className="id">{asLabel(name ?? 'tool')}</strong>
      <span className="muted id grow">{asLabel(tool.callId)}</span>
      {children}
      {failed && <span className="tag bad">failed</span>}
    </header>
  );
}

function Row(props: { kind: keyof typeof TOOL_LABELS; value: unknown; index: number }): ReactNode {
  const { kind, value, index } = props;
  const { current, outline, bodies } = useSessionView();
  return (
    <div
      className={kind === 'failed' ? 'tool-row failed' : 'tool-row'}
      data-current={index === current || undefined}
    >
      <span className="muted">{TOOL_LABELS[kind]}</span>
      {value === undefined ? (
        <span className="muted">
          {describeAbsence(bodies.get(outline.events[index] as SessionEvent))}
        </span>
      ) : (
        <Value value={value} />
      )}
      <Jump index={index} />
    </div>
  );
}

/** Says how a call stands, unless it plainly succeeded or failed. */
function State({ call, state }: { call: ToolView; state: ToolRun['state'] }): ReactNode {
  const { isAtEnd, following } = useSessionView();
  let words = TOOL_STATES[state];
  if (state === 'unfinished' && call.ending === 'cut') words = 'cut short';
  else if (state === 'unfinished' && (!isAtEnd || following)) words = 'no result yet';
  return words && <span className={state === 'unknown' ? 'tag' : 'tag busy'}>{words}</span>;
}

interface ToolCardProps {
  /** A call, or an outcome whose call is not known. */
  tool: ToolAt | Outcome;
  /** Absent for an outcome. */
  run: ToolRun | undefined;
  /** The work of the sub-agents that the call started. */
  children: ReactNode;
}

export function ToolCard({ tool, run, children }: ToolCardProps): ReactNode {
  const { steps } = useSessionView().outline;
  const stray = 'kind' in tool ? tool : undefined;
  const result = stray ?? run?.result;
  const state = stray?.kind ?? run?.state;
  const failed = state === 'failed';
  const ending = result && steps[result.index];
  // The time between two events is not the tool's: it may have waited for others, or for a person.
  const tookMs = ending?.type.startsWith('tool.') ? ending.ai.durationMs : undefined;
  return (
    <article className={failed ? 'tool-card failed' : 'tool-card'}>
      <ToolHeading tool={tool.view} name={tool.view.name ?? result?.view.name} failed={failed}>
        {tookMs !== undefined && <span className="muted">{formatDuration(tookMs)}</span>}
        {state && state !== 'sent' && <State call={tool.view} state={state} />}
      </ToolHeading>
      {run && <Row kind="called" value={tool.view.value} index={tool.index} />}
      {children}
      {(stray ? [stray] : (run?.outcomes ?? [])).map(({ kind, view, index }) => (
        <Fragment key={`${kind} ${index}`}>
          {view.partialResult !== undefined && (
            <Row kind="completed" value={view.partialResult} index={index} />
          )}
          <Row kind={kind} value={view.value} index={index} />
        </Fragment>
      ))}
    </article>
  );
}
