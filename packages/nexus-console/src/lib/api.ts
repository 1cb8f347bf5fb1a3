import { NexusClient, NexusError } from '@rainlib/nexus-sdk';

/** The SDK's client without its writing methods. */
export type Reader = Pick<
  NexusClient,
  | 'listOperations'
  | 'listTraces'
  | 'listTraceSpans'
  | 'listSessions'
  | 'listSessionEvents'
  | 'iterateSessionEvents'
  | 'getSpanContent'
>;

/** A person is waiting and can press Retry, so one quiet retry is enough. */
const MAX_ATTEMPTS = 2;

/** The console is served from the API's own base URL, whatever prefix a proxy gives it. */
export function baseUrl(): string {
  return location.origin + location.pathname.replace(/\/(index\.html)?$/, '');
}

/** Throws CONFIG_INVALID for a key that cannot travel in a header. */
export function createReader(apiKey: string, onRejected: () => void): Reader {
  return new NexusClient({
    baseUrl: baseUrl(),
    apiKey,
    dangerouslyAllowBrowser: true,
    maxAttempts: MAX_ATTEMPTS,
    fetch: async (url, init) => {
      // Bodies can be erased on the server, so the browser's cache must not keep them.
      const response = await fetch(url, { ...init, cache: 'no-store' });
      if (response.status === 401) onRejected();
      return response;
    },
  });
}

export function describeError(error: unknown): string {
  if (!(error instanceof NexusError)) return String(error);
  if (error.code === 'NETWORK_ERROR') return 'The server cannot be reached.';
  if (error.code === 'TIMEOUT') return 'The server did not answer in time.';
  return error.requestId ? `${error.message} (request ${error.requestId})` : error.message;
}
