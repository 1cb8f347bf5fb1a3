import { currentSession } from '../../recorder/ambient-session.js';
import { asyncContext } from '../../session/blocks.js';
import type { CaptureOptions, SessionSource } from '../calls/options.js';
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
