import { currentSession } from '../../recorder/ambient-session.js';
import { asyncContext } from '../../session/blocks.js';
import { type CaptureOptions, Faults, type SessionSource } from '../calls/options.js';
import type { FetchArguments } from './fetch-request.js';
import { Tap } from './tap.js';

export interface CaptureFetchOptions extends CaptureOptions {
  /** What sends the requests. The default is the global `fetch` at the time of each call. */
  fetch?: typeof fetch | undefined;
}

/**
 * A `fetch` that records each call to a model, and passes everything else untouched. Give it to a
 * provider's client. Without a `source`, each call goes to the session of `withSession`.
 */
export function captureFetch(
  source: SessionSource = currentSession,
  options: CaptureFetchOptions = {},
): typeof fetch {
  const tap = new Tap(source, options);
  const firstGlobal = globalThis.fetch;
  // The application may make this the global `fetch`, and a framework may then wrap that. From
  // then on only the first one leads to the network. Without a context, a loop could not be seen.
  let usesFirst = !asyncContext('nexus.tap');

  function send(given: FetchArguments): Promise<Response> {
    return (options.fetch ?? (usesFirst ? firstGlobal : fetch))(...given);
  }

  const tapped: typeof fetch = (...given) => {
    const isLoop = !options.fetch && tap.isSending;
    usesFirst ||= isLoop || fetch === tapped;
    return isLoop ? send(given) : tap.pass(given, () => send(given));
  };
  return tapped;
}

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
  // The types hide `fetch`, but the option replaces it, and OpenAI has no middleware. A user's own
  // may be a proxy or may sign requests, so it must go on being used.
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
