import { MAX_FULL_BODY_BYTES, MAX_REDACTED_BODY_BYTES } from './limits.js';

/** How much of an event's body is kept. */
export type ContentCapture = 'DISABLED' | 'DIGEST_ONLY' | 'REDACTED' | 'FULL';
export type SpanStatus = 'RUNNING' | 'SUCCEEDED' | 'FAILED' | 'CANCELLED';

/** A span as it travels, in the field order of the wire. */
export interface Span {
  trace_id: string;
  span_id: string;
  parent_span_id?: string;
  span_key: string;
  name: string;
  kind: string;
  status: SpanStatus;
  sequence_no: number;
  started_at: string;
  ended_at?: string;
  attributes_json: string;
  content_capture: ContentCapture;
  /** The body, as JSON text. */
  output_preview?: string;
  output_digest?: string;
}

/** What makes a span a replay event. */
export interface ReplayMetadata {
  sessionId: string;
  eventId: string;
  /** The event's place in its trace, from 1. */
  sequence: number;
  type: string;
  schema: string;
}

/** The attribute that holds the replay metadata. */
export const REPLAY_ATTRIBUTE = 'nexus.replay';

export const CAPTURE_RULE = 'must be DISABLED, DIGEST_ONLY, REDACTED or FULL';

/** The most body bytes that a capture mode allows, or undefined if it is no mode. */
export function maxBodyBytes(capture: unknown): number | undefined {
  if (capture === 'FULL') return MAX_FULL_BODY_BYTES;
  if (capture === 'REDACTED') return MAX_REDACTED_BODY_BYTES;
  return capture === 'DISABLED' || capture === 'DIGEST_ONLY' ? 0 : undefined;
}

/** Adds a member, which is JSON text, to the attributes of a span from the builder. */
export function addAttribute(span: Span, name: string, json: string): Span {
  span.attributes_json = `${span.attributes_json.slice(0, -1)},"${name}":${json}}`;
  return span;
}
