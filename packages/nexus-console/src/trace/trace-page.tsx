import type { TraceSummary } from '@rainlib/nexus-sdk';
import { Play, SearchX } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { Inspector } from '../inspector/inspector.js';
import { useReader } from '../lib/access.js';
import { viewOf } from '../lib/body.js';
import { useBodies } from '../lib/body-store.js';
import { formatCount, formatElapsed, plural } from '../lib/format.js';
import { eventHref } from '../lib/links.js';
import { href, replaceParams, useParams } from '../lib/route.js';
import { usePages } from '../lib/use-pages.js';
import { layOutWaterfall } from '../lib/waterfall.js';
import { LinkButton, ReloadButton } from '../ui/controls.js';
import { DetailBar, Panes } from '../ui/detail-page.js';
import { Blank, Failure, Loading, Notice } from '../ui/notice.js';
import { FailedCount, OperationStatus, Status } from '../ui/tags.js';
import { Time } from '../ui/text.js';
import { WaterfallChart } from './waterfall-chart.js';

/** Ten pages: enough for nearly every trace, and the rest are a button away. */
const SPANS_PER_LOAD = 1000;

/** A tool's name may be only in its body. Those within this many rows of the selection are read for it. */
const NAMED_ROWS = 40;

/** `rows` has one for each operation that the trace is shown for. */
function Facts({ rows }: { rows: TraceSummary[] }): ReactNode {
  const sum = (name: 'spanCount' | 'failedCount') => rows.reduce((all, row) => all + row[name], 0);
  const only = rows.length === 1 ? rows[0] : undefined;
  return (
    <>
      {only?.customerAccountId && <span className="tag">{only.customerAccountId}</span>}
      <span>{plural(sum('spanCount'), 'span')}</span>
      {only && <span>{formatElapsed(only.startedAt, only.endedAt)}</span>}
      {only ? <Time at={only.startedAt} /> : <span>{plural(rows.length, 'operation')}</span>}
      {only?.status === 'UNFINISHED' && <Status status={only.status} />}
      {only && <OperationStatus trace={only} />}
      <FailedCount count={sum('failedCount')} />
    </>
  );
}

export function TracePage({ traceId }: { traceId: string }): ReactNode {
  const [reader, params] = [useReader(), useParams()];
  const { operation: operationId, customer: customerAccountId } = params;
  const pages = usePages({
    key: ['spans', traceId, operationId, customerAccountId],
    read: (page) => reader.listTraceSpans(traceId, { ...page, operationId, customerAccountId }),
    rowsPerLoad: SPANS_PER_LOAD,
  });
  const summaries = usePages({
    key: ['trace', traceId, customerAccountId],
    read: (page) => reader.listTraces({ ...page, traceId, customerAccountId }),
  });
  const own =
    summaries.rows?.filter((row) => row.operationId === (operationId ?? row.operationId)) ?? [];
  const others = (summaries.rows?.length ?? 0) - own.length;
  const [reloads, setReloads] = useState(0);
  const reload = () => {
    pages.reload();
    summaries.reload();
    setReloads(reloads + 1);
  };

  const bodies = useBodies(reader, reloads);
  const spans = useMemo(() => pages.rows ?? [], [pages.rows]);
  // An agent that has no link to its call is placed by the call's ID, which is in a body.
  const unlinked = useMemo(() => {
    const needsIds = spans.some(({ ai }) => ai?.parentCall && !ai.parent);
    return needsIds ? spans.filter((each) => each.replay?.type.startsWith('tool.')) : [];
  }, [spans]);
  const hasIds = unlinked.length > 0 && unlinked.every((each) => bodies.get(each));
  const { hasMore } = pages;
  const waterfall = useMemo(
    () =>
      layOutWaterfall(spans, {
        linkedSpanId: params.span,
        hasMore,
        viewOf: (each) => (hasIds ? viewOf(bodies.get(each)) : undefined),
      }),
    [spans, params.span, hasMore, hasIds, bodies],
  );
  const { rows, hidden } = waterfall;
  // A span ID need only be unique within its operation.
  const named = rows.findIndex(
    ({ span }) =>
      span.spanId === params.span &&
      span.operationId === (params.span_operation ?? span.operationId),
  );
  const selected = Math.max(0, named);
  const span = rows[selected]?.span;
  const select = (position: number) => {
    const next = rows[position]?.span;
    if (next)
      replaceParams({
        span: next.spanId,
        span_operation: operationId ? undefined : next.operationId,
      });
  };
  const isLost = Boolean(params.span) && named < 0;
  const looksFurther = isLost && pages.hasMore && !pages.loading && !pages.error;
  useEffect(() => {
    if (looksFurther) pages.loadMore();
  });

  useEffect(() => {
    const tools = rows
      .slice(Math.max(0, selected - NAMED_ROWS), selected + NAMED_ROWS)
      .filter(({ span: { replay, ai } }) => replay?.type.startsWith('tool.') && !ai?.tool);
    bodies.want(span ? [span, ...tools.map((row) => row.span), ...unlinked] : []);
  }, [bodies, rows, selected, span, unlinked]);
  const event = span?.replay ? span : rows.find((row) => row.span.replay)?.span;

  const content = (): ReactNode => {
    if (span) {
      return (
        <Panes
          className="trace-panes"
          first="Waterfall"
          panes={{
            Waterfall: (
              <>
                <WaterfallChart
                  {...waterfall}
                  bodies={bodies}
                  selected={selected}
                  onSelect={select}
                />
                {hidden > 0 && (
                  <p className="pane-note">
                    Drawn within their calls: {plural(hidden, 'request or reply record')}
                  </p>
                )}
              </>
            ),
            Inspector: (
              <Inspector span={span} body={bodies.get(span)} onRetry={bodies.retryFailed} />
            ),
          }}
        />
      );
    }
    if (pages.loading) return <Loading />;
    if (pages.error)
      return <Failure what="the trace" message={pages.error} onRetry={pages.retry && reload} />;
    return (
      <Blank icon={SearchX} title="No such trace">
        This key can see no span with that trace ID.
      </Blank>
    );
  };

  return (
    <div className="detail-page">
      <DetailBar tab="trace" id={traceId} facts={own.length > 0 && <Facts rows={own} />}>
        {event && (
          <a className="button" href={eventHref(event)}>
            <Play />
            <span className="wide-only">Replay session</span>
          </a>
        )}
        <ReloadButton show="wide" isBusy={pages.loading} onClick={reload} />
      </DetailBar>
      {span && pages.error && (
        <Notice tone="error" onRetry={pages.retry}>
          {pages.error}
        </Notice>
      )}
      {span && isLost && !pages.hasMore && (
        <Notice tone="warning">This trace does not have the span in the link.</Notice>
      )}
      {others > 0 && (
        <Notice tone="info">
          This trace ID also has spans in {plural(others, 'other operation')}.{' '}
          <a href={href('trace', { trace: traceId, customer: customerAccountId })}>
            Show them together
          </a>
        </Notice>
      )}
      {pages.hasMore && (
        <Notice tone="info">
          The first {formatCount(pages.rows?.length ?? 0)} spans are drawn.{' '}
          <LinkButton onClick={pages.loadMore}>Load more spans</LinkButton>
        </Notice>
      )}
      {content()}
    </div>
  );
}
