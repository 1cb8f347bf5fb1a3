import type { JsonObject } from '../../protocol/json-object.js';
import type { ModelApi } from '../apis/model-api.js';
import { isPending, openAIResponses } from '../apis/openai.js';
import { endingOf, NOT_JSON } from '../calls/failure.js';
import type { ModelCall } from '../calls/model-call.js';
import { bodyFromText, type CallBody } from '../parts/call-body.js';
import { type BodyWatcher, watchError, watchFrames, watchText } from './reply-watchers.js';

function endWith(call: ModelCall, reply: CallBody): void {
  call.end({ reply, ...endingOf(reply.value) });
}

/** Ends a call with a reply that was not streamed, unless that only says to look again later. */
export function recordReply(call: ModelCall, api: ModelApi, reply: CallBody | undefined): void {
  if (!reply) {
    call.end({ failure: NOT_JSON });
    return;
  }
  const { id, background } = reply.value;
  const waits = api === openAIResponses && isPending(reply.value);
  if (waits || background === true)
    call.remember((memory) => memory.noteBackground(id, waits ? call : null));
  if (!waits) endWith(call, reply);
}

/** `fresh` is a call that has recorded nothing, for a response that another process asked for. */
function recordLook(fresh: ModelCall, reply: CallBody): void {
  const { id, background, status }: JsonObject = reply.value;
  if (typeof status !== 'string' || isPending(reply.value)) return;
  const waiting = fresh.remember((memory) => memory.background.get(id));
  if (waiting === null || (!waiting && background !== true)) return;
  fresh.remember((memory) => memory.noteBackground(id, null));
  fresh.startedAt = undefined;
  endWith(waiting ?? fresh, reply);
}

/** Some servers give a stream that was asked for no content type, or a wrong one. */
export function isStream(response: Response, request?: JsonObject): boolean {
  const type = response.headers.get('content-type')?.toLowerCase() ?? '';
  return (
    type.startsWith('text/event-stream') || (request?.stream === true && !type.includes('json'))
  );
}

export function replyWatcher(
  call: ModelCall,
  api: ModelApi,
  response: Response,
  request: JsonObject,
): BodyWatcher {
  if (response.status >= 400) return watchError(call, response.status);
  if (isStream(response, request)) return watchFrames(call, api, false);
  return watchText(
    (text) => recordReply(call, api, bodyFromText(text)),
    (ending) => call.end(ending),
  );
}

/** Watches a `retrieve` or a `cancel` for the result of a background response. */
export function lookWatcher(fresh: ModelCall): BodyWatcher {
  return watchText(
    (text) => {
      const reply = bodyFromText(text);
      if (reply) recordLook(fresh, reply);
    },
    () => {},
  );
}
