import { speakerOf } from '@rainlib/nexus-replay-view';
import type { SearchHit, SessionSummary } from '@rainlib/nexus-sdk';
import { formatCount, formatDuration, formatElapsed } from '../lib/format.js';
import { sessionHref } from '../lib/links.js';
import { Cost } from '../ui/figures.js';
import { type Column, CUSTOMER_COLUMN } from '../ui/list-page.js';
import { FailedCount, SessionTags } from '../ui/tags.js';
import { Id, IdLink, Marked, Time } from '../ui/text.js';

const TAGS_IN_A_ROW = 3;

/** A session without model calls, or from before they were counted, leaves these empty. */
function total(
  title: string,
  name: 'modelCalls' | 'inputTokens' | 'outputTokens',
): Column<SessionSummary> {
  return {
    title,
    className: 'number titled',
    cell: (row) => Boolean(row[name]) && formatCount(row[name] ?? 0),
  };
}

export const SESSION_COLUMNS: Column<SessionSummary>[] = [
  {
    title: 'Session',
    className: 'wide',
    cell: ({ sessionId, customerAccountId }) => (
      <IdLink row text={sessionId} href={sessionHref(sessionId, customerAccountId)} />
    ),
  },
  {
    title: 'Slowest call',
    className: 'titled',
    isShown: (row) => Boolean(row.slowestCall),
    cell: ({ sessionId, customerAccountId, slowestCall: call }) =>
      call && (
        <a
          title={call.model}
          href={sessionHref(sessionId, customerAccountId, {
            event: call.eventId,
            operation: call.operationId,
          })}
        >
          {formatDuration(call.durationMs)}
        </a>
      ),
  },
  {
    title: 'Scores and labels',
    isShown: (row) => Object.keys({ ...row.scores, ...row.labels }).length > 0,
    cell: (row) => <SessionTags session={row} most={TAGS_IN_A_ROW} />,
  },
  { title: 'Failures', cell: (row) => <FailedCount count={row.failedCount} /> },
  CUSTOMER_COLUMN,
  { title: 'Events', cell: (row) => formatCount(row.eventCount), className: 'number titled' },
  total('Model calls', 'modelCalls'),
  total('Tokens in', 'inputTokens'),
  total('Tokens out', 'outputTokens'),
  {
    title: 'Est. cost',
    className: 'number titled',
    cell: (row) => Boolean(row.modelCalls) && <Cost of={row} />,
  },
  {
    title: 'Duration',
    className: 'number titled',
    cell: (row) => formatElapsed(row.firstOccurredAt, row.lastOccurredAt),
  },
  { title: 'Last event', cell: (row) => <Time at={row.lastOccurredAt} /> },
];

/** A hit opens at its event, with the text that was searched for in Find. */
export function hitColumns(find: string): Column<SearchHit>[] {
  return [
    {
      title: 'Session',
      cell: ({ sessionId, customerAccountId, eventId: event, operationId: operation }) => (
        <IdLink
          row
          text={sessionId}
          href={sessionHref(sessionId, customerAccountId, { event, operation, find })}
        />
      ),
    },
    CUSTOMER_COLUMN,
    { title: 'From', cell: (row) => <Id text={speakerOf(row)} />, className: 'wide titled' },
    { title: 'Match', cell: (row) => <Marked text={row.snippet} />, className: 'prose' },
    {
      title: 'Failures',
      isShown: (row) => row.sessionFailed,
      cell: (row) => row.sessionFailed && <span className="tag bad">session failed</span>,
    },
    { title: 'Time', cell: (row) => <Time at={row.occurredAt} /> },
  ];
}
