import type { SessionSummary } from '@rainlib/nexus-sdk';
import { CassetteTape, Columns2, Download, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { asLabel, formatCount, formatElapsed, formatTokens, plural } from '../lib/format.js';
import { sessionHref } from '../lib/links.js';
import { href, navigate, replaceParams, useParams } from '../lib/route.js';
import { exportSession, tapeSession, useDownload } from '../lib/session/export-session.js';
import { useSession } from '../lib/session/read-session.js';
import { addressOf, placeIn } from '../lib/session/session.js';
import { wholeSession } from '../lib/whole-session.js';
import { Button, FollowButton, LinkButton, ReloadButton } from '../ui/controls.js';
import { DetailBar } from '../ui/detail-page.js';
import { Cost } from '../ui/figures.js';
import { Blank, Failure, Loading, Notice } from '../ui/notice.js';
import { FailedCount, SessionTags } from '../ui/tags.js';
import { Time } from '../ui/text.js';
import { Player } from './player.js';

const TAGS_IN_HEADER = 8;

function Facts({ summary }: { summary: SessionSummary }): ReactNode {
  const { customerAccountId, modelCalls, inputTokens, outputTokens, firstOccurredAt } = summary;
  return (
    <>
      {customerAccountId && <span className="tag">{asLabel(customerAccountId)}</span>}
      <span>{plural(summary.eventCount, 'event')}</span>
      <span>{Boolean(modelCalls) && plural(modelCalls ?? 0, 'model call')}</span>
      <span>{Boolean(inputTokens || outputTokens) && formatTokens(summary)}</span>
      <span>
        {summary.costUsd !== undefined && (
          <>
            about <Cost of={summary} />
          </>
        )}
      </span>
      <span>{formatElapsed(firstOccurredAt, summary.lastOccurredAt)}</span>
      <Time at={firstOccurredAt} />
      <FailedCount count={summary.failedCount} />
      <SessionTags session={summary} most={TAGS_IN_HEADER} />
    </>
  );
}

export function SessionPage({ sessionId }: { sessionId: string }): ReactNode {
  const params = useParams();
  const { customer, no_customer } = params;
  const open = useSession(sessionId);
  const { summaries, session, status, error } = open;
  const { events, start } = session;
  const download = useDownload(open.source);
  const summary = wholeSession(summaries);
  const total = Math.max(summary?.eventCount ?? 0, start + events.length);
  const isLoading = status === 'loading' && !error;
  const named = placeIn(session, params);
  const current = Math.max(0, named);
  const hasEvents = events.length > 0 && (named >= 0 || !isLoading);
  const reload = () => {
    if (hasEvents && !params.event && !params.follow) replaceParams(addressOf(session, current));
    open.reload();
  };
  const part = (skip: number) =>
    href('replay', { ...params, skip: skip ? String(skip) : '', ...(named >= 0 && { event: '' }) });
  const action = { show: 'wide', disabled: !hasEvents } as const;
  // The second click of a double click is not a second wish.
  const save = (make: typeof exportSession) => (click: { detail: number }) =>
    click.detail < 2 && download.start(make);
  const compare = () =>
    navigate('replay', { session: sessionId, customer, no_customer, compare: '1' });

  const content = (): ReactNode => {
    if (hasEvents) {
      const origin = summary?.firstOccurredAt ?? '';
      return <Player open={open} current={current} total={total} origin={origin} />;
    }
    if (isLoading) return <Loading />;
    if (error) return <Failure what="the session" message={error} onRetry={open.retry} />;
    return (
      <Blank icon={SearchX} title="No events in this session">
        The ID must match exactly, and your key must be for the same environment and customer. If
        the events are still on their way, turn on Follow. Or look for{' '}
        <a href={href('replay', { q: sessionId })}>sessions that start with this ID</a>.
      </Blank>
    );
  };

  return (
    <div className="detail-page">
      <DetailBar tab="replay" id={sessionId} facts={summary && <Facts summary={summary} />}>
        <FollowButton
          on={Boolean(params.follow)}
          show="wide"
          also={
            params.follow ? addressOf(session, current) : { event: '', operation: '', play: '' }
          }
        />
        <ReloadButton show="wide" isBusy={isLoading} onClick={reload} />
        <Button
          icon={Download}
          label="Download"
          {...action}
          aria-busy={download.progress !== undefined}
          onClick={save(exportSession)}
        />
        <Button icon={CassetteTape} label="Save tape" {...action} onClick={save(tapeSession)} />
        <Button icon={Columns2} label="Compare" {...action} onClick={compare} />
      </DetailBar>
      {error && hasEvents && (
        <Notice tone="error" onRetry={open.retry}>
          {error} What is shown may be incomplete or out of date.
        </Notice>
      )}
      {isLoading && open.read > 0 && (
        <Notice tone="info">
          Reading: {formatCount(start + open.read)} of {plural(total, 'event')}.
        </Notice>
      )}
      {(status === 'full' || start > 0) && (
        <Notice tone="warning">
          This session is too large for one page, which has events {formatCount(start + 1)} to{' '}
          {formatCount(start + events.length)}.{' '}
          {start > 0 && (
            <a className="spaced" href={part(0)}>
              First part
            </a>
          )}
          {status === 'full' && <a href={part(start + events.length)}>Next part</a>}
        </Notice>
      )}
      {download.progress !== undefined && (
        <Notice tone="info">
          Downloading: {formatCount(download.progress)} of {plural(total, 'event')} read.{' '}
          <LinkButton onClick={download.cancel}>Cancel</LinkButton>
        </Notice>
      )}
      {download.notice && <Notice tone={download.notice.tone}>{download.notice.text}</Notice>}
      {named < 0 && hasEvents && (
        <Notice tone="warning">
          This {status === 'whole' && start === 0 ? 'session' : 'part'} does not have the event in
          the link, so it opens at its first.
        </Notice>
      )}
      {summaries.length > 1 && (
        <Notice tone="warning">
          Several customers use this session ID, and their events are mixed here. Show only:{' '}
          {summaries.map(({ customerAccountId: customer }) => (
            <a key={customer} className="spaced" href={sessionHref(sessionId, customer)}>
              {customer || 'those with no customer'}
            </a>
          ))}
        </Notice>
      )}
      {content()}
    </div>
  );
}
