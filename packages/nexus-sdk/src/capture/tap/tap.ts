import { type AsyncContext, asyncContext, tapeOf } from '../../session/blocks.js';
import type { TapePlayer } from '../../session/host.js';
import { SCOPE } from '../../session/trace.js';
import { Claim, readConversation } from '../calls/claim.js';
import { type CallRequest, ModelCall } from '../calls/model-call.js';
import {
  type CaptureOptions,
  type CaptureSettings,
  captureSettings,
  pickSession,
  type SessionSource,
  tellNoSession,
} from '../calls/options.js';
import { noteTap, OuterCall } from '../calls/outer-call.js';
import { bodyFromText, type CallBody, parseObject } from '../parts/call-body.js';
import { maskedPath, secretsOutsideBody } from '../parts/credentials.js';
import { connectionFailure } from '../providers/failure.js';
import { endpointOf, findRoute, modelInHeaders, pathOf, providerOf } from '../providers/index.js';
import { plainApi } from '../providers/plain.js';
import type { CallRoute, ModelApi } from '../providers/provider.js';
import { type FetchArguments, readRequest, requestText } from './fetch-request.js';
import { replyReader, retrievalReader } from './read-reply.js';
import { relayBody } from './relay-body.js';

type Send = () => Promise<Response>;

/** The taps that a request has passed, and whether one of them records it. */
interface Passage {
  taps: Tap[];
  isRecorded(): boolean;
}

/** A runtime with no async context still sees one tap call another directly. */
let directPassage: Passage | undefined;
const DIRECT: AsyncContext<Passage> = {
  getStore: () => directPassage,
  run(passage, fn) {
    const outer = directPassage;
    directPassage = passage;
    try {
      return fn();
    } finally {
      directPassage = outer;
    }
  },
};

/** Records the model calls among the HTTP requests that pass it. Of several, the outermost does. */
export class Tap {
  readonly #source: SessionSource;
  readonly #settings: CaptureSettings;
  readonly #passage = asyncContext<Passage>('nexus.tap') ?? DIRECT;

  constructor(source: SessionSource, options: CaptureOptions) {
    this.#source = source;
    this.#settings = captureSettings(options);
    noteTap();
  }

  /** Whether the code that asks was started by this tap, to send a request. */
  get isSending(): boolean {
    return this.#passage.getStore()?.taps.includes(this) ?? false;
  }

  pass(given: FetchArguments, send: Send): Promise<Response> {
    if (!this.isSending && this.#passage.getStore()?.isRecorded()) return this.#send(send);
    const { method, url } = readRequest(given);
    const route = findRoute(method, url);
    if (route.kind === 'call') return this.#recordCall(route, given, send);
    const tape = route.kind === 'other' ? undefined : this.#tape();
    if (tape) return tape.fetch(...given);
    if (route.kind === 'retrieval') return this.#recordRetrieval(route.api, send);
    return this.#send(send);
  }

  #tape(): TapePlayer | undefined {
    return tapeOf(typeof this.#source === 'function' ? undefined : this.#source?.[SCOPE]);
  }

  #send(send: Send, isRecorded?: () => boolean): Promise<Response> {
    const outer = this.#passage.getStore();
    const taps = [...(outer?.taps ?? []), this];
    const passage = { taps, isRecorded: isRecorded ?? outer?.isRecorded ?? (() => false) };
    return this.#passage.run(passage, send);
  }

  #open(
    route: CallRoute,
    body: CallBody | undefined,
    length: number,
    given: FetchArguments,
  ): ModelCall | undefined {
    const { faults } = this.#settings;
    const value = body?.value ?? {};
    const api = route.fits(value) ? route.api : route.otherwise;
    const isPlain = api === plainApi;
    if (!body && !isPlain && !route.isCommonPath) {
      const message = 'a request whose body is not a JSON object is not recorded';
      faults.tellOnce('CAPTURE_UNSUPPORTED', message);
    }
    if (!api || !(body || isPlain)) return undefined;
    const { url, headers } = readRequest(given);
    const { turns, thread } = isPlain ? {} : readConversation(api, value, faults);
    const model =
      route.model ?? api.readRequest?.(value).model ?? modelInHeaders(new Headers(headers));
    const whole: CallRequest = {
      body,
      length,
      model,
      turns,
      path: isPlain ? maskedPath(pathOf(url)) : undefined,
      endpoint: isPlain ? undefined : endpointOf(route, url),
      provider: providerOf(url),
      // Read only for a failure.
      secrets: () => secretsOutsideBody(url, new Headers(headers)),
    };
    const picked = pickSession(this.#source, value);
    if (isPlain && OuterCall.covers(model, picked?.scope)) return undefined;
    const outer = thread && OuterCall.find(thread, model, picked?.scope);
    if (outer) return outer === 'unclear' ? undefined : outer.attempt(api, this.#settings, whole);
    if (!picked) return void tellNoSession(faults);
    return new ModelCall(new Claim(picked, thread), api, this.#settings, whole);
  }

  async #recordCall(route: CallRoute, given: FetchArguments, send: Send): Promise<Response> {
    const { faults } = this.#settings;
    const reading = requestText(given);
    // Awaited only if it must be, so that events keep the order of the calls that made them.
    const text = typeof reading === 'string' ? reading : await reading;
    const tape = this.#tape();
    if (tape && (!route.isCommonPath || route.fits(parseObject(text) ?? {}))) {
      return tape.fetch(...given);
    }
    const body = faults.guard(() => bodyFromText(text));
    const call = faults.guard(() => this.#open(route, body, text.length, given));
    // A function or a framework may have chosen a tape's session for this one call.
    const chosen = call && tapeOf(call.claim.scope);
    if (chosen) {
      call.discard();
      return chosen.fetch(...given);
    }
    if (!call) return this.#send(send);
    let response: Response;
    try {
      response = await this.#send(send, () => !call.isOver);
    } catch (error) {
      call.end({ failure: connectionFailure(error) });
      await call.spooled();
      throw error;
    }
    if (call.isOver) return response;
    const relay = () => {
      call.begin();
      call.onReply?.(response.status < 400);
      call.status = response.status;
      const isAsked = call.api.readRequest?.(body?.value ?? {}).isStream;
      const reader = replyReader(call, response, { isAsked, isSure: route.isStream });
      return relayBody(response, reader, faults, readRequest(given).signal);
    };
    return faults.guard(relay) ?? response;
  }

  async #recordRetrieval(api: ModelApi, send: Send): Promise<Response> {
    const { faults } = this.#settings;
    const picked = faults.guard(() => pickSession(this.#source, {}));
    const response = await this.#send(send, picked && (() => true));
    if (!picked || !response.ok) return response;
    const relay = () =>
      relayBody(response, retrievalReader(picked, api, this.#settings, response), faults);
    return faults.guard(relay) ?? response;
  }
}
