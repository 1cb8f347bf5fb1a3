import { NexusError } from '../protocol/errors.js';
import { MAX_REPLY_BYTES } from '../protocol/limits.js';
import { strictDecoder } from '../protocol/utf8.js';
import { unlessAborted } from './abort.js';
import { parseRetryAfter } from './backoff.js';
import type { ChunkSource, HttpReply } from './http.js';

type UnreadableReason = 'too_large' | 'unicode' | 'incomplete';

function unreadable(reason: UnreadableReason, problem: string): NexusError {
  // Only a broken connection may go better next time.
  return new NexusError('RESPONSE_INVALID', `the reply ${problem}`, {
    reason,
    retryable: reason === 'incomplete',
  });
}

/**
 * Reads a body as strict UTF-8, up to 4 MiB. A stream that is not read to its end is cancelled.
 * @throws NexusError `RESPONSE_INVALID`, with the `reason` `too_large`, `unicode` or `incomplete`.
 */
export async function readBoundedText(
  stream: ChunkSource | null,
  options: { maxBytes?: number; signal?: AbortSignal } = {},
): Promise<string> {
  if (!stream) return '';
  const { maxBytes = MAX_REPLY_BYTES, signal } = options;
  const reader = stream.getReader();
  const decoder = strictDecoder();
  let text = '';
  let size = 0;
  try {
    for (;;) {
      const { done, value } = await unlessAborted(reader.read(), signal).catch(() => {
        throw unreadable('incomplete', 'was cut short or stalled');
      });
      size += value?.byteLength ?? 0;
      if (size > maxBytes) throw unreadable('too_large', `is over ${maxBytes} bytes`);
      text += decoder.decode(value, { stream: !done });
      if (done) return text;
    }
  } catch (error) {
    // Not awaited: a stalled peer can stall its cancellation too.
    reader.cancel().catch(() => {});
    throw error instanceof NexusError ? error : unreadable('unicode', 'is not valid UTF-8');
  }
}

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
