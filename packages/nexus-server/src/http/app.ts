import { randomUUID } from 'node:crypto';
import { type Handler, Hono, type MiddlewareHandler } from 'hono';
import { routePath } from 'hono/route';
import { TrieRouter } from 'hono/router/trie-router';
import { refuseWrongGuesses } from '../core/fields.js';
import { Refusal } from '../core/refusal.js';
import { explain, type Service } from '../core/service.js';
import { readJson } from './body.js';
import { consoleFiles } from './console.js';
import {
  type App,
  authorizeRequest,
  COMMON_HEADERS,
  errorReply,
  type HttpEnv,
  heldReply,
  readParameters,
} from './context.js';
import { nylorunRoutes } from './nylorun/routes.js';
import { openApiDocument } from './openapi.js';
import { otlpRoutes } from './otlp.js';
import { METERING_PREFIX, type Route, routes } from './routes.js';

/** Logs the route's pattern and never its URL, so no identifier, key or body is written. */
function frame({ log, metrics }: Service): MiddlewareHandler<HttpEnv> {
  return async (c, next) => {
    const started = performance.now();
    const requestId = randomUUID();
    c.set('requestId', requestId);
    c.header('X-Request-Id', requestId);
    for (const [name, value] of Object.entries(COMMON_HEADERS)) c.header(name, value);
    await next();
    const { status } = c.res;
    const ms = performance.now() - started;
    const entry = {
      request_id: requestId,
      method: c.req.method,
      route: routePath(c),
      status,
      code: c.get('errorCode'),
      key_id: c.get('keyId'),
      ms: Math.round(ms),
    };
    metrics?.timeRequest(entry.route, status, ms);
    if (entry.code) metrics?.countRefusal(entry.code);
    log[status < 400 ? 'debug' : 'info'](entry, 'request');
  };
}

function serveRoute(service: Service, route: Route): Handler<HttpEnv> {
  const names = Object.keys(route.parameters.shape);
  return async (c) => {
    const caller = await authorizeRequest(service, c, route.permission);
    // An erasure that ignored `?customer=` would erase everyone's part of the session.
    const refusesGuesses = route.kind === 'list' || route.permission === 'governance.erase';
    if (refusesGuesses) refuseWrongGuesses((name) => Boolean(c.req.query(name)), names);
    const parameters = readParameters(c, names);
    const reservation = service.budget.reserve(caller);
    try {
      const body = route.body && (await readJson(c.env.incoming, reservation));
      const handle = () => route.handle(service, caller, parameters, body);
      if (route.kind === 'write') return c.json(await handle());
      const reply = await service.reads.run(caller.environment, handle);
      const json = typeof reply === 'string' ? reply : JSON.stringify(reply);
      return heldReply(service, c, caller, json);
    } finally {
      reservation.release();
    }
  };
}

export function createApp(service: Service, consoleDirectory: string, otlpWaitMs: number): App {
  // The default router reads the colon in `spans:report` as the start of a parameter.
  const app: App = new Hono({ router: new TrieRouter() });
  app.use(frame(service));
  for (const route of routes) {
    const path = METERING_PREFIX + route.path.replace(/{(\w+)}/g, ':$1');
    app.on(route.method, path, serveRoute(service, route));
  }
  app.route('/', nylorunRoutes(service));
  app.route('/', otlpRoutes(service, otlpWaitMs));
  app.get('/healthz', async (c) => {
    await service.store.ping();
    return c.json({ status: 'ok' });
  });
  if (service.metrics) {
    const { registry } = service.metrics;
    const headers = { 'Content-Type': registry.contentType };
    app.get('/metrics', async (c) => c.body(await registry.metrics(), 200, headers));
  }
  app.get('/openapi.json', (c) => c.json(openApiDocument()));
  app.get('*', consoleFiles(consoleDirectory));

  app.notFound(() => {
    throw new Refusal('NOT_FOUND', 'no route has this method and path; see /openapi.json');
  });
  app.onError((error, c) => {
    const requestId = c.get('requestId');
    const { code, message, reason, status } = explain(service, error, requestId);
    return errorReply(c, status, { code, message, request_id: requestId, reason });
  });
  return app;
}
