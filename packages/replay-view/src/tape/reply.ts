// How a call ended, as what a player is to serve.

import type { JsonObject, TapeReply, TapeStream } from '@rainlib/nexus-sdk/internal';
import type { Asked, Failure, ProviderApi } from './apis/api.js';
import { providerApi } from './apis/index.js';
import { Place } from './place.js';

/** Enough to show an application that takes only one piece of a text, and each more lengthens the file. */
const PIECES = 2;
/** Where an unfinished reply holds the failure that its stream reports. */
const FAILURE = 'nexus.failure';
const ENDED_EARLY = 'the stream ended before its last frame';
/** The first is the one that OpenAI's and Anthropic's clients read, and they pass over a 0. */
const RETRY_AT_ONCE = { 'retry-after-ms': '1', 'retry-after': '0' };

export interface RecordedCall extends Asked {
  api: string;
  model: unknown;
  isStream: boolean;
  /** Unset if the call failed, or was left before anything came. */
  reply?: JsonObject | undefined;
  /** The caller left before the model had finished. */
  isCut: boolean;
  failure?: Failure | undefined;
  isRetried: boolean;
  /** As much as the model had said. */
  text: string;
}

/** With `isCut`, the stream stops at its last piece, and its texts come whole, as they were seen. */
function streamOf(
  api: ProviderApi,
  call: RecordedCall,
  body: JsonObject,
  isCut: boolean,
): TapeStream {
  const { type, chunk, last } = api.framing(call);
  const frames = api.frames(new Place(body, isCut ? 1 : PIECES), call);
  if (!isCut) return { type, chunks: [...frames.map(chunk), ...(last ? [last] : [])] };
  const lastPiece = frames.findLastIndex((frame) => JSON.stringify(frame).includes('"$piece"'));
  return { type, chunks: frames.slice(0, lastPiece + 1).map(chunk) };
}

function failedReply(api: ProviderApi, call: RecordedCall, failure: Failure): TapeReply {
  const { status, code } = failure;
  const isReported = failure.name === 'ProviderError';
  if (status !== undefined || (isReported && !call.isStream)) {
    const body = api.errorBody(failure, call);
    const mayRetry = [408, 409, 429].includes(status ?? 0) || (status ?? 0) >= 500;
    const named = '__type' in body && /^[\w#.]+$/.test(String(code));
    const headers = {
      ...(mayRetry && RETRY_AT_ONCE),
      ...(named && { 'x-amzn-errortype': String(code) }),
    };
    return {
      status: status && Math.min(status, 599),
      ...((mayRetry || named) && { headers }),
      body,
    };
  }
  const broken = !isReported && failure.message !== ENDED_EARLY;
  // Clients retry a connection that broke before its reply, and never a stream that has begun.
  if (broken && (!call.isStream || (call.isRetried && !call.text))) return { broken };
  const begun = call.text ? api.begun(call.text, call.model ?? '') : {};
  const stream = streamOf(api, call, begun, true);
  if (!isReported) return { stream, ...(broken && { broken }), body: begun };
  const body = { ...begun, [FAILURE]: api.errorBody(failure, call) };
  stream.chunks.push(api.framing(call).failure(new Place(body, 1).at(FAILURE)));
  return { stream, body };
}

export function replyOf(call: RecordedCall): TapeReply {
  const api = providerApi(call.api) as ProviderApi;
  const { reply, failure, request, isCut } = call;
  if (failure) return failedReply(api, call, failure);
  if (!reply) return { broken: true };
  const body = isCut && api.spoilsCutReplies ? api.begun(call.text, call.model ?? '') : reply;
  return {
    ...(call.isStream && { stream: streamOf(api, call, body, isCut) }),
    ...(isCut && { broken: true }),
    retrieval: api.retrieval?.(request, reply),
    body,
  };
}
