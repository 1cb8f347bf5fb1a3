import type { SessionSummary, TraceSummary } from '@rainlib/nexus-sdk';
import type { ReactNode } from 'react';
import { formatCount, showControls } from '../lib/format.js';
import { href } from '../lib/route.js';

const TONES = new Map([
  ['SUCCEEDED', 'good'],
  ['FAILED', 'bad'],
  ['RUNNING', 'busy'],
  ['CANCELLED', 'plain'],
  ['UNFINISHED', 'unsure'],
]);

export const TRACE_STATUSES: readonly string[] = [...TONES.keys()];
/** Those that can be reported. A trace is unfinished if a model call or a tool in it has no end. */
export const STATUSES = TRACE_STATUSES.filter((status) => status !== 'UNFINISHED');

export function Status({ status }: { status: string }): ReactNode {
  if (!status) return null;
  return <span className={`status ${TONES.get(status) ?? 'plain'}`}>{status}</span>;
}

/** Every span of a trace can succeed in an operation that did not. */
export function OperationStatus({ trace }: { trace: TraceSummary }): ReactNode {
  if (trace.operationStatus === 'FAILED') return <span className="tag bad">operation failed</span>;
  return trace.operationStatus === 'CANCELLED' && <span className="tag">operation cancelled</span>;
}

export function FailedCount({ count }: { count: number }): ReactNode {
  return count > 0 && <span className="tag bad">{formatCount(count)} failed</span>;
}

/** A session's scores and labels. Each leads to the sessions that have the same. */
export function SessionTags(props: { session: SessionSummary; most: number }): ReactNode {
  const { session, most } = props;
  const tags = Object.entries({ score: session.scores, label: session.labels }).flatMap(
    ([kind, values]) =>
      Object.entries(values).map(([name, value]) => ({
        kind,
        filter: `${name}=${value}`,
        text: showControls(`${name}: ${value}`),
      })),
  );
  const rest = tags.slice(most).map(({ text }) => text);
  if (tags.length === 0) return null;
  return (
    <span className="session-tags">
      {tags.slice(0, most).map(({ kind, filter, text }) => (
        <a
          key={kind + filter}
          className={`tag ${kind}`}
          title={text}
          href={href('replay', { [kind]: filter })}
        >
          {text}
        </a>
      ))}
      {rest.length > 0 && (
        <span className="tag" title={rest.join('\n')}>
          +{rest.length}
        </span>
      )}
    </span>
  );
}
