import { jsonPointer } from './difference.js';

// A process can hold two copies of this module (ESM and CJS), so class identity is not enough.
const BRAND = Symbol.for('nexus.error');

/** Takes any string, since a server or a later release may add one, yet lets an editor list the known. */
type Open<Known> = Known | (string & {});

export type ErrorCode = Open<
  // From the SDK.
  | 'CANCELLED'
  | 'CAPTURE_NO_SESSION'
  | 'CAPTURE_NO_TAP'
  | 'CAPTURE_SESSION_UNCERTAIN'
  | 'CAPTURE_UNSUPPORTED'
  | 'CONFIG_INVALID'
  | 'EVIDENCE_ACK_INVALID'
  | 'EVIDENCE_BATCH_INVALID'
  | 'HTTP_ERROR'
  | 'NETWORK_ERROR'
  | 'RECORDER_CLOSED'
  | 'REDACT_CALL_MISSING'
  | 'REDACT_FAILED'
  | 'REPLAY_EVENT_INVALID'
  | 'RESPONSE_INVALID'
  | 'SPOOL_ADOPTED'
  | 'SPOOL_DAMAGED'
  | 'SPOOL_FOREIGN_ROWS'
  | 'SPOOL_FULL'
  | 'SPOOL_REPLACED'
  | 'SPOOL_ROW_DAMAGED'
  | 'SPOOL_ROW_PURGED'
  | 'SPOOL_UNAVAILABLE'
  | 'SPOOL_VERSION_UNSUPPORTED'
  | 'STREAM_CLOSED'
  | 'TAPE_INVALID'
  | 'TAPE_MISMATCH'
  | 'TIMEOUT'
  // From the server, and some from the SDK too.
  | 'CONTENT_UNAVAILABLE'
  | 'EVIDENCE_BATCH_TOO_LARGE'
  | 'IDEMPOTENCY_CONFLICT'
  | 'INTERNAL'
  | 'NOT_FOUND'
  | 'OPERATION_NOT_OWNED'
  | 'PERMISSION_DENIED'
  | 'REQUEST_INVALID'
  | 'UNAUTHENTICATED'
  | 'UNAVAILABLE'
>;

/** Why an event was refused, a reply could not be read, or a body is unavailable. */
export type RefusalReason = Open<
  | EventRule
  | 'too_large'
  | 'unicode'
  | 'incomplete'
  | 'not_captured'
  | 'discarded'
  | 'expired'
  | 'erased'
>;

interface NexusErrorDetails {
  status?: number;
  retryable?: boolean;
  reason?: string | undefined;
  path?: string | undefined;
  requestId?: string | undefined;
  retryAfterMs?: number | undefined;
  cause?: unknown;
}

/** Every failure of the SDK. `code` and `reason` are stable; the message is for people. */
export class NexusError extends Error {
  override readonly name = 'NexusError';
  readonly code: ErrorCode;
  /** The HTTP status, or 0 when no reply came. A batch refused locally for its size has 413. */
  readonly status: number;
  /** Whether sending the same bytes again can succeed. */
  readonly retryable: boolean;
  /** Narrows `code`: the rule that an event broke, or why a body is unavailable. */
  declare readonly reason?: RefusalReason;
  /** A JSON Pointer to the refused value. */
  declare readonly path?: string;
  declare readonly requestId?: string;
  /** How long the server asked us to wait. */
  declare readonly retryAfterMs?: number;

  constructor(code: ErrorCode, message: string, details: NexusErrorDetails = {}) {
    const { status = 0, retryable = false, cause, ...optional } = details;
    super(`${code}: ${message}`, cause === undefined ? undefined : { cause });
    this.code = code;
    this.status = status;
    this.retryable = retryable;
    for (const [name, value] of Object.entries(optional)) {
      if (value !== undefined) Object.assign(this, { [name]: value });
    }
    Object.defineProperty(this, BRAND, { value: true });
  }

  static override [Symbol.hasInstance](value: unknown): boolean {
    return typeof value === 'object' && value !== null && BRAND in value;
  }
}

/** The rule that a refused event broke. */
export type EventRule =
  | 'identifier'
  | 'trace_id'
  | 'span_id'
  | 'sequence'
  | 'timestamp'
  | 'capture'
  | 'label'
  | 'score'
  | 'payload_type'
  | 'payload_unicode'
  | 'payload_depth'
  | 'payload_cycle'
  | 'payload_size'
  | 'payload_syntax'
  | 'payload_duplicate_key';

/** The builder's refusal. `rule` says what the value must be, and never quotes it. */
export function refuseEvent(reason: EventRule, path: string, rule: string): NexusError {
  // A path holds the caller's keys, which may hold control characters.
  return new NexusError('REPLAY_EVENT_INVALID', `${JSON.stringify(path)} ${rule}`, {
    reason,
    path,
  });
}

export function payloadPointer(keys: readonly (string | number)[]): string {
  return `/payload${jsonPointer(keys)}`;
}
