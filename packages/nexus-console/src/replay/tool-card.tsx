import type { ToolAt } from '@rainlib/nexus-replay-view';
import { memo, type ReactNode } from 'react';
import { asLabel } from '../lib/format.js';
import { parseEmbeddedJson } from '../lib/json-value.js';
import { JsonTree } from '../ui/json-tree.js';
import { LongText } from '../ui/text.js';
import { EventIcon } from './event-icon.js';

const VALUE_CHARS = 400;

export function Jump({ index, goTo }: { index: number; goTo(position: number): void }): ReactNode {
  return (
    <button
      type="button"
      className="jump"
      title={`Go to event ${index + 1}`}
      onClick={() => goTo(index)}
    >
      #{index + 1}
    </button>
  );
}

/** Prose is drawn without quotes, and anything else as a closed tree. */
export const Value = memo(function Value({ value }: { value: unknown }): ReactNode {
  if (typeof value !== 'string' || value === '' || parseEmbeddedJson(value)) {
    return <JsonTree value={value} />;
  }
  return (
    <div className="json value-text">
      <LongText text={value} limit={VALUE_CHARS} />
    </div>
  );
});

interface ToolCardProps {
  /** Absent for a result whose call is not in the conversation. */
  call?: ToolAt;
  result: ToolAt | undefined;
  /** The time from call to result. */
  took?: string;
  goTo(position: number): void;
}

export function ToolCard({ call, result, took, goTo }: ToolCardProps): ReactNode {
  const failed = result?.view.phase === 'failed';
  const row = (label: string, { view, index }: ToolAt) => (
    <div className={view.phase === 'failed' ? 'tool-row failed' : 'tool-row'}>
      <span className="muted">{label}</span>
      <Value value={view.value} />
      <Jump index={index} goTo={goTo} />
    </div>
  );
  return (
    <article className={failed ? 'tool-card failed' : 'tool-card'}>
      <header>
        <EventIcon look={failed ? 'failed' : 'call'} />
        <strong className="id">{asLabel(call?.view.name ?? result?.view.name ?? 'tool')}</strong>
        <span className="muted id grow">{asLabel((call ?? result)?.view.callId ?? '')}</span>
        {took && <span className="muted">{took}</span>}
        {!result && <span className="tag busy">no result yet</span>}
        {failed && <span className="tag bad">failed</span>}
      </header>
      {call && row('Arguments', call)}
      {result && row(failed ? 'Error' : 'Result', result)}
    </article>
  );
}
