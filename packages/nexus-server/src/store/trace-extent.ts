import { sortableTime } from './instant.js';
import { type Position, windowed } from './keyset.js';
import type { Db, Row } from './tables.js';

/** A trace's name and times, or what one span would make them. */
export type TraceExtent = Pick<
  Row<'traces'>,
  'name' | 'name_rank' | `${'started' | 'ended'}_${'at' | 'instant'}`
>;

export type TraceKey = Pick<Row<'traces'>, 'environment' | 'trace_id' | 'operation'>;

type SpanFacts = Pick<
  Row<'spans'>,
  'name' | 'parent_span_id' | 'session' | 'started_at' | 'instant' | 'ended_at'
>;

/** Keeps a long trace out of memory. */
const SPANS_PER_READ = 2000;

export function extentOf(span: SpanFacts): TraceExtent {
  const { name, started_at, instant, ended_at } = span;
  const isRoot = span.session === null && span.parent_span_id === null;
  return {
    name,
    name_rank: (isRoot ? '0' : '1') + instant,
    started_at,
    started_instant: instant,
    ended_at: ended_at ?? '',
    ended_instant: ended_at === started_at ? instant : sortableTime(ended_at),
  };
}

/** Makes `extent` cover `other` too. */
export function widenExtent(extent: TraceExtent, other: TraceExtent): void {
  if (other.name_rank < extent.name_rank) {
    extent.name = other.name;
    extent.name_rank = other.name_rank;
  }
  if (other.started_instant < extent.started_instant) {
    extent.started_at = other.started_at;
    extent.started_instant = other.started_instant;
  }
  if (other.ended_instant > extent.ended_instant) {
    extent.ended_at = other.ended_at;
    extent.ended_instant = other.ended_instant;
  }
}

/** Reads every span of the trace, since a replaced snapshot may have narrowed it. */
export async function rebuildTraceExtent(tx: Db, trace: TraceKey): Promise<void> {
  const key = {
    environment: trace.environment,
    trace_id: trace.trace_id,
    operation: trace.operation,
  };
  const query = tx
    .selectFrom('spans')
    .select(['id', 'sequence', 'instant', 'name', 'parent_span_id', 'session'])
    .select(['started_at', 'ended_at'])
    .where((eb) => eb.and(key));
  let extent: TraceExtent | undefined;
  for (let after: Position | undefined, more = true; more; ) {
    const window = { after, limit: SPANS_PER_READ };
    const spans = await windowed(query, ['instant', 'sequence', 'id'], 'asc', window).execute();
    for (const span of spans) {
      if (extent) widenExtent(extent, extentOf(span));
      else extent = extentOf(span);
      after = [span.instant, span.sequence, span.id];
    }
    more = spans.length === SPANS_PER_READ;
  }
  if (!extent) return;
  await tx
    .updateTable('traces')
    .set(extent)
    .where((eb) => eb.and(key))
    .execute();
}
