import { setTimeout as sleep } from 'node:timers/promises';
import { streamSSE } from 'hono/streaming';
import { MAX_LIMIT } from '../../core/nylorun/session-log.js';
import { explain, type Service } from '../../core/service.js';
import type { RequestContext } from '../context.js';
import { admit, authorizeReader } from './admit.js';

/** Asking the database is what lets any server of a fleet follow any session. */
const POLL_MS = 250;
/** As Nylorun's, on which its clients set their watchdogs. */
export const KEEPALIVE_MS = 15_000;

const REVOKED_FRAME = 'event: nylorun.closed\ndata: {"reason":"revoked"}\n\n';

/** Streams a session's events from a cursor on, until the client, its key or the server goes. */
export async function follow(service: Service, c: RequestContext): Promise<Response> {
  const { log, after } = await admit(service, c);
  const { outgoing } = c.env;
  c.header('X-Accel-Buffering', 'no');
  return streamSSE(c, async (stream) => {
    let position = after;
    let lastKeepalive = Date.now();
    try {
      // A HEAD request ends its reply without ever reading the stream.
      while (!service.stopping.aborted && !outgoing.destroyed && !outgoing.writableEnded) {
        const caller = await authorizeReader(service, c);
        const page = await log.read(caller, { after: position, limit: MAX_LIMIT });
        position = page.position;
        for (const { cursor, type, json } of page.items) {
          await stream.write(`id: ${cursor}\nevent: ${type}\ndata: ${json}\n\n`);
        }
        if (Date.now() - lastKeepalive >= KEEPALIVE_MS) {
          lastKeepalive = Date.now();
          await stream.write(': keepalive\n\n');
        }
        if (page.tail) await sleep(POLL_MS);
      }
    } catch (error) {
      // On any other failure the stream just ends, and the client resumes from its last event.
      const { status } = explain(service, error, c.get('requestId'));
      if (status === 401) await stream.write(REVOKED_FRAME);
    }
  });
}
