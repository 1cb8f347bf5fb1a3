import { once } from 'node:events';
import {
  createServer,
  type Http2ServerRequest,
  type Http2ServerResponse,
  type Http2Session,
} from 'node:http2';
import type { AddressInfo, Socket } from 'node:net';
import { Code, ConnectError, createConnectRouter, createContextValues } from '@connectrpc/connect';
import {
  universalRequestFromNodeRequest,
  universalResponseToNodeResponse,
} from '@connectrpc/connect-node';
import { MAX_MESSAGE_BYTES } from '@rainlib/nexus-sdk/internal';
import { Refusal } from '../core/refusal.js';
import type { Service } from '../core/service.js';
import type { Listener, ListenOptions } from '../listener.js';
import { MeteringService } from './generated/evidence_pb.js';
import { Health } from './generated/health_pb.js';
import { Inflow } from './inflow.js';
import {
  authorizeCall,
  callError,
  evidenceService,
  healthService,
  MESSAGE_ANSWERED,
} from './services.js';

/** The least that HTTP/2 recommends. */
const MAX_STREAMS_PER_CONNECTION = 100;
/** The default of 64 KiB would cost a round trip for every few events. */
const WINDOW_BYTES = 1_048_576;
/** Finds peers that vanished while their stream was idle. */
const TCP_KEEP_ALIVE_MS = 60_000;

/** A health check needs no key, and holds only a service's name. */
const MAX_HEALTH_BYTES = 1024;

function callHandler(service: Service, timeoutMs: number) {
  const { handlers } = createConnectRouter({
    connect: false,
    grpcWeb: false,
    readMaxBytes: MAX_MESSAGE_BYTES,
    // Each would be kept as an object, and nothing reads them.
    binaryOptions: { readUnknownFields: false },
  }).service(MeteringService, evidenceService(service));

  const health = createConnectRouter({
    connect: false,
    grpcWeb: false,
    readMaxBytes: MAX_HEALTH_BYTES,
  }).service(Health, healthService(service));

  return async (request: Http2ServerRequest, response: Http2ServerResponse) => {
    const handler = [...handlers, ...health.handlers].find(
      ({ requestPath }) => requestPath === request.url,
    );
    // gRPC clients read a 404 as UNIMPLEMENTED.
    if (!handler) return void response.writeHead(404).end();
    const itemsField = handler.method.input.field.items?.number ?? 0;
    let inflow: Inflow | undefined;

    /** Reads nothing from a caller without a key. */
    async function* admit(header: Headers) {
      const caller = await authorizeCall(service, header);
      const reservation = service.budget.reserve(caller);
      inflow = new Inflow({ reservation, timeoutMs, stopping: service.stopping, itemsField });
      try {
        yield* inflow.read(request);
      } catch (error) {
        throw error instanceof Refusal
          ? callError(service, error)
          : ConnectError.from(error, Code.Canceled);
      }
    }

    try {
      const values = createContextValues().set(MESSAGE_ANSWERED, () => inflow?.release());
      const call = universalRequestFromNodeRequest(request, response, undefined, values);
      const needsKey = handlers.includes(handler);
      const reply = await handler(needsKey ? { ...call, body: admit(call.header) } : call);
      await universalResponseToNodeResponse(reply, response);
    } catch {
      // Our own failures have been answered above. What is left is a peer that broke the stream.
      request.stream.destroy();
    } finally {
      inflow?.release();
    }
  };
}

/** Serves gRPC over HTTP/2 without TLS, which is a proxy's job as it is for REST. */
export async function listenGrpc(service: Service, options: ListenOptions): Promise<Listener> {
  const server = createServer(
    {
      settings: {
        maxConcurrentStreams: MAX_STREAMS_PER_CONNECTION,
        initialWindowSize: WINDOW_BYTES,
      },
    },
    callHandler(service, options.requestTimeoutMs),
  );
  const sessions = new Set<Http2Session>();
  const sockets = new Set<Socket>();
  server.on('connection', (socket: Socket) => {
    sockets.add(socket.setKeepAlive(true, TCP_KEEP_ALIVE_MS));
    socket.on('close', () => sockets.delete(socket));
  });
  server.on('session', (session) => {
    sessions.add(session.on('close', () => sessions.delete(session)));
    session.setLocalWindowSize(WINDOW_BYTES);
  });
  await once(server.listen(options.port, options.host), 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    async close(deadline) {
      deadline.addEventListener('abort', () => {
        for (const socket of sockets) socket.destroy();
      });
      const closed = once(server.close(), 'close');
      for (const session of sessions) session.close();
      await closed;
    },
  };
}
