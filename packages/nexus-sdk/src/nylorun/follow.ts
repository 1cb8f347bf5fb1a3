import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { NexusError } from '../protocol/errors.js';
import { isJsonObject } from '../protocol/json-object.js';
import { MAX_REPLY_BYTES } from '../protocol/limits.js';
import { MAX_TIMER_MS, sleep, unlessAborted } from '../transport/abort.js';
import { backoffMs } from '../transport/backoff.js';
import { networkError } from '../transport/exchange.js';
import { readErrorReply } from '../transport/reply-body.js';
import { headerValue, numberSetting } from '../transport/settings.js';
import type { Host } from './host.js';
import { History } from './pages.js';
import type { NylorunEvent, NylorunFollowOptions } from './types.js';

/** A host sends a keepalive every 15 s. */
const DEFAULT_IDLE_TIMEOUT_MS = 45_000;
/** A follower that obeyed a longer `Retry-After` would look dead. */
const MAX_WAIT_MS = 60_000;
const CLOSED_FRAME = 'nylorun.closed';

interface StreamRequest {
  target: string;
  cursor: string | null | undefined;
  idleTimeoutMs: number;
  signal: AbortSignal | undefined;
}

function invalidStream(problem: string): NexusError {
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
async function* readFrames(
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
    const type = reply.headers.get('content-type')?.toLowerCase();
    if (!reply.body || !type?.startsWith('text/event-stream')) {
      throw invalidStream('has another content type');
    }
    const reader = reply.body.getReader();
    const split = frameSplitter();
    try {
      const read = async () => (await watched(reader.read())).value;
      for (let chunk = await read(); chunk; chunk = await read()) yield* split(chunk);
    } finally {
      reader.cancel().catch(() => {});
    }
  } finally {
    signal?.removeEventListener('abort', abort);
    abort();
  }
}

function parseEnvelope(host: Host, data: string): NylorunEvent {
  try {
    const envelope = host.parseJson(data);
    if (isJsonObject(envelope)) return envelope as NylorunEvent;
  } catch {
    // The parser's message would quote the frame.
  }
  throw invalidStream('has a frame that is not a JSON object');
}

/** Yields each event once and in order, over as many connections as it takes, until `signal`. */
export async function* follow(
  host: Host,
  path: string,
  options: NylorunFollowOptions,
): AsyncGenerator<NylorunEvent, void, undefined> {
  const { signal, onReconnect, idleTimeoutMs = DEFAULT_IDLE_TIMEOUT_MS } = options;
  numberSetting('idleTimeoutMs', idleTimeoutMs, 1, MAX_TIMER_MS);
  let cursor = options.cursor && headerValue('cursor', options.cursor);
  let lastSeq = -1;
  /** Connections since the host last sent an event or a keepalive. */
  let fruitless = 0;

  function* unseen(event: NylorunEvent, position: string): Generator<NylorunEvent> {
    if (event.seq <= lastSeq || signal?.aborted) return;
    [cursor, lastSeq, fruitless] = [position, event.seq, 0];
    yield event;
  }

  async function* listen(): AsyncGenerator<NylorunEvent, NexusError> {
    const request = { target: `${path}/events`, cursor, idleTimeoutMs, signal };
    for await (const frame of readFrames(host, request)) {
      if (!frame) fruitless = 0;
      else if (frame.event === CLOSED_FRAME) {
        host.forgetToken();
        return new NexusError('STREAM_CLOSED', 'the credential has expired or was revoked');
      } else if (frame.id !== undefined || !frame.event?.startsWith('nylorun.')) {
        const event = parseEnvelope(host, frame.data);
        yield* unseen(event, frame.id ?? event.cursor);
      }
    }
    return new NexusError('STREAM_CLOSED', 'the host ended the stream', { retryable: true });
  }

  // An older host resets the stream, before any frame, when the backlog is more than it can buffer.
  async function* catchUp(): AsyncGenerator<NylorunEvent> {
    try {
      for await (const page of new History(host, path).pages({ cursor, signal })) {
        for (const event of page.items) yield* unseen(event, event.cursor);
      }
    } catch (error) {
      // The next connection meets the same trouble, and judges it.
      if (!(error instanceof NexusError)) throw error;
    }
  }

  while (!signal?.aborted) {
    fruitless++;
    let reason: NexusError;
    try {
      reason = yield* listen();
    } catch (error) {
      if (signal?.aborted) return;
      if (!(error instanceof NexusError) || !(error.retryable || error.status >= 500)) throw error;
      reason = error;
    }
    onReconnect?.(reason);
    if (fruitless > 1 && reason.code === 'NETWORK_ERROR') yield* catchUp();
    // A follower retries for ever, so a `Retry-After` may only lengthen its wait.
    const floorMs = backoffMs(host.retryBaseMs, Math.max(1, fruitless));
    const waitMs = Math.max(floorMs, reason.retryAfterMs ?? 0);
    await sleep(Math.min(waitMs, MAX_WAIT_MS), signal).catch(() => {});
  }
}
