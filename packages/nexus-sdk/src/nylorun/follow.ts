import { NexusError } from '../protocol/errors.js';
import { isJsonObject } from '../protocol/json-object.js';
import { MAX_TIMER_MS, sleep } from '../transport/abort.js';
import { backoffMs } from '../transport/backoff.js';
import { headerValue, numberSetting } from '../transport/settings.js';
import { invalidStream, readFrames } from './event-stream.js';
import type { Host } from './host.js';
import { History } from './pages.js';
import type { NylorunEvent, NylorunFollowOptions } from './types.js';

/** A host sends a keepalive every 15 s. */
const DEFAULT_IDLE_TIMEOUT_MS = 45_000;
/** A follower that obeyed a longer `Retry-After` would look dead. */
const MAX_WAIT_MS = 60_000;
const CLOSED_FRAME = 'nylorun.closed';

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
