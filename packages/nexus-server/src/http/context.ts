import type { HttpBindings } from '@hono/node-server';
import type { Context, Hono } from 'hono';
import type { ContentfulStatusCode } from 'hono/utils/http-status';

export interface HttpEnv {
  Bindings: HttpBindings;
  Variables: { requestId: string; keyId?: string; errorCode?: string };
}

export type App = Hono<HttpEnv>;
export type RequestContext = Context<HttpEnv>;

export const COMMON_HEADERS = { 'X-Content-Type-Options': 'nosniff', 'Cache-Control': 'no-store' };

/** Overload and a restarting database both tend to pass quickly, and clients add their own backoff. */
const RETRY_AFTER_SECONDS = '1';

/** Notes an error for the log, and sets the headers that its status calls for. */
export function markError(c: RequestContext, status: ContentfulStatusCode, code: string): void {
  c.set('errorCode', code);
  if (status === 401) c.header('WWW-Authenticate', 'Bearer');
  if (status === 503) c.header('Retry-After', RETRY_AFTER_SECONDS);
}

export function errorReply(
  c: RequestContext,
  status: ContentfulStatusCode,
  body: { code: string } & Record<string, unknown>,
): Response {
  markError(c, status, body.code);
  return c.json(body, status);
}
