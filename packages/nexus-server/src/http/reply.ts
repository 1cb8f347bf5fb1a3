import type { Caller } from '../core/access/caller.js';
import type { Service } from '../core/service.js';
import type { RequestContext } from './context.js';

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
