import { NexusError } from '../protocol/errors.js';
import { sleep, unlessAborted } from './abort.js';
import { backoffMs } from './backoff.js';
import type { HttpReply, HttpRequest } from './http.js';
import { type ErrorFields, readBoundedText, readErrorReply } from './reply-body.js';
import type { Settings } from './settings.js';

export interface Call<T> {
  method: string;
  /** Path and query, already escaped, to go after the base URL. */
  target: string;
  headers?: Record<string, string> | undefined;
  /** JSON. */
  body?: Uint8Array<ArrayBuffer> | undefined;
  signal?: AbortSignal | undefined;
  maxAttempts?: number | undefined;
  /** An unusable 2xx reply to a report proves nothing either way, so it is tried again. */
  isReport?: boolean;
  /** Makes the result from a 2xx body, and throws if it cannot. */
  parse(text: string): T;
  errorFields?: ErrorFields;
}

async function gzip(body: Uint8Array<ArrayBuffer>): Promise<Uint8Array<ArrayBuffer>> {
  const packed = new Blob([body]).stream().pipeThrough(new CompressionStream('gzip'));
  return new Uint8Array(await new Response(packed).arrayBuffer());
}

/** Gives only the system's error code: an injected transport's error may hold the whole request. */
export function networkError(error: unknown): NexusError {
  const { code, cause } = (error ?? {}) as { code?: unknown; cause?: { code?: unknown } };
  const name = cause?.code ?? code;
  const detail = typeof name === 'string' ? ` (${name})` : '';
  return new NexusError('NETWORK_ERROR', `the server could not be reached${detail}`, {
    retryable: true,
  });
}

function unusableReply(error: unknown, status: number, isReport = false): NexusError {
  const known = error instanceof NexusError ? error : undefined;
  // A JSON parser's message quotes the text, which may be a body.
  const problem = known?.message.slice(known.code.length + 2) ?? 'the reply has the wrong form';
  return new NexusError(isReport ? 'EVIDENCE_ACK_INVALID' : 'RESPONSE_INVALID', problem, {
    status,
    retryable: isReport || (known?.retryable ?? false),
    reason: known?.reason,
  });
}

async function attempt<T>(settings: Settings, call: Call<T>, request: HttpRequest): Promise<T> {
  const { signal } = request;
  let reply: HttpReply;
  try {
    reply = await unlessAborted(settings.http(request), signal);
  } catch (error) {
    if (!signal.aborted) throw networkError(error);
    const message = `no reply within ${settings.totalTimeoutMs} ms`;
    throw new NexusError('TIMEOUT', message, { retryable: true });
  }
  if (reply.status < 200 || reply.status > 299) {
    throw await readErrorReply(reply, settings.apiKey, signal, call.errorFields);
  }
  try {
    return call.parse(await readBoundedText(reply.body, { signal }));
  } catch (error) {
    throw unusableReply(error, reply.status, call.isReport);
  }
}

/** Makes a call: the same bytes on every attempt, and one deadline over all of them. */
export async function exchange<T>(settings: Settings, call: Call<T>): Promise<T> {
  const { method, signal: caller, maxAttempts = settings.maxAttempts } = call;
  const deadline = performance.now() + settings.totalTimeoutMs;
  const stop = new AbortController();
  const { signal } = stop;
  const abort = (): void => stop.abort();
  const timer = setTimeout(abort, settings.totalTimeoutMs);
  if (settings.http.isInBackground) timer.unref();
  caller?.addEventListener('abort', abort);
  try {
    const headers = { ...settings.headers, ...call.headers };
    let { body } = call;
    if (body) headers['content-type'] ??= 'application/json';
    if (body && settings.gzip) {
      body = await gzip(body);
      headers['content-encoding'] = 'gzip';
    }
    caller?.throwIfAborted();
    const request = { method, url: settings.baseUrl + call.target, headers, body, signal };
    for (let attempts = 1; ; attempts++) {
      try {
        return await attempt(settings, call, request);
      } catch (error) {
        const { retryable, retryAfterMs } = error as NexusError;
        const waitMs = retryAfterMs ?? backoffMs(settings.retryBaseMs, attempts);
        const isLate = performance.now() + waitMs >= deadline;
        if (!retryable || attempts >= maxAttempts || isLate) throw error;
        await sleep(waitMs, signal).catch(() => Promise.reject(error));
      }
    }
  } catch (error) {
    if (!caller?.aborted) throw error;
    throw new NexusError('CANCELLED', 'the caller cancelled the request', { cause: caller.reason });
  } finally {
    clearTimeout(timer);
    caller?.removeEventListener('abort', abort);
  }
}
