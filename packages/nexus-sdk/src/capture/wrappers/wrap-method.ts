import type { JsonObject } from '../../protocol/json-object.js';
import type { ModelApi } from '../apis/model-api.js';
import { openAIResponses } from '../apis/openai.js';
import { ModelCall } from '../calls/model-call.js';
import { type Faults, pickSession, type SessionSource } from '../calls/options.js';
import { asOuterCall } from '../calls/outer-call.js';
import { bodyFromText, bodyFromValue } from '../parts/call-body.js';
import { watchFrames, watchText } from '../tap/reply-watchers.js';
import { isStream, lookWatcher, recordReply } from '../tap/watch-reply.js';
import { watchResponse } from '../tap/watch-response.js';
import { type AttemptHook, withHook } from './http-hook.js';
import { listenTo, recordData } from './watch-result.js';

export type Method = (this: unknown, ...given: unknown[]) => Promise<unknown>;

export interface Wrapping {
  client: JsonObject;
  source: SessionSource;
  faults: Faults;
  keepsBodies: boolean;
}

function openCall(api: ModelApi, request: JsonObject, wrapping: Wrapping): ModelCall | undefined {
  const { source, faults, keepsBodies } = wrapping;
  return faults.guard(() => {
    const session = pickSession(source, request);
    return session && new ModelCall(session, api, faults, keepsBodies);
  });
}

/** A failed attempt is left to the client, which may try again, and otherwise throws. */
function watchAttempts(call: ModelCall, api: ModelApi, request: JsonObject): AttemptHook {
  const { faults } = call;
  const onText = (text: string) => recordReply(call, api, bodyFromText(text));
  return async ({ send, signal }) => {
    const response = await asOuterCall(call, send);
    if (!response.ok || call.isOver) return response;
    const watcher = isStream(response, request)
      ? watchFrames(call, api, true)
      : watchText(onText, () => {});
    return faults.guard(() => watchResponse(response, watcher, faults, signal())) ?? response;
  };
}

export function recordingCreate(create: Method, api: ModelApi, wrapping: Wrapping): Method {
  const { client, faults } = wrapping;
  return function (...given) {
    const request = given[0] as JsonObject;
    const call = openCall(api, request, wrapping);
    if (!call) return create.apply(this, given);
    call.model = request?.model;
    call.prompt(() => api.readPrompt(request));

    const watch = watchAttempts(call, api, request);
    let hasBegun = false;
    const begin = (body: unknown): boolean => {
      if (hasBegun) return false;
      hasBegun = true;
      if (!call.keepsBodies) return true;
      const sent = typeof body === 'string' && bodyFromText(body.toWellFormed());
      call.request(sent || bodyFromValue(request));
      return true;
    };
    const hook: AttemptHook = (attempt) => {
      faults.guard(() => begin(attempt.body));
      return watch(attempt);
    };
    const onData = (data: unknown) =>
      faults.guard(() => begin(null) && recordData(data, call, api));
    const onError = (thrown: unknown) => call.end({ thrown });

    const options = faults.guard(() => withHook(client, given[1] as JsonObject, hook));
    try {
      const result = create.apply(this, options ? [request, options] : given);
      return faults.guard(() => listenTo(result, onData, onError)) ?? result;
    } catch (error) {
      onError(error);
      throw error;
    }
  };
}

/** For a method that may bring the result of a background response. Its options are argument `at`. */
export function recordingLook(look: Method, at: number, wrapping: Wrapping): Method {
  const { client, faults } = wrapping;
  return function (...given) {
    const call = openCall(openAIResponses, {}, wrapping);
    if (!call) return look.apply(this, given);
    const hook: AttemptHook = async ({ send }) => {
      const response = await asOuterCall(call, send);
      if (!response.ok || isStream(response) || call.isOver) return response;
      return faults.guard(() => watchResponse(response, lookWatcher(call), faults)) ?? response;
    };
    const options = faults.guard(() => withHook(client, given[at] as JsonObject, hook));
    return look.apply(this, options ? Object.assign([...given], { [at]: options }) : given);
  };
}
