import type { Span, SpanStatus } from '@rainlib/nexus-sdk';
import * as z from 'zod';
import type { Position } from '../../store/keyset.js';
import type { Operation } from '../../store/operations.js';
import type { StoredSpan } from '../../store/spans.js';
import type { OperationStatus } from '../../store/tables.js';
import type { Trace } from '../../store/traces.js';
import { contentState } from '../content-state.js';
import { spanId, status, timestamp, traceId, traceStatus } from '../fields.js';

// Each row as it travels. The schemas give the types here and the OpenAPI document, and parsing
// with one picks its fields from a row.

const text = z.string();
export const capture = z.enum(['DISABLED', 'DIGEST_ONLY', 'REDACTED', 'FULL']);

export const spanFields = z.object({
  trace_id: traceId,
  span_id: spanId,
  parent_span_id: spanId.optional(),
  span_key: text,
  name: text,
  kind: text,
  status,
  sequence_no: z.int().min(1),
  started_at: timestamp,
  ended_at: timestamp.optional(),
  attributes_json: text,
  content_capture: capture,
  output_digest: text.optional(),
});

export const spanReplySchema = spanFields.extend({
  id: text,
  operation_id: text,
  customer_account_id: text,
  received_at: text,
  content_available: z.boolean(),
});

export const operationSchema = z.object({
  operation_id: text,
  customer_account_id: text,
  reporter: text,
  operation_key: text,
  operation_type: text,
  entry_point: text,
  status,
  status_reported: z.boolean().describe('False until a PUT gives a status'),
  delegates: z.array(text),
  created_at: text,
  updated_at: text,
});

export const traceSchema = z.object({
  trace_id: text,
  operation_id: text,
  customer_account_id: text,
  name: text,
  status: traceStatus,
  operation_status: status,
  operation_status_reported: z.boolean(),
  operation_type: text,
  entry_point: text,
  span_count: z.int(),
  failed_count: z.int(),
  session_id: text,
  started_at: text,
  ended_at: text.optional(),
});

export type SpanReply = z.infer<typeof spanReplySchema>;
export type OperationReply = z.infer<typeof operationSchema>;

/** A stored span in wire order, without its body. */
export function wireSpan(row: StoredSpan): Span {
  return {
    trace_id: row.trace_id,
    span_id: row.span_id,
    parent_span_id: row.parent_span_id ?? undefined,
    span_key: row.span_key,
    name: row.name,
    kind: row.kind,
    status: row.status,
    sequence_no: row.sequence_no,
    started_at: row.started_at,
    ended_at: row.ended_at ?? undefined,
    attributes_json: row.attributes_json,
    content_capture: row.content_capture,
    output_digest: row.output_digest ?? undefined,
  };
}

export function spanReply(row: StoredSpan, retentionDays: number): SpanReply {
  return Object.assign(wireSpan(row), {
    id: String(row.id),
    operation_id: row.operation_id,
    customer_account_id: row.customer,
    received_at: new Date(row.received_at).toISOString(),
    content_available: contentState(row, retentionDays) === 'stored',
  });
}

export function replayPosition({ instant, sequence, id }: StoredSpan): Position {
  return [instant, sequence, id];
}

function wireStatus(stored: OperationStatus): SpanStatus {
  return stored === 'UNREPORTED' ? 'RUNNING' : stored;
}

export function operationReply(row: Operation): OperationReply {
  return operationSchema.parse({
    ...row,
    customer_account_id: row.customer,
    status: wireStatus(row.status),
    status_reported: row.status !== 'UNREPORTED',
    delegates: JSON.parse(row.delegates),
    created_at: new Date(row.created_at).toISOString(),
    updated_at: new Date(row.updated_at).toISOString(),
  });
}

export function traceReply(row: Trace): z.infer<typeof traceSchema> {
  return traceSchema.parse({
    ...row,
    customer_account_id: row.customer,
    operation_status: wireStatus(row.operation_status),
    operation_status_reported: row.operation_status !== 'UNREPORTED',
    ended_at: (row.status !== 'RUNNING' && row.ended_at) || undefined,
  });
}
