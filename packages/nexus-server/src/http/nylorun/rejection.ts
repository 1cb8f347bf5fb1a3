import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type { Refusal, RefusalCode } from '../../core/refusal.js';

/** A refusal in Nylorun's terms. `fields` join the body. */
export class Rejection extends Error {
  constructor(
    readonly status: ContentfulStatusCode,
    readonly code: string,
    message: string,
    readonly fields: object = {},
  ) {
    super(message);
  }
}

const CODES: Partial<Record<RefusalCode, string>> = {
  REQUEST_INVALID: 'query_invalid',
  UNAUTHENTICATED: 'credential_invalid',
  PERMISSION_DENIED: 'scope_required',
  INTERNAL: 'internal_error',
};

export function rejectionOf({ status, code, message }: Refusal): Rejection {
  return new Rejection(status, CODES[code] ?? 'request_rejected', message);
}
