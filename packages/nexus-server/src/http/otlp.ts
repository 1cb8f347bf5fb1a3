import {
  encodingOf,
  MAX_REQUEST_BYTES,
  OTLP_JSON,
  PROTOBUF,
  type Signal,
} from '@rainlib/nexus-otlp';
import { Hono } from 'hono';
import { receive } from '../core/otlp/receive.js';
import { RPC_CODES } from '../core/refusal.js';
import { explain, type Service } from '../core/service.js';
import { readBytes } from './body.js';
import { type App, authorizeRequest, markError, type RequestContext } from './context.js';

const WRONG_TYPE = `Content-Type must be ${PROTOBUF.contentType} or ${OTLP_JSON.contentType}`;
const IF_TOO_LARGE = "lower the exporter's batch size";

function refuse(
  c: RequestContext,
  status: keyof typeof RPC_CODES,
  code: string,
  message: string,
): Response {
  const { failure, contentType } = encodingOf(c.req.header('content-type')) ?? PROTOBUF;
  markError(c, status, code);
  const body = failure(RPC_CODES[status], message);
  return c.body(body, status, { 'Content-Type': contentType });
}

/** OTLP over HTTP, at the paths that exporters use by default. */
export function otlpRoutes(service: Service, waitMs: number): App {
  /** `signal` is undefined for metrics, which some libraries send unasked, and which are dropped. */
  async function serve(c: RequestContext, signal?: Signal): Promise<Response> {
    const caller = await authorizeRequest(service, c, 'metering.report');
    const encoding = encodingOf(c.req.header('content-type'));
    if (!encoding) return refuse(c, 415, 'REQUEST_INVALID', WRONG_TYPE);
    const { contentType, success } = encoding;
    const reservation = service.budget.reserve(caller);
    try {
      const body = await readBytes(c.env.incoming, reservation, MAX_REQUEST_BYTES, IF_TOO_LARGE);
      const request = { caller, contentType, body, reservation };
      const partial = signal && (await receive(service, { ...request, signal }, waitMs));
      return c.body(success(signal ?? 'traces', partial), 200, { 'Content-Type': contentType });
    } finally {
      reservation.release();
    }
  }

  const app: App = new Hono();
  app.post('/v1/traces', (c) => serve(c, 'traces'));
  app.post('/v1/logs', (c) => serve(c, 'logs'));
  app.post('/v1/metrics', (c) => serve(c));
  return app.onError((error, c) => {
    const { status, code, message } = explain(service, error, c.get('requestId'));
    return refuse(c, status, code, message);
  });
}
