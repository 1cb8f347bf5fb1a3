import { NexusError } from '@rainlib/nexus-sdk';
import type { z } from 'zod';

const STATUSES = {
  REQUEST_INVALID: 400,
  UNAUTHENTICATED: 401,
  PERMISSION_DENIED: 403,
  OPERATION_NOT_OWNED: 403,
  NOT_FOUND: 404,
  CONTENT_UNAVAILABLE: 404,
  IDEMPOTENCY_CONFLICT: 409,
  EVIDENCE_BATCH_TOO_LARGE: 413,
  INTERNAL: 500,
  UNAVAILABLE: 503,
} as const;

/** The `google.rpc.Code` that goes with each status, in gRPC and OTLP. */
export const RPC_CODES = {
  400: 3,
  401: 16,
  403: 7,
  404: 5,
  409: 6,
  413: 8,
  415: 3,
  500: 13,
  503: 14,
};

export type RefusalCode = keyof typeof STATUSES;

/** An error that the caller may see. Its message names a field and a rule, and quotes no input. */
export class Refusal extends Error {
  readonly status: (typeof STATUSES)[RefusalCode];
  readonly retryable: boolean;

  constructor(
    readonly code: RefusalCode,
    message: string,
    readonly reason?: string,
  ) {
    super(message);
    this.status = STATUSES[code];
    this.retryable = this.status >= 500;
  }
}

export function invalid(message: string): Refusal {
  return new Refusal('REQUEST_INVALID', message);
}

/** Turns the error from one of the SDK's checks into ours. Any other error is thrown on. */
export function refusalOf(error: unknown): Refusal {
  if (!(error instanceof NexusError)) throw error;
  return invalid(error.message.slice(`${error.code}: `.length));
}

const TYPE_NAMES: Record<string, string> = { array: 'an array', object: 'an object' };

function describeIssue(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'invalid_type') {
    if (issue.input === undefined) return 'is required';
    return `must be ${TYPE_NAMES[issue.expected] ?? `a ${issue.expected}`}`;
  }
  if (issue.code === 'invalid_value') return `must be one of ${issue.values.join(', ')}`;
  if (issue.code !== 'unrecognized_keys') return undefined;
  // The library's own message would quote the name, which could be anything.
  const known = Object.keys((issue.inst as unknown as z.ZodObject).shape);
  return `has an unknown field; it takes ${known.join(', ')}`;
}

/** Checks an envelope or a query. `whole` names the value itself in a message. */
export function parseWith<T>(schema: z.ZodType<T>, value: unknown, whole = 'the request'): T {
  const result = schema.safeParse(value, { error: describeIssue });
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues as [z.core.$ZodIssue];
  throw invalid(`${path.join('.') || whole} ${message}`);
}
