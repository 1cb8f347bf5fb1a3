// A process can hold two copies of this module (ESM and CJS), so class identity is not enough.
const BRAND = Symbol.for('nexus.error');

export interface NexusErrorDetails {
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
  readonly code: string;
  /** The HTTP status, or 0 when no reply came. A batch refused locally for its size has 413. */
  readonly status: number;
  /** Whether sending the same bytes again can succeed. */
  readonly retryable: boolean;
  /** Narrows `code`: the rule that an event broke, or why a body is unavailable. */
  declare readonly reason?: string;
  /** A JSON Pointer to the refused value. */
  declare readonly path?: string;
  declare readonly requestId?: string;
  /** How long the server asked us to wait. */
  declare readonly retryAfterMs?: number;

  constructor(code: string, message: string, details: NexusErrorDetails = {}) {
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

export type RefusalReason =
  | 'identifier'
  | 'trace_id'
  | 'span_id'
  | 'sequence'
  | 'timestamp'
  | 'capture'
  | 'payload_type'
  | 'payload_unicode'
  | 'payload_depth'
  | 'payload_cycle'
  | 'payload_size'
  | 'payload_syntax'
  | 'payload_duplicate_key';

/** The builder's refusal. `rule` says what the value must be, and never quotes it. */
export function refuseEvent(reason: RefusalReason, path: string, rule: string): NexusError {
  // A path holds the caller's keys, which may hold control characters.
  return new NexusError('REPLAY_EVENT_INVALID', `${JSON.stringify(path)} ${rule}`, {
    reason,
    path,
  });
}

export function payloadPointer(keys: readonly (string | number)[]): string {
  const escaped = keys.map((key) => String(key).replaceAll('~', '~0').replaceAll('/', '~1'));
  return ['/payload', ...escaped].join('/');
}
