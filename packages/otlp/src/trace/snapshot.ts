import type { Span } from '@rainlib/nexus-sdk';
import {
  type Instant,
  isIdentifier,
  isJsonObject,
  parseTimestamp,
} from '@rainlib/nexus-sdk/internal';
import type { PlacedSpan, StoredSpan } from './span.js';

/** Holds a snapshot's `Context`, so that a span which comes late finds its place below it. */
const CONTEXT_ATTRIBUTE = 'nexus.otlp';
const KINDS = { model: 'LLM', tool: 'TOOL', agent: 'AGENT' };
const NANOS_PER_SECOND = 1_000_000_000n;

export function timestampOf(nanos: bigint): string {
  const second = new Date(Number(nanos / NANOS_PER_SECOND) * 1000).toISOString().slice(0, 19);
  return `${second}.${String(nanos % NANOS_PER_SECOND).padStart(9, '0')}Z`;
}

/** A span as the Trace tab shows it: its name, place, times and outcome, and no content. */
export function snapshotOf({ traceId, id, outline, context, start, end }: PlacedSpan): Span {
  const { role, model, tool } = outline.facts;
  const { customer, awaits, ...kept } = context;
  const attributes = {
    [CONTEXT_ATTRIBUTE]: kept,
    ...outline.labels,
    'gen_ai.response.model': role === 'model' ? model : undefined,
    'gen_ai.tool.name': role === 'tool' ? tool : undefined,
  };
  return {
    trace_id: traceId,
    span_id: id,
    ...(outline.parentId && { parent_span_id: outline.parentId }),
    span_key: `otlp:${id}`,
    name: outline.name,
    kind: role ? KINDS[role] : 'CUSTOM',
    status: outline.failed ? 'FAILED' : 'SUCCEEDED',
    sequence_no: 1,
    started_at: timestampOf(start),
    ended_at: timestampOf(end),
    attributes_json: JSON.stringify(attributes),
    content_capture: 'DISABLED',
  };
}

function nanosOf(timestamp: string): bigint {
  const { seconds, nanos } = parseTimestamp(timestamp) as Instant;
  return BigInt(seconds) * NANOS_PER_SECOND + BigInt(nanos);
}

/** Reads a snapshot back, or gives undefined for a span that did not come by OTLP. */
export function storedSpanOf(row: {
  parent_span_id: string | null;
  started_at: string;
  ended_at: string | null;
  attributes_json: string;
}): StoredSpan | undefined {
  const context: unknown = JSON.parse(row.attributes_json)[CONTEXT_ATTRIBUTE];
  if (!isJsonObject(context)) return undefined;
  // Any reporter can write a span with this attribute, so no value in it is taken on trust.
  const names = Object.entries(context).filter(([, value]) => isIdentifier(value));
  return {
    parentId: row.parent_span_id ?? undefined,
    start: nanosOf(row.started_at),
    end: nanosOf(row.ended_at ?? row.started_at),
    context: { ...Object.fromEntries(names), recorded: context.recorded === true || undefined },
  };
}
