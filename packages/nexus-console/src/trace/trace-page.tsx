import type { MeteringSpanReply } from '@rainlib/nexus-sdk';
import { Play, RefreshCw, SearchX } from 'lucide-react';
import { type ReactNode, useCallback, useEffect, useMemo } from 'react';
import { Inspector } from '../inspector/inspector.js';
import type { Reader } from '../lib/api.js';
import { formatDuration, plural } from '../lib/format.js';
import { href, type Params, replaceParams } from '../lib/route.js';
import { useBodies } from '../lib/use-bodies.js';
import { type PageReader, usePages } from '../lib/use-pages.js';
import { layOutWaterfall } from '../lib/waterfall.js';
import { Button } from '../ui/button.js';
import { DetailBar } from '../ui/detail-bar.js';
import { Blank, Failure, Loading, Notice } from '../ui/notice.js';
import { Panes } from '../ui/panes.js';
import { Time } from '../ui/text.js';
import { WaterfallChart } from './waterfall-chart.js';

/** Ten pages: enough for nearly every trace, and the rest are a button away. */
const SPANS_PER_LOAD = 1000;

interface TracePageProps {
  reader: Reader;
  traceId: string;
  params: Params;
}

export function TracePage({ reader, traceId, params }: TracePageProps): ReactNode {
  const read = useCallback<PageReader<MeteringSpanReply>>(
    (page) => reader.listTraceSpans(traceId, page),
    [reader, traceId],
  );
  const pages = usePages(read, SPANS_PER_LOAD);
  const waterfall = useMemo(() => layOutWaterfall(pages.rows ?? []), [pages.rows]);
  const bodies = useBodies(reader, pages.rows);
  const { rows, totalMs } = waterfall;
  const named = rows.findIndex(
    ({ span }) =>
      span.spanId === params.span && span.operationId === (params.operation ?? span.operationId),
  );
  const selected = Math.max(0, named);
  const span = rows[selected]?.span;
  useEffect(() => bodies.want(span ? [span] : []), [bodies, span]);

  const select = (position: number) => {
    const next = rows[position]?.span;
    if (next) replaceParams({ span: next.spanId, operation: next.operationId });
  };
  const event = span?.replay ? span : rows.find((row) => row.span.replay)?.span;

  const content = (): ReactNode => {
    if (span) {
      return (
        <Panes
          className="trace-panes"
          first="Waterfall"
          panes={{
            Waterfall: <WaterfallChart {...waterfall} selected={selected} onSelect={select} />,
            Inspector: (
              <Inspector span={span} body={bodies.get(span)} onRetry={bodies.retryFailed} />
            ),
          }}
        />
      );
    }
    if (pages.loading) return <Loading />;
    if (pages.error)
      return <Failure what="the trace" message={pages.error} onRetry={pages.reload} />;
    return (
      <Blank icon={SearchX} title="No such trace">
        This key can see no span with that trace ID.
      </Blank>
    );
  };

  return (
    <div className="detail-page">
      <DetailBar
        parent={<a href={href('trace')}>Traces</a>}
        id={traceId}
        facts={
          rows[0] && (
            <>
              <span>{plural(rows.length, 'span')}</span>
              <span>{totalMs > 0 && formatDuration(totalMs)}</span>
              <Time at={rows[0].span.startedAt} />
            </>
          )
        }
      >
        {pages.hasMore && (
          <Button label="Load more spans" disabled={pages.loading} onClick={pages.loadMore} />
        )}
        {event?.replay && (
          <a
            className="button"
            href={href('replay', {
              session: event.replay.sessionId,
              customer: event.customerAccountId,
              event: event.replay.eventId,
              operation: event.operationId,
            })}
          >
            <Play />
            <span className="wide-only">Replay session</span>
          </a>
        )}
        <Button icon={RefreshCw} label="Reload" show="wide" onClick={pages.reload} />
      </DetailBar>
      {span && pages.error && <Notice tone="error">{pages.error}</Notice>}
      {span && params.span && named < 0 && (
        <Notice tone="warning">The span in the link is not among those loaded.</Notice>
      )}
      {content()}
    </div>
  );
}
