import { Hono } from 'hono';
import * as z from 'zod';
import { version } from '../../../package.json';
import { wholeNumberText } from '../../core/fields.js';
import { MAX_LIMIT } from '../../core/nylorun/session-log.js';
import { parseWith } from '../../core/refusal.js';
import { explain, type Service } from '../../core/service.js';
import {
  type App,
  errorReply,
  heldReply,
  type RequestContext,
  readParameters,
} from '../context.js';
import { admit, PROTOCOL, Rejection, refuseBrowsers, rejectionOf } from './admit.js';
import { follow } from './follow.js';

const itemsQuery = z.object({
  limit: wholeNumberText(1, MAX_LIMIT).optional(),
  agent: z.string().optional(),
});

async function items(service: Service, c: RequestContext): Promise<Response> {
  const { caller, log, after } = await admit(service, c);
  const query = parseWith(itemsQuery, readParameters(c, Object.keys(itemsQuery.shape)));
  const { items, position, tail } = await log.read(caller, { after, ...query });
  const rest = JSON.stringify({
    cursor: position ? log.cursorAt(position) : null,
    // Nylorun leaves it out without a limit. We do too, unless a bound cut the page short.
    tail: query.limit === undefined && tail ? undefined : tail,
  });
  // The envelopes are text already, with their numbers spelled as they were reported.
  const body = `{"items":[${items.map((item) => item.json).join(',')}],${rest.slice(1)}`;
  return heldReply(service, c, caller, body);
}

/** Answers as a Nylorun runtime would, for every recorded session. */
export function nylorunRoutes(service: Service): App {
  const app: App = new Hono();
  app.get('/health', (c) => {
    refuseBrowsers(c);
    return c.json({ status: 'ok', service: 'nexus', version, protocol: PROTOCOL });
  });
  app.get('/v1/sessions/:session_id/items', (c) => items(service, c));
  app.get('/v1/sessions/:session_id/events', (c) => follow(service, c));
  app.get('/v1/sessions/:session_id/manifest', async (c) => {
    await admit(service, c);
    throw new Rejection(404, 'request_rejected', 'Nexus keeps no manifest for a session');
  });
  return app.onError((error, c) => {
    const requestId = c.get('requestId');
    const { status, code, message, fields } =
      error instanceof Rejection ? error : rejectionOf(explain(service, error, requestId));
    return errorReply(c, status, { status: 'rejected', code, message, requestId, ...fields });
  });
}
