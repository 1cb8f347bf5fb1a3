import { isFailure, type ToolAt, type ToolRun, type ToolView } from '@rainlib/nexus-replay-view';
import type { ReactNode } from 'react';
import { asLabel, formatDuration } from '../lib/format.js';
import { useSessionView } from '../lib/session/session-view.js';
import { EventIcon } from '../ui/event-icon.js';
import { Jump } from './jump.js';
import { Value } from './parts.js';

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

function Row(props: { label: string; value: unknown; index: number; failed?: boolean }): ReactNode {
  const { label, value, index, failed } = props;
  const { current } = useSessionView();
  return (
    <div
      className={failed ? 'tool-row failed' : 'tool-row'}
      data-current={index === current || undefined}
    >
      <span className="muted">{label}</span>
      <Value value={value} />
      <Jump index={index} />
    </div>
  );
}

/** Says what is known of a call that has no result to show. */
function Unanswered({ call, run }: { call: ToolView; run: ToolRun }): ReactNode {
  const { isAtEnd, following } = useSessionView();
  if (call.ending === 'cut') return <span className="tag busy">cut short</span>;
  if (run.unreadResult === undefined) {
    return (
      <span className="tag busy">
        {isAtEnd && !following ? 'no result recorded' : 'no result yet'}
      </span>
    );
  }
  return (
    <span className="tag" title="A later result has no body, so it may be this call's">
      result unknown
    </span>
  );
}

interface ToolCardProps {
  tool: ToolAt;
  /** Absent for a result whose call is not in the conversation. */
  run: ToolRun | undefined;
  /** The work of the sub-agents that the call started. */
  children: ReactNode;
}

export function ToolCard({ tool, run, children }: ToolCardProps): ReactNode {
  const { steps } = useSessionView().outline;
  const result = run ? run.result : tool;
  const ending = result && steps[result.index];
  const failed = ending !== undefined && isFailure({ ...ending, view: result?.view });
  // The time between two events is not the tool's: it may have waited for others, or for a person.
  const tookMs = ending?.type.startsWith('tool.') ? ending.ai.durationMs : undefined;
  return (
    <article className={failed ? 'tool-card failed' : 'tool-card'}>
      <ToolHeading tool={tool.view} name={tool.view.name ?? result?.view.name} failed={failed}>
        {tookMs !== undefined && <span className="muted">{formatDuration(tookMs)}</span>}
        {run && !result && <Unanswered call={tool.view} run={run} />}
      </ToolHeading>
      {run && <Row label="Arguments" value={tool.view.value} index={tool.index} />}
      {children}
      {result?.view.partialResult !== undefined && (
        <Row label="Result" value={result.view.partialResult} index={result.index} />
      )}
      {result && (
        <Row
          label={failed ? 'Error' : 'Result'}
          value={result.view.value}
          index={result.index}
          failed={failed}
        />
      )}
    </article>
  );
}
