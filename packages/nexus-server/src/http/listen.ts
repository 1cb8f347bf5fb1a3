import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import type { Listener, ListenOptions } from '../listener.js';
import type { App } from './context.js';

/** No honest client needs longer to send its headers. */
const HEADERS_TIMEOUT_MS = 10_000;
/** Above the 60 s for which common load balancers keep an idle connection. */
const KEEP_ALIVE_TIMEOUT_MS = 65_000;
/** How often timeouts are looked for and, during shutdown, connections that have fallen idle. */
const CHECK_INTERVAL_MS = 250;

export async function listenHttp(app: App, options: ListenOptions): Promise<Listener> {
  const server = createServer(
    {
      requestTimeout: options.requestTimeoutMs,
      headersTimeout: Math.min(HEADERS_TIMEOUT_MS, options.requestTimeoutMs),
      keepAliveTimeout: KEEP_ALIVE_TIMEOUT_MS,
      connectionsCheckingInterval: CHECK_INTERVAL_MS,
    },
    // Node discards the rest of a refused body by itself. The adapter would cut the connection
    // instead, and a client that is still sending would never see the refusal.
    getRequestListener(app.fetch, { autoCleanupIncoming: false }),
  );
  await once(server.listen(options.port, options.host), 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    async close(deadline) {
      const closing = setInterval(() => server.closeIdleConnections(), CHECK_INTERVAL_MS);
      deadline.addEventListener('abort', () => server.closeAllConnections());
      await once(server.close(), 'close');
      clearInterval(closing);
    },
  };
}
