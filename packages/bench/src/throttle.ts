import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';

/** Small enough that connections share the link evenly. */
const PACKET_BYTES = 4096;
/** Lets the link make up for a timer that fired late. */
const SLACK_MS = 20;

export interface Throttle {
  url: string;
  /** What has crossed the link, and the time from the first byte to the last. */
  carried(): { bytes: number; seconds: number };
  close(): void;
}

/** A loopback proxy whose connections share one uplink of fixed capacity. */
export async function startThrottle(upstream: string, bytesPerSecond: number): Promise<Throttle> {
  let bytes = 0;
  let start: number | undefined;
  let freeAt = 0;

  async function* slowly(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    for await (const chunk of chunks) {
      for (let at = 0; at < chunk.length; at += PACKET_BYTES) {
        const packet = chunk.subarray(at, at + PACKET_BYTES);
        const now = performance.now();
        start ??= now;
        freeAt = Math.max(freeAt, now - SLACK_MS) + (1000 * packet.length) / bytesPerSecond;
        await sleep(Math.max(0, freeAt - now));
        bytes += packet.length;
        yield packet;
      }
    }
  }

  const { hostname, port } = new URL(upstream);
  const server = createServer((client) => {
    const backend = connect(Number(port), hostname);
    pipeline(client, slowly, backend, () => backend.destroy());
    pipeline(backend, client, () => client.destroy());
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    carried: () => ({ bytes, seconds: (freeAt - (start ?? freeAt)) / 1000 }),
    close: () => server.close(),
  };
}
