import type { Span } from '@rainlib/nexus-sdk';
import type { StoredSpan } from '../store/spans.js';
import type { CapturePolicy, Row } from '../store/tables.js';

const DAY_MS = 86_400_000;

type Kept = Pick<Row<'spans'>, 'content_capture' | 'content_state'>;

/** What is kept of a reported body. A body is kept whole or not at all: cutting is not redaction. */
export function applyPolicy(span: Span, policy: CapturePolicy, erased: boolean): Kept {
  const reported = span.content_capture;
  const discarded =
    (reported === 'FULL' && policy !== 'FULL_CONTENT') ||
    (reported === 'REDACTED' && policy === 'METADATA_ONLY');
  const content_capture = discarded ? 'DIGEST_ONLY' : reported;
  if (span.output_preview === undefined) return { content_capture, content_state: 'not_captured' };
  if (discarded) return { content_capture, content_state: 'discarded' };
  return { content_capture, content_state: erased ? 'erased' : 'stored' };
}

/** Bodies received at or before this time have expired. */
export function expiryCutoff(retentionDays: number): number {
  return retentionDays === 0 ? Number.NEGATIVE_INFINITY : Date.now() - retentionDays * DAY_MS;
}

/** A body is gone once it is erased or too old, without waiting for the step that removes it. */
export function contentState(span: StoredSpan, retentionDays: number): Kept['content_state'] {
  if (span.content_state !== 'stored') return span.content_state;
  if (span.erasures > 0) return 'erased';
  return span.holds === 0 && span.received_at <= expiryCutoff(retentionDays) ? 'expired' : 'stored';
}
