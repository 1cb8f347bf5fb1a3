import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type { RequestContext } from './context.js';

/** Overload and a restarting database both tend to pass quickly, and clients add their own backoff. */
const RETRY_AFTER_SECONDS = '1';

export function errorReply(
  c: RequestContext,
  status: ContentfulStatusCode,
  body: { code: string } & Record<string, unknown>,
): Response {
  c.set('errorCode', body.code);
  if (status === 401) c.header('WWW-Authenticate', 'Bearer');
  if (status === 503) c.header('Retry-After', RETRY_AFTER_SECONDS);
  return c.json(body, status);
}
