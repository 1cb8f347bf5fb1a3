import type { SessionEvent } from '@rainlib/nexus-sdk';
import { Download, RefreshCw, SearchX } from 'lucide-react';
import { type ReactNode, useCallback, useMemo } from 'react';
import type { Reader } from '../lib/api.js';
import { formatCount, formatElapsed, plural } from '../lib/format.js';
import { href, type Params } from '../lib/route.js';
import { type PageReader, usePages } from '../lib/use-pages.js';
import { Button } from '../ui/button.js';
import { DetailBar } from '../ui/detail-bar.js';
import { Blank, Failure, Loading, Notice } from '../ui/notice.js';
import { Time } from '../ui/text.js';
import { Player } from './player.js';
import { useDownload } from './use-download.js';

/** The most events in a view. The download and the API have no such cap. */
const MAX_EVENTS = 1000;

interface SessionPageProps {
  reader: Reader;
  sessionId: string;
  params: Params;
}

function Facts({ events, customers }: { events: SessionEvent[]; customers: string[] }): ReactNode {
  const [first, last] = [events[0], events.at(-1)];
  if (!first || !last) return null;
  const failed = events.filter((event) => event.replay.type.endsWith('.failed')).length;
  return (
    <>
      {customers.length === 1 && customers[0] && <span className="tag">{customers[0]}</span>}
      <span>{plural(events.length, 'event')}</span>
      <span>{formatElapsed(first.startedAt, last.startedAt)}</span>
      <Time at={first.startedAt} />
      {failed > 0 && <span className="tag bad">{formatCount(failed)} failed</span>}
    </>
  );
}

export function SessionPage({ reader, sessionId, params }: SessionPageProps): ReactNode {
  const { customer: customerAccountId } = params;
  const read = useCallback<PageReader<SessionEvent>>(
    (page) => reader.listSessionEvents(sessionId, { ...page, customerAccountId }),
    [reader, sessionId, customerAccountId],
  );
  const { rows: events, error, loading, hasMore, reload } = usePages(read, MAX_EVENTS);
  const download = useDownload(reader, { sessionId, customerAccountId });
  const customers = useMemo(
    () => [...new Set(events?.map((event) => event.customerAccountId))],
    [events],
  );
  const facts = useMemo(
    () => events && <Facts events={events} customers={customers} />,
    [events, customers],
  );

  const content = (): ReactNode => {
    if (events?.length) return <Player reader={reader} events={events} params={params} />;
    if (loading) return <Loading />;
    if (error) return <Failure what="the session" message={error} onRetry={reload} />;
    return (
      <Blank icon={SearchX} title="No events in this session">
        The ID must match exactly, and your key must be for the same environment. If the events are
        still on their way, reload. Or look for{' '}
        <a href={href('replay', { q: sessionId })}>sessions that start with this ID</a>.
      </Blank>
    );
  };

  return (
    <div className="detail-page">
      <DetailBar parent={<a href={href('replay')}>Sessions</a>} id={sessionId} facts={facts}>
        <Button icon={RefreshCw} label="Reload" show="wide" aria-busy={loading} onClick={reload} />
        <Button
          icon={Download}
          label={download.label}
          show="wide"
          disabled={!events?.length}
          aria-busy={download.running}
          onClick={download.toggle}
        />
      </DetailBar>
      {error && Boolean(events?.length) && (
        <Notice tone="error" onRetry={reload}>
          Could not reload. {error}
        </Notice>
      )}
      {download.notice && <Notice tone={download.notice.tone}>{download.notice.text}</Notice>}
      {hasMore && (
        <Notice tone="warning">
          This view stops at the first {formatCount(MAX_EVENTS)} events. Download the session, or
          use the API, for all of them.
        </Notice>
      )}
      {customers.length > 1 && (
        <Notice tone="warning">
          Several customers use this session ID, and their events are mixed here. Show only:{' '}
          {customers.filter(Boolean).map((customer) => (
            <a
              key={customer}
              className="spaced"
              href={href('replay', { session: sessionId, customer })}
            >
              {customer}
            </a>
          ))}
        </Notice>
      )}
      {content()}
    </div>
  );
}
