import { NexusError } from '../protocol/errors.js';
import { CAPTURE_RULE, type ContentCapture, maxBodyBytes } from '../protocol/span.js';
import { invalidConfig } from '../transport/settings.js';
import type { RecordInput } from './events.js';

export interface ContentOptions {
  /** DISABLED unless given, which records events without their payloads. */
  contentCapture?: ContentCapture | undefined;
  /** Gives the payload to keep, before anything is stored. If it throws, no body is kept. */
  redact?:
    | ((payload: unknown, event: { sessionId: string; type: string; schema: string }) => unknown)
    | undefined;
  /**
   * Gives the whole request or reply of a model call to keep. `redact` never sees these, so a
   * recorder that has `redact` keeps none of them until it has this too.
   */
  redactCall?:
    | ((
        body: Record<string, unknown>,
        event: { sessionId: string; type: string; schema: string },
      ) => unknown)
    | undefined;
}

/** What is kept of an event: a payload, JSON text that is already checked, or neither. */
export interface Body {
  contentCapture: ContentCapture;
  payload?: unknown;
  text?: string | undefined;
}

export interface CaptureRule extends Pick<ContentOptions, 'redact' | 'redactCall'> {
  contentCapture: ContentCapture;
  /** The most bytes that the mode keeps of a payload. */
  maxBytes: number;
  /** Applies the capture mode, and the `redact` hook or the one that is named. */
  body(sessionId: string, event: RecordInput, hook?: 'redactCall'): Body;
}

/** Decides what is kept of each payload. */
export function captureRule(
  options: ContentOptions,
  onError: (error: unknown) => void,
): CaptureRule {
  const { contentCapture = 'DISABLED', redact, redactCall } = options;
  const maxBytes = maxBodyBytes(contentCapture);
  if (maxBytes === undefined) throw invalidConfig('contentCapture', CAPTURE_RULE);
  if (contentCapture === 'REDACTED' && !redact) {
    throw invalidConfig('redact', 'is needed when contentCapture is REDACTED');
  }
  const body: CaptureRule['body'] = (sessionId, { type, schema, payload }, name) => {
    const hook = name ? redactCall : redact;
    if (maxBytes === 0 || payload === undefined) return { contentCapture };
    if (!hook) return { contentCapture, payload };
    try {
      return { contentCapture, payload: hook(payload as never, { sessionId, type, schema }) };
    } catch {
      // What the hook threw is left out, since it may quote the payload.
      onError(
        new NexusError('REDACT_FAILED', `${name ?? 'redact'} threw, so the event has no body`),
      );
      return { contentCapture: 'DISABLED' };
    }
  };
  return { contentCapture, maxBytes, redact, redactCall, body };
}
