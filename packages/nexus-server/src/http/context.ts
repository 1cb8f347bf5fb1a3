import type { HttpBindings } from '@hono/node-server';
import type { Context, Hono } from 'hono';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { authorize, type Caller, type Permission } from '../core/access/caller.js';
import { invalid } from '../core/refusal.js';
import type { Service } from '../core/service.js';

export interface HttpEnv {
  Bindings: HttpBindings;
  Variables: { requestId: string; keyId?: string; errorCode?: string };
}

export type App = Hono<HttpEnv>;
export type RequestContext = Context<HttpEnv>;

export const COMMON_HEADERS = { 'X-Content-Type-Options': 'nosniff', 'Cache-Control': 'no-store' };

/** Overload and a restarting database both tend to pass quickly, and clients add their own backoff. */
const RETRY_AFTER_SECONDS = '1';

/** Checks the request's key, and notes it for the log. */
export async function authorizeRequest(
  service: Service,
  c: RequestContext,
  permission: Permission,
) {
  const caller = await authorize(service, (name) => c.req.header(name), permission);
  c.set('keyId', caller.id);
  return caller;
}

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

/** The parameters that may be given more than once. */
const REPEATABLE = ['operation_status', 'label', 'score'];

/**
 * The parameters of the query and the path, as one object. An empty one counts as absent.
 * `known` are the names that the route reads; others are ignored.
 */
export function readParameters(c: RequestContext, known: string[]): Record<string, unknown> {
  const url = new URL(c.req.url);
  try {
    // The parsers below would take a bad escape as literal text or as U+FFFD: another ID.
    decodeURIComponent(url.pathname + url.search);
  } catch {
    throw invalid('the URL must be percent-encoded UTF-8');
  }
  const parameters: Record<string, unknown> = {};
  for (const name of known) {
    const values = url.searchParams.getAll(name).filter((value) => value !== '');
    if (values.length === 0) continue;
    const mayRepeat = REPEATABLE.includes(name);
    if (values.length > 1 && !mayRepeat) throw invalid(`${name} must be given once`);
    parameters[name] = mayRepeat ? values : values[0];
  }
  return Object.assign(parameters, c.req.param());
}

/** A reader that takes nothing for this long has gone, and its reply is dropped. */
export const STALLED_READER_MS = 30_000;
/** A socket's own buffer takes a reply of this size at once, so it never waits in ours. */
const SMALL_REPLY_CHARACTERS = 16_384;

/** Answers a read with JSON text, which counts against the key's share until its reader has it. */
export function heldReply(
  service: Service,
  c: RequestContext,
  caller: Caller,
  json: string,
): Response {
  const headers = { 'Content-Type': 'application/json' };
  const { outgoing } = c.env;
  if (json.length <= SMALL_REPLY_CHARACTERS || outgoing.destroyed)
    return c.body(json, 200, headers);
  // As bytes, it waits outside the heap.
  const bytes = Buffer.from(json);
  const reservation = service.replyBudget.reserve(caller);
  reservation.take(bytes.length);
  const release = () => {
    reservation.release();
    socket.off('close', release);
  };
  // A reply that is queued behind another on its connection hears nothing when that closes.
  const { socket } = c.env.incoming;
  socket.on('close', release);
  if (socket.destroyed) release();
  outgoing.on('close', release).setTimeout(STALLED_READER_MS);
  return c.body(bytes, 200, headers);
}
