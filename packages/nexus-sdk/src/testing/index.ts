import { http, type RequestHandler } from 'msw';
import { type MockFault, playFault } from './faults.js';
import { answer, ROUTES } from './routes.js';
import { MockStore, type ReceivedEvent } from './store.js';

export type { MockFault } from './faults.js';
export type { ReceivedEvent } from './store.js';

export interface ReceivedRequest {
  method: string;
  url: string;
  headers: Record<string, string>;
  /** Decompressed. */
  body: string;
}

export interface NexusMock {
  /** Give this to the client, with any key. */
  readonly baseUrl: string;
  /** Give these to MSW. They serve reports, batches, a session's events and bodies. */
  readonly handlers: RequestHandler[];
  /** What was stored, once each, in order of arrival. */
  readonly events: readonly ReceivedEvent[];
  /** Every request, retries included. */
  readonly requests: readonly ReceivedRequest[];
  /** Plays these faults on the next requests, in order. They replace any that are left. */
  fail(...faults: MockFault[]): void;
  /** Forgets events, requests and faults. */
  reset(): void;
}

async function receive(request: Request): Promise<ReceivedRequest> {
  const { method, url, headers, body } = request;
  const isPacked = headers.get('content-encoding') === 'gzip';
  const plain = isPacked ? body?.pipeThrough(new DecompressionStream('gzip')) : body;
  const text = await new Response(plain).text();
  return { method, url, headers: Object.fromEntries(headers), body: text };
}

/** A stand-in for the server in your tests. It has no permissions and no capture policy. */
export function createNexusMock(options: { baseUrl?: string } = {}): NexusMock {
  const { baseUrl = 'http://nexus.test' } = options;
  const root = new URL(`${baseUrl.replace(/\/+$/, '')}/v1/metering`).href;
  const store = new MockStore();
  const requests: ReceivedRequest[] = [];
  let faults: MockFault[] = [];

  function nextFault(): MockFault {
    const [fault = {}, ...later] = faults;
    const { times = 1 } = fault;
    faults = times > 1 ? [{ ...fault, times: times - 1 }, ...later] : later;
    return fault;
  }

  // MSW's path patterns would read the colon in `spans:report` as a parameter.
  const handler = http.all(
    ({ request }) => request.url.startsWith(`${root}/`),
    async ({ request }) => {
      const path = request.url.slice(root.length).split('?')[0];
      for (const [pattern, route] of ROUTES) {
        const parts = pattern.exec(`${request.method} ${path}`)?.slice(1).map(decodeURIComponent);
        if (!parts) continue;
        const fault = nextFault();
        const received = await receive(request);
        requests.push(received);
        const input = { parts, query: new URL(request.url).searchParams, body: received.body };
        return playFault(fault, () => answer(route, store, input));
      }
      const message = 'the mock does not serve this route; put a handler of your own before it';
      return Response.json({ code: 'NOT_FOUND', message }, { status: 404 });
    },
  );

  return {
    baseUrl,
    handlers: [handler],
    events: store.events,
    requests,
    fail: (...script) => {
      faults = script;
    },
    reset: () => {
      store.clear();
      requests.length = 0;
      faults = [];
    },
  };
}
