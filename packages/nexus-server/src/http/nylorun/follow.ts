import { setTimeout as sleep } from 'node:timers/promises';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import type { Reservation } from '../../core/load/byte-budget.js';
import { MAX_LIMIT, type SessionLog } from '../../core/nylorun/session-log.js';
import { explain, type Service } from '../../core/service.js';
import type { Position } from '../../store/keyset.js';
import {
  authorizeRequest,
  COMMON_HEADERS,
  type RequestContext,
  STALLED_READER_MS,
} from '../context.js';
import { admit } from './admit.js';

/** Asking the database is what lets any server of a fleet follow any session. */
const POLL_MS = 250;
/** As Nylorun's, on which its clients set their watchdogs. */
export const KEEPALIVE_MS = 15_000;
/** A follower holds one page, or one event if that is larger, until its reader has taken it. */
const FOLLOWER_PAGE_BYTES = 262_144;

const REVOKED_FRAME = 'event: nylorun.closed\ndata: {"reason":"revoked"}\n\n';

/** Resolves when the bytes have left this process, or the connection has closed. */
function send({ env: { incoming, outgoing } }: RequestContext, bytes: Buffer | string) {
  return new Promise<void>((resolve) => {
    const done = () => {
      incoming.socket.off('close', done);
      resolve();
    };
    if (incoming.socket.destroyed) return done();
    incoming.socket.on('close', done);
    outgoing.write(bytes, done);
  });
}

/** The next frames, or only their size if there is no room to hold them. */
async function nextFrames(
  service: Service,
  c: RequestContext,
  log: SessionLog,
  after: Position | undefined,
  reservation: Reservation,
) {
  const caller = await authorizeRequest(service, c, 'metering.view');
  const query = { after, limit: MAX_LIMIT, maxBytes: FOLLOWER_PAGE_BYTES };
  const { items, position, tail } = await log.read(caller, query);
  const texts = items.map(
    ({ cursor, type, json }) => `id: ${cursor}\nevent: ${type}\ndata: ${json}\n\n`,
  );
  const frames = Buffer.from(texts.join(''));
  const fits = frames.length === 0 || reservation.tryTake(frames.length);
  return { frames: fits ? frames : undefined, size: frames.length, position, tail };
}

async function stream(
  service: Service,
  c: RequestContext,
  admitted: Awaited<ReturnType<typeof admit>>,
) {
  const { tenant } = admitted.caller;
  // A tenant's followers share as one key does, which leaves room for its other reads.
  const reservation = service.replyBudget.reserve({ id: `followers of ${tenant}`, tenant });
  let position = admitted.after;
  let lastKeepalive = Date.now();
  let wantedBytes = 0;
  try {
    while (!service.stopping.aborted && !c.env.incoming.socket.destroyed) {
      if (Date.now() - lastKeepalive >= KEEPALIVE_MS) {
        lastKeepalive = Date.now();
        await send(c, ': keepalive\n\n');
      }
      // A page that found no room is not built again until there is some.
      const hasRoom = wantedBytes === 0 || reservation.tryTake(wantedBytes);
      reservation.release();
      const page = hasRoom
        ? await nextFrames(service, c, admitted.log, position, reservation)
        : undefined;
      if (page) wantedBytes = page.frames ? 0 : page.size;
      if (page?.frames) {
        position = page.position;
        if (page.size > 0) await send(c, page.frames);
        reservation.release();
        if (!page.tail) continue;
      }
      await sleep(POLL_MS);
    }
  } catch (error) {
    // On any other failure the stream just ends, and the client resumes from its last event.
    const { status } = explain(service, error, c.get('requestId'));
    if (status === 401) await send(c, REVOKED_FRAME);
  } finally {
    reservation.release();
  }
}

/** Streams a session's events from a cursor on, until the client, its key or the server goes. */
export async function follow(service: Service, c: RequestContext): Promise<Response> {
  const admitted = await admit(service, c);
  const headers = { 'Content-Type': 'text/event-stream', 'X-Accel-Buffering': 'no' };
  const { incoming, outgoing } = c.env;
  if (incoming.method === 'HEAD') return c.body(null, 200, headers);
  const leave = service.followers.join(admitted.caller.tenant);
  // Written to the socket directly: a web stream between would buffer pages that nothing counts.
  outgoing.writeHead(200, { ...COMMON_HEADERS, ...headers, 'X-Request-Id': c.get('requestId') });
  outgoing.setTimeout(STALLED_READER_MS).flushHeaders();
  void stream(service, c, admitted).finally(() => {
    leave();
    outgoing.end();
  });
  return RESPONSE_ALREADY_SENT;
}
