import type { JsonObject } from '../../protocol/json-object.js';
import { currentSession } from '../../recorder/ambient-session.js';
import { nextTurn } from '../../recorder/intake.js';
import { useConversation } from '../../recorder/session-scope.js';
import { openAIResponses } from '../apis/openai.js';
import { findRoute, type Route } from '../apis/routes.js';
import { callsOf } from '../calls/call-memory.js';
import { scopeOf } from '../calls/event-writer.js';
import { connectionFailure } from '../calls/failure.js';
import { ModelCall } from '../calls/model-call.js';
import { type CaptureOptions, Faults, pickSession, type SessionSource } from '../calls/options.js';
import { noteTap, outerCall } from '../calls/outer-call.js';
import { bodyFromText, type CallBody } from '../parts/call-body.js';
import type { RequestParser } from '../parts/request-parser.js';
import { type FetchArguments, readRequest, requestText, secretsOf } from './fetch-request.js';
import { isStream, lookWatcher, replyWatcher } from './watch-reply.js';
import { watchResponse } from './watch-response.js';

export interface CaptureFetchOptions extends Pick<CaptureOptions, 'onError'> {
  /** What sends the requests. The default is the global `fetch` at the time of each call. */
  fetch?: typeof fetch | undefined;
}

type CallRoute = Extract<Route, { kind: 'call' }>;

/** Set while a tap calls the `fetch` under it, which may be a tap too. */
let isTapSending = false;

function isMessagesRequest(request: JsonObject | undefined): boolean {
  return request?.model !== undefined && Array.isArray(request.messages);
}

/** The conversation's parser. A function that is given the request to pick a session by has none. */
function parserFor(source: SessionSource): RequestParser | undefined {
  if (typeof source === 'function' && source !== currentSession) return undefined;
  const scope = scopeOf(typeof source === 'function' ? currentSession() : source);
  return scope && useConversation(scope, callsOf).parser;
}

/**
 * A provider in the same process can answer without a turn of the event loop, which the spool needs
 * before a request can be referred to. Beside a real network this wait costs nothing.
 */
function letSpoolCatchUp(call: ModelCall): Promise<void> | undefined {
  const isBehind = call.remember(({ unsettled }) => unsettled > 1);
  return isBehind ? new Promise((resolve) => nextTurn(resolve)) : undefined;
}

/**
 * A `fetch` that records each call to a model, and passes everything else untouched. Give it to a
 * provider's client. Without a `source`, each call goes to the session of `withSession`.
 */
export function captureFetch(
  source: SessionSource = currentSession,
  options: CaptureFetchOptions = {},
): typeof fetch {
  const faults = new Faults(options);
  const firstGlobal = globalThis.fetch;
  noteTap();

  function send(given: FetchArguments): Promise<Response> {
    // An application may make the tap its global `fetch`.
    const inner = options.fetch ?? (fetch === tap ? firstGlobal : fetch);
    isTapSending = true;
    try {
      return inner(...given);
    } finally {
      isTapSending = false;
    }
  }

  function begin(
    route: CallRoute,
    body: CallBody | undefined,
    given: FetchArguments,
  ): ModelCall | undefined {
    const { api } = route;
    if (route.isAmbiguous && !isMessagesRequest(body?.value)) return undefined;
    if (!body) {
      faults.tellOnce(
        'CAPTURE_UNSUPPORTED',
        'a request whose body is not a JSON object is not recorded',
      );
      return undefined;
    }
    let call = outerCall()?.handOver(api);
    if (!call) {
      const session = pickSession(source, body.value);
      if (!session) {
        faults.tellOnce(
          'CAPTURE_NO_SESSION',
          'a model call had no session; make it inside withSession',
        );
        return undefined;
      }
      call = new ModelCall(session, api, faults, true);
      call.prompt(() => api.readPrompt(body.value));
    }
    call.model = route.model ?? body.value.model;
    call.secrets = secretsOf(given);
    call.request(body);
    return call;
  }

  async function recordCall(route: CallRoute, given: FetchArguments): Promise<Response> {
    const reading = requestText(given);
    // Awaited only if it must be, so that events keep the order of the calls that made them.
    const text = typeof reading === 'string' ? reading : await reading;
    const body = faults.guard(() => bodyFromText(text, parserFor(source)));
    const call = faults.guard(() => begin(route, body, given));
    if (!call || !body) return send(given);
    const catchingUp = letSpoolCatchUp(call);
    let response: Response;
    try {
      response = await send(given);
    } catch (error) {
      call.end({ failure: connectionFailure(error) });
      throw error;
    }
    await catchingUp;
    const { signal } = readRequest(given);
    const watch = () =>
      watchResponse(response, replyWatcher(call, route.api, response, body.value), faults, signal);
    return faults.guard(watch) ?? response;
  }

  async function recordLook(given: FetchArguments): Promise<Response> {
    const response = await send(given);
    const watched = faults.guard(() => {
      if (!response.ok || isStream(response)) return undefined;
      let call = outerCall()?.handOver(openAIResponses);
      const session = call ? undefined : pickSession(source, {});
      call ??= session && new ModelCall(session, openAIResponses, faults, true);
      return call && watchResponse(response, lookWatcher(call), faults);
    });
    return watched ?? response;
  }

  const tap: typeof fetch = (...given) => {
    const { method, url } = readRequest(given);
    const route = isTapSending ? undefined : findRoute(method, url);
    if (route?.kind === 'call') return recordCall(route, given);
    if (route?.kind === 'look') return recordLook(given);
    if (route && !outerCall()) {
      const known = "OpenAI's chat completions and responses, and Anthropic's messages";
      faults.tellOnce(
        'CAPTURE_UNSUPPORTED',
        `a model call was not recorded; the tap reads ${known}`,
      );
    }
    return send(given);
  };
  return tap;
}
