// A loopback stand-in for every contender's backend. It does the same work for each: it reads the
// whole body and collects the events' markers, without parsing. It exits when its input closes.

import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gunzipSync } from 'node:zlib';

const MARKER = /nxb-\d{7}/g;
const EVENT_KEY = /"event_key":("[^"]*")/g;

const markers = new Set<number>();
/** Of uploads, after decompression. */
let bytes = 0;
/** While set, every upload is answered with 503 and not counted. */
let isDown = false;

function acknowledge(body: string): string {
  const acks = Array.from(
    body.matchAll(EVENT_KEY),
    ([, key]) => `{"event_key":${key},"accepted":true}`,
  );
  return `{"acknowledgements":[${acks}],"accepted_count":${acks.length}}`;
}

function control(path: string): string {
  const counts = JSON.stringify({ events: markers.size, bytes });
  if (path === '/count') markers.clear();
  else if (path === '/bytes') bytes = 0;
  else isDown = path === '/down';
  return counts;
}

async function reply(request: IncomingMessage): Promise<[status: number, body: string]> {
  const { url = '', headers } = request;
  const raw = Buffer.concat(await request.toArray());
  if (['/count', '/bytes', '/down', '/up'].includes(url)) return [200, control(url)];
  if (isDown) return [503, '{}'];
  const body = (headers['content-encoding'] === 'gzip' ? gunzipSync(raw) : raw).toString('latin1');
  bytes += body.length;
  for (const marker of body.match(MARKER) ?? []) markers.add(Number(marker.slice(4)));
  if (url.includes('evidence:batchReport')) return [200, acknowledge(body)];
  return [200, headers['content-type']?.includes('protobuf') ? '' : '{}'];
}

const server = createServer((request, response) => {
  const isProtobuf = request.headers['content-type']?.includes('protobuf');
  const headers = { 'content-type': isProtobuf ? 'application/x-protobuf' : 'application/json' };
  reply(request).then(
    ([status, body]) => response.writeHead(status, headers).end(body),
    () => response.destroy(),
  );
});
server.listen(0, '127.0.0.1', () => {
  console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
});
process.stdin.resume().on('end', () => process.exit());
