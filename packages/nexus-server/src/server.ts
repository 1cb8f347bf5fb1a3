import { setMaxListeners } from 'node:events';
import { createFirstKey, type IssuedKey } from './core/access/keys.js';
import { type KeySource, loadKeyring } from './core/encryption/load-keyring.js';
import { keepSweeping } from './core/governance/sweep.js';
import { DEFAULT_WAIT_MS } from './core/otlp/limits.js';
import { keepSettling } from './core/otlp/settle.js';
import { createService, type Service, type ServiceOptions } from './core/service.js';
import { createApp } from './http/app.js';
import { listenHttp } from './http/listen.js';
import type { Listener, ListenOptions } from './listener.js';
import { openStore } from './store/store.js';

/** Within the 30 s that Kubernetes allows between SIGTERM and SIGKILL. */
const SHUTDOWN_GRACE_MS = 20_000;

export interface ServerOptions extends KeySource, ListenOptions, ServiceOptions {
  grpcPort?: number;
  consoleDir: string;
  /** How long a trace must be quiet before its OTLP spans become events. */
  otlpWaitMs?: number;
  /** Saves the key of an empty store, before it is committed. */
  keepFirstKey?: (issued: IssuedKey) => void;
}

export interface RunningServer {
  url: string;
  /** `host:port`, if gRPC is on. */
  grpcAddress: string | undefined;
  /** Present on the start that found the store empty. */
  firstKey: string | undefined;
  /** Lets running requests finish, then closes the store. */
  close(): Promise<void>;
}

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const store = await openStore(options);
  const stop = new AbortController();
  // Every open stream listens.
  setMaxListeners(0, stop.signal);
  const listeners: Listener[] = [];
  const chores: Promise<void>[] = [];
  let service: Service | undefined;
  const close = async () => {
    stop.abort();
    const deadline = AbortSignal.timeout(SHUTDOWN_GRACE_MS);
    await Promise.all([...chores, ...listeners.map((listener) => listener.close(deadline))]);
    await Promise.all([service?.scans.close(), service?.otlp.close()]);
    await store.close();
  };

  try {
    service = await createService(store, await loadKeyring(store, options), stop.signal, options);
    const { consoleDir, otlpWaitMs = DEFAULT_WAIT_MS } = options;
    listeners.push(await listenHttp(createApp(service, consoleDir, otlpWaitMs), options));
    if (options.grpcPort !== undefined) {
      const { listenGrpc } = await import('./grpc/listen.js');
      listeners.push(await listenGrpc(service, { ...options, port: options.grpcPort }));
    }
    // Last, so that a start that fails does not use up the key that is shown only once.
    const firstKey = (await createFirstKey(store, options.keepFirstKey))?.key;
    chores.push(keepSweeping(service), keepSettling(service, otlpWaitMs));
    const host = options.host.includes(':') ? `[${options.host}]` : options.host;
    const [http, grpcAddress] = listeners.map(({ port }) => `${host}:${port}`);
    return { url: `http://${http}`, grpcAddress, firstKey, close };
  } catch (error) {
    await close();
    throw error;
  }
}
