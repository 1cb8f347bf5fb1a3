// What one tenant can do to a server without passing any of its limits.

import { once } from 'node:events';
import { connect as connectHttp2 } from 'node:http2';
import { connect, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { encodeEvidenceBatch, replayEventSpan } from '@rainlib/nexus-sdk';
import type { TestServer } from '../../../e2e/support/server.js';
import { call } from './deployment.js';
import { timeOf, traceOf } from './events.js';

const MIB = 1_048_576;
const BATCH_PATH = '/v1/metering/operations/op/evidence:batchReport';
/** How long a stalled connection is left open. */
const STALL_MS = 3000;

const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));

/** A batch of events, numbered from `first`. */
export function batchOf(first: number, payloads: unknown[], sessionId = 's'): Uint8Array {
  return encodeEvidenceBatch(
    payloads.map((payload, offset) => {
      const sequence = first + offset;
      const spanId = sequence.toString(16).padStart(16, '0');
      const ids = { sessionId, eventId: spanId, spanId, traceId: traceOf('s'), sequence };
      const kind = {
        type: 'message.completed',
        schema: 'ai.chat.v1',
        contentCapture: 'FULL',
      } as const;
      const span = replayEventSpan({ ...ids, ...kind, occurredAt: timeOf(sequence), payload });
      return { eventKey: spanId, span };
    }),
  );
}

/** One character beyond Latin-1 doubles what a string takes in the heap. */
const LARGE_TEXT = `会${'x'.repeat(1_000_000)}`;

/** Gives one session a body that is all small objects, and session `s` 60 MB of text. */
export async function storeLargeSession(server: TestServer): Promise<void> {
  const objects = { usage: {}, role: 'user', content: Array(340_000).fill({}) };
  await call(server, 'POST', BATCH_PATH, batchOf(1, [objects], 'objects'));
  for (let first = 2; first <= 61; first += 4) {
    await call(server, 'POST', BATCH_PATH, batchOf(first, Array(4).fill(LARGE_TEXT)));
  }
}

function send({ url, key }: TestServer, head: string, body: Uint8Array = Buffer.alloc(0)): Socket {
  const socket = connect(Number(new URL(url).port), '127.0.0.1').on('error', () => {});
  const headers = `Host: nexus\r\nNylorun-Protocol: 8\r\nAuthorization: Bearer ${key}`;
  socket.write(Buffer.concat([Buffer.from(`${head}\r\n${headers}\r\n\r\n`), body]));
  return socket;
}

async function stall(sockets: Socket[]): Promise<void> {
  await sleep(STALL_MS);
  for (const socket of sockets) socket.destroy();
}

const answered = (sockets: Socket[]) =>
  Promise.all(sockets.map((socket) => once(socket, 'data').then(() => socket.destroy())));

function postGzip(server: TestServer, count: number, gzipped: Uint8Array, missing = 0): Socket[] {
  const length = `Content-Length: ${gzipped.length + missing}`;
  const head = `POST ${BATCH_PATH} HTTP/1.1\r\nContent-Encoding: gzip\r\n${length}`;
  return times(count, () => send(server, head, gzipped));
}

async function sendEmptyItems({ grpcAddress, key }: TestServer): Promise<void> {
  const session = connectHttp2(`http://${grpcAddress}`);
  const stream = session.request({
    ':method': 'POST',
    ':path': '/nexus.metering.v1.MeteringService/BatchReportEvidence',
    'content-type': 'application/grpc',
    authorization: `Bearer ${key}`,
  });
  stream.write(Buffer.from([0, 0, 0x40, 0, 0]));
  stream.resume().end(Buffer.alloc(4 * MIB, Buffer.from([0x1a, 0])));
  await once(stream, 'trailers');
  session.destroy();
}

export const MISBEHAVIOURS: Record<string, (server: TestServer) => Promise<unknown>> = {
  '32 unfinished gzip uploads of 4 MiB': (server) =>
    stall(postGzip(server, 32, gzipSync(' '.repeat(4 * MIB)).subarray(0, -8), 8)),
  '12 requests of 1.7 million empty items': (server) =>
    answered(postGzip(server, 12, gzipSync(`{"items":[${'{},'.repeat(1_700_000)}{}]}`))),
  '500 requests of 4,900 empty items': (server) =>
    answered(postGzip(server, 500, gzipSync(`{"items":[${'{},'.repeat(4900)}{}]}`))),
  '4 gRPC messages of 2 million empty items': (server) =>
    Promise.all(times(4, () => sendEmptyItems(server))),
  'A body in 500,000 chunks': (server) => {
    const chunks = Buffer.from(`${'1\r\n \r\n'.repeat(500_000)}0\r\n\r\n`);
    return answered([
      send(server, `POST ${BATCH_PATH} HTTP/1.1\r\nTransfer-Encoding: chunked`, chunks),
    ]);
  },
  '64 batches of 4 MB at once': (server) =>
    answered(postGzip(server, 64, gzipSync(batchOf(2, Array(4).fill(LARGE_TEXT))))),
  '64 small batches that conflict with 60 MB': (server) =>
    answered(postGzip(server, 64, gzipSync(batchOf(2, Array(60).fill('small'))))),
  '150 followers that do not read': (server) =>
    stall(times(150, () => send(server, 'GET /v1/sessions/s/events HTTP/1.1'))),
  '60 pages of bodies that are not read': (server) =>
    stall(times(60, () => send(server, 'GET /v1/metering/session-contents?session_id=s HTTP/1.1'))),
  '20 Nylorun pages for an absent agent': (server) =>
    answered(times(20, () => send(server, 'GET /v1/sessions/s/items?agent=nobody HTTP/1.1'))),
  '6 Nylorun pages of 340,000 objects': (server) =>
    answered(times(6, () => send(server, 'GET /v1/sessions/objects/items HTTP/1.1'))),
  '12 searches of 60 MB': (server) =>
    Promise.all(
      times(12, () => call(server, 'POST', '/v1/metering/sessions:search', '{"text":"y"}')),
    ),
};
