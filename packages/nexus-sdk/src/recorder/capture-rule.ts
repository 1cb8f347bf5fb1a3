import { NexusError } from '../protocol/errors.js';
import { CAPTURE_RULE, maxBodyBytes } from '../protocol/span.js';
import { invalidConfig } from '../transport/settings.js';
import type { Report } from './report.js';
import type { SessionHost } from './session.js';
import type { RecorderOptions } from './types.js';

/** Decides what is kept of each payload. */
export function captureRule(options: RecorderOptions, report: Report): SessionHost['body'] {
  const { contentCapture = 'DISABLED', redact } = options;
  const maxBytes = maxBodyBytes(contentCapture);
  if (maxBytes === undefined) throw invalidConfig('contentCapture', CAPTURE_RULE);
  if (contentCapture === 'REDACTED' && !redact) {
    throw invalidConfig('redact', 'is needed when contentCapture is REDACTED');
  }
  return (sessionId, { type, schema, payload }) => {
    if (maxBytes === 0 || payload === undefined) return { contentCapture };
    if (!redact) return { contentCapture, payload };
    try {
      return { contentCapture, payload: redact(payload, { sessionId, type, schema }) };
    } catch {
      // What the hook threw is left out, since it may quote the payload.
      report(new NexusError('REDACT_FAILED', 'redact threw, so the event has no body'));
      return { contentCapture: 'DISABLED' };
    }
  };
}
