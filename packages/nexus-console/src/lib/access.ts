import { NexusClient, NexusError } from '@rainlib/nexus-sdk';
import { QueryClient } from '@tanstack/react-query';
import { createContext, use } from 'react';
import { Observable } from './observable.js';

/** The SDK's client without its writing methods. */
export type Reader = Pick<
  NexusClient,
  | Extract<keyof NexusClient, `list${string}` | `iterate${string}`>
  | 'searchSessions'
  | 'stats'
  | 'getSpanContent'
>;

/** A person is waiting and can press Retry, so one quiet retry is enough. */
const MAX_ATTEMPTS = 2;

/** How often Follow asks. With the time of a reply, a new event shows within two seconds. */
export const FOLLOW_INTERVAL_MS = 1000;

/** The console is served from the API's own base URL, whatever prefix a proxy gives it. */
function baseUrl(): string {
  return location.origin + location.pathname.replace(/\/(index\.html)?$/, '');
}

/** A proxy that wants a login of its own also answers 401, and that says nothing of the key. */
async function rejectsKey(response: Response): Promise<boolean> {
  if (response.status !== 401) return false;
  return (await response.clone().text()).includes('"UNAUTHENTICATED"');
}

/** Throws CONFIG_INVALID for a key that cannot travel in a header. */
function createReader(apiKey: string, onRejected: () => void): Reader {
  return new NexusClient({
    baseUrl: baseUrl(),
    apiKey,
    dangerouslyAllowBrowser: true,
    maxAttempts: MAX_ATTEMPTS,
    fetch: async (url, init) => {
      // Bodies can be erased on the server, so the browser's cache must not keep them.
      const response = await fetch(url, { ...init, cache: 'no-store' });
      if (await rejectsKey(response)) onRejected();
      return response;
    },
  });
}

interface Access {
  /** Each key has a cache of its own, so that nothing read with one is shown under another. */
  connection?: { reader: Reader; queries: QueryClient };
  /** Why the last key was dropped. */
  problem?: string | undefined;
  /** Changes with the key. */
  generation: number;
}

const QUERY_DEFAULTS = {
  // The SDK has already retried, and a server on this machine answers without a network.
  retry: false,
  networkMode: 'always',
  // Rows change only when the reader asks: by Reload, by Follow or by opening the page.
  refetchOnWindowFocus: false,
} as const;

export const access = new Observable<Access>({ generation: 0 });

/** For the pages, which are drawn only while there is a key, and anew for each. */
export const ReaderContext = createContext<Reader | undefined>(undefined);

export function useReader(): Reader {
  return use(ReaderContext) as Reader;
}

function publish(next: Omit<Access, 'generation'>): void {
  access.set({ ...next, generation: access.value.generation + 1 });
}

/** Several servers can share an origin under different prefixes. */
const storageName = () => `nexus.key ${baseUrl()}`;

/** A browser that blocks site data has no storage; the key then lasts until the page is reloaded. */
function storage(): Storage | undefined {
  try {
    return sessionStorage;
  } catch {
    return undefined;
  }
}

export function forgetKey(problem?: string): void {
  storage()?.removeItem(storageName());
  publish({ problem });
}

function connect(key: string, onBadKey: (problem: string) => void, problem?: string): void {
  try {
    const reader = createReader(key, () => {
      if (access.value.connection?.reader !== reader) return;
      onBadKey('The server does not know this key, or it was revoked.');
    });
    const queries = new QueryClient({ defaultOptions: { queries: QUERY_DEFAULTS } });
    storage()?.setItem(storageName(), key);
    publish({ connection: { reader, queries }, problem });
  } catch (error) {
    if (!(error instanceof NexusError)) throw error;
    onBadKey('That is not a key. A key has only ASCII letters, digits and punctuation.');
  }
}

/** Keeps the key for this browser tab. If it is a bad one, as in an old link, the last key returns. */
export function adoptKey(key: string): void {
  const last = storage()?.getItem(storageName());
  connect(key, (problem) => {
    if (!last || last === key) return forgetKey(problem);
    connect(last, forgetKey, 'The key in the link is not valid, so your own is still in use.');
  });
}

export function restoreKey(): void {
  const key = storage()?.getItem(storageName());
  if (key) adoptKey(key);
}
