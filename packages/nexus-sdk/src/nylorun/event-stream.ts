import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { NexusError } from '../protocol/errors.js';
import { MAX_REPLY_BYTES } from '../protocol/limits.js';
import { unlessAborted } from '../transport/abort.js';
import { readErrorReply } from '../transport/error-reply.js';
import { networkError } from '../transport/exchange.js';
import type { Host } from './host.js';

export interface StreamRequest {
  target: string;
  cursor: string | null | undefined;
  idleTimeoutMs: number;
  signal: AbortSignal | undefined;
}

export function invalidStream(problem: string): NexusError {
  return new NexusError('RESPONSE_INVALID', `the event stream ${problem}`, { status: 200 });
}

/** Turns chunks into frames. A keepalive comes out as undefined. */
function frameSplitter(): (chunk: Uint8Array) => (EventSourceMessage | undefined)[] {
  const frames: (EventSourceMessage | undefined)[] = [];
  const parser = createParser({
    onEvent: (frame) => frames.push(frame),
    onComment: () => frames.push(undefined),
  });
  // It skips a leading byte-order mark, as the standard for event streams asks.
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let held = 0;
  return (chunk) => {
    try {
      parser.feed(decoder.decode(chunk, { stream: true }));
    } catch {
      throw invalidStream('is not valid UTF-8');
    }
    held = frames.length > 0 ? 0 : held + chunk.length;
    if (held > MAX_REPLY_BYTES) throw invalidStream(`has a frame over ${MAX_REPLY_BYTES} bytes`);
    return frames.splice(0);
  };
}

/** The frames of one connection, until the host ends it. A dead one throws a retryable error. */
export async function* readFrames(
  host: Host,
  { target, cursor, idleTimeoutMs, signal }: StreamRequest,
): AsyncGenerator<EventSourceMessage | undefined> {
  const stop = new AbortController();
  const abort = (): void => stop.abort();

  // The watchdog runs only while we wait for the host, so a slow consumer never trips it.
  async function watched<T>(work: Promise<T>): Promise<T> {
    const timer = setTimeout(abort, idleTimeoutMs);
    try {
      return await unlessAborted(work, stop.signal);
    } catch (error) {
      if (!stop.signal.aborted) throw networkError(error);
      const message = `the event stream was silent for ${idleTimeoutMs} ms`;
      throw new NexusError('TIMEOUT', message, { retryable: true });
    } finally {
      clearTimeout(timer);
    }
  }

  signal?.addEventListener('abort', abort);
  try {
    const reply = await host.send(async ({ baseUrl, apiKey, headers: given, http }) => {
      const headers = {
        ...given,
        accept: 'text/event-stream',
        ...(cursor && { 'last-event-id': cursor }),
      };
      const reply = await watched(
        http({ method: 'GET', url: baseUrl + target, headers, signal: stop.signal }),
      );
      if (reply.status === 200) return reply;
      throw await readErrorReply(reply, apiKey, stop.signal, host.errorFields);
    });
    const isStream = reply.headers
      .get('content-type')
      ?.toLowerCase()
      .startsWith('text/event-stream');
    if (!reply.body || !isStream) throw invalidStream('has another content type');
    const reader = reply.body.getReader();
    const split = frameSplitter();
    try {
      for (
        let next = await watched(reader.read());
        next.value;
        next = await watched(reader.read())
      ) {
        yield* split(next.value);
      }
    } finally {
      reader.cancel().catch(() => {});
    }
  } finally {
    signal?.removeEventListener('abort', abort);
    abort();
  }
}
