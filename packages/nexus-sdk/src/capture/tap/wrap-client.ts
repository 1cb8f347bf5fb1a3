import { type CaptureOptions, Faults, type SessionSource } from '../calls/options.js';
import { captureFetch } from './capture-fetch.js';
import { Tap } from './tap.js';

type Middleware = (
  request: RequestInit & { url: string },
  next: (request: unknown) => Promise<Response>,
) => Promise<Response>;

/** What the providers' clients have in common. */
interface ProviderClient {
  withOptions?(options: object): unknown;
  middleware?: Middleware[];
  fetch?: typeof fetch;
  apiVersion?: string;
  deploymentName?: string;
}

function withTappedFetch<Client>(
  client: Client,
  source: SessionSource,
  options: CaptureOptions,
  kept: object = {},
): Client {
  // The types hide `fetch`, but no option adds to it, and the user's own must go on being used.
  const { withOptions, fetch } = client as ProviderClient;
  const tapped = captureFetch(source, { ...options, fetch });
  if (withOptions) return withOptions.call(client, { ...kept, fetch: tapped }) as Client;
  const message = 'a client without withOptions cannot be wrapped; make it with captureFetch()';
  new Faults(options).tellOnce('CAPTURE_UNSUPPORTED', message);
  return client;
}

/** A copy of an `openai` client that has a tap. The client itself stays as it is. */
export function wrapOpenAI<Client extends { chat: object } | { responses: object }>(
  client: Client,
  source: SessionSource,
  options: CaptureOptions = {},
): Client {
  // Before version 7, a copy of an Azure client forgets these.
  const { apiVersion, deploymentName: deployment } = client as ProviderClient;
  return withTappedFetch(client, source, options, apiVersion ? { apiVersion, deployment } : {});
}

/** A copy of an Anthropic client that has a tap. The client itself stays as it is. */
export function wrapAnthropic<Client extends { messages: object }>(
  client: Client,
  source: SessionSource,
  options: CaptureOptions = {},
): Client {
  const { middleware, withOptions } = client as ProviderClient;
  if (!middleware || !withOptions) return withTappedFetch(client, source, options);
  // Middleware sees a call in Anthropic's own form, on Bedrock too.
  const tap = new Tap(source, options);
  const tapping: Middleware = (request, next) =>
    tap.pass([request.url, request], () => next(request));
  const others = middleware.filter((each) => !taps.has(each));
  taps.add(tapping);
  return withOptions.call(client, { middleware: [...others, tapping] }) as Client;
}

/** So that a copy that is wrapped again records in the new session alone. */
const taps = new WeakSet<Middleware>();
