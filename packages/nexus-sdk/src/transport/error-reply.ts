import { NexusError } from '../protocol/errors.js';
import { parseRetryAfter } from './backoff.js';
import { readBoundedText } from './bounded-reader.js';
import type { HttpReply } from './http.js';

/** Ours are a line long. Anything bigger is some proxy's page. */
const MAX_ERROR_BYTES = 65_536;
/** The status says enough, so a stalled error body must not use up the time left for retries. */
const ERROR_BODY_TIMEOUT_MS = 1000;
const MAX_MESSAGE_LENGTH = 512;
const RETRYABLE_STATUSES = [408, 429, 500, 502, 503, 504];

/** Picks `code`, `message`, `reason` and `request_id` out of an error body of another shape. */
export type ErrorFields = (body: Record<string, unknown>, reply: HttpReply) => object;

async function readJson(reply: HttpReply, signal: AbortSignal): Promise<Record<string, unknown>> {
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  const timer = setTimeout(abort, ERROR_BODY_TIMEOUT_MS);
  signal.addEventListener('abort', abort);
  try {
    const limits = { maxBytes: MAX_ERROR_BYTES, signal: stop.signal };
    return JSON.parse(await readBoundedText(reply.body, limits)) ?? {};
  } catch {
    return {};
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', abort);
  }
}

/** The error that a reply outside 2xx stands for. A body that is not ours is never quoted. */
export async function readErrorReply(
  reply: HttpReply,
  apiKey: string,
  signal: AbortSignal,
  pick?: ErrorFields,
): Promise<NexusError> {
  const { status } = reply;
  const body = await readJson(reply, signal);
  const fields = (pick?.(body, reply) ?? body) as Record<string, unknown>;
  // A gateway may echo the request's headers, and the text ends up in terminals.
  const text = (value: unknown): string | undefined =>
    typeof value === 'string' && value !== ''
      ? value
          .replaceAll(apiKey, '[key]')
          .slice(0, MAX_MESSAGE_LENGTH)
          .replace(/[\p{Control}\p{Surrogate}]/gu, ' ')
      : undefined;
  const code = text(fields.code);
  const message = (code && text(fields.message)) ?? `the server answered ${status}`;
  return new NexusError(code ?? 'HTTP_ERROR', message, {
    status,
    retryable: RETRYABLE_STATUSES.includes(status),
    reason: text(fields.reason),
    requestId: text(fields.request_id),
    retryAfterMs: parseRetryAfter(reply.headers.get('retry-after')),
  });
}
