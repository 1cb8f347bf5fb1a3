import type { Span } from '@rainlib/nexus-sdk';
import { isIdentifier, isJsonObject } from '@rainlib/nexus-sdk/internal';
import type { Context, PlacedSpan } from './place.js';

/** Holds a snapshot's `Context`, so that a span which comes late finds its place below it. */
const CONTEXT_ATTRIBUTE = 'nexus.otlp';
const KINDS = { model: 'LLM', tool: 'TOOL', agent: 'AGENT' };
const NANOS_PER_SECOND = 1_000_000_000n;

export function timestampOf(nanos: bigint): string {
  const second = new Date(Number(nanos / NANOS_PER_SECOND) * 1000).toISOString().slice(0, 19);
  return `${second}.${String(nanos % NANOS_PER_SECOND).padStart(9, '0')}Z`;
}

/** A span as the Trace tab shows it: its name, place, times and outcome, and no content. */
export function snapshotOf(
  traceId: string,
  { id, outline, context, start, end }: PlacedSpan,
): Span {
  const { role, model, tool } = outline.facts;
  const { customer, ...kept } = context;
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

/** The context in a stored span's attributes, or undefined if the span did not come by OTLP. */
export function storedContext(attributesJson: string): Context | undefined {
  const context: unknown = JSON.parse(attributesJson)[CONTEXT_ATTRIBUTE];
  if (!isJsonObject(context)) return undefined;
  // Any reporter can write a span with this attribute, so no value in it is taken on trust.
  const names = Object.entries(context).filter(([, value]) => isIdentifier(value));
  return { ...Object.fromEntries(names), recorded: context.recorded === true || undefined };
}
