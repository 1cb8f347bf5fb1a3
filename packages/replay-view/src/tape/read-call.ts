// One recorded call as what a player is to serve, or the reason that a tape cannot hold it.

import type { SessionContent } from '@rainlib/nexus-sdk';
import {
  type AiAttribute,
  isJsonObject,
  type JsonObject,
  OMITTED_MARKER,
  type TapeReply,
  type TapeStream,
} from '@rainlib/nexus-sdk/internal';
import type { CallReader, RebuiltBody } from '../calls/call-reader.js';
import { factsOf } from '../calls/rebuild-calls.js';
import { remembered } from '../item.js';
import type { ModelCall } from '../model-calls.js';
import { type Asked, type Failure, Place, type ProviderApi } from '../providers/api.js';
import { providerApi } from '../providers/index.js';
import type { ReplayStep } from '../view.js';

const NEEDS_TAP = 'a tape needs calls that a tap recorded';
const INSIDE_TOOL = 'make such a call inside a tool, which a tape answers as a whole';
const NO_BODY = new Map([
  ['not_captured', 'was not captured; a tape needs the capture mode FULL'],
  ['discarded', "was discarded by the server's capture policy"],
  ['erased', 'was erased'],
  ['expired', 'has expired'],
  ['forbidden', 'needs a key with trace.content.view'],
  ['not_found', 'rests on an event that the session lacks'],
]);

export function whyNoBody(reason: string | undefined): string {
  return NO_BODY.get(reason ?? '') ?? `cannot be read (${reason ?? 'malformed'})`;
}

const holdsMarker = remembered(
  (holder: object): boolean => OMITTED_MARKER in holder || Object.values(holder).some(hasOmitted),
);

/** Whether capture left out a part of the value. */
export function hasOmitted(value: unknown): boolean {
  return typeof value === 'object' && value !== null && holdsMarker(value);
}

function faultOf(what: string, { missing, origin, api, value }: RebuiltBody): string | undefined {
  if (missing[0]) return `its ${what} ${whyNoBody(missing[0].reason)}`;
  if (origin) return `its ${what} is only approximate, since it came from ${origin}; ${NEEDS_TAP}`;
  if (!providerApi(api))
    return `its ${what} is in the form of ${api}, not as it was sent; ${NEEDS_TAP}`;
  if (!hasOmitted(value)) return undefined;
  return `its ${what} holds vectors or large values, which are not kept; ${INSIDE_TOOL}`;
}

/** From the segment that names the model, or else the last two. What stands before is the host's own. */
function pathEnd({ endpoint, path }: AiAttribute): string | undefined {
  const end = endpoint ?? path?.match(/\/model\/.+$|(?:\/(?:api|v\d))?\/[^/]+$/)?.[0];
  try {
    return end && decodeURIComponent(end);
  } catch {
    return end;
  }
}

function wasNotJson(event: SessionContent | undefined): boolean {
  const { contentCapture, text, contentUnavailable: reason = 'not_captured' } = event ?? {};
  return contentCapture === 'FULL' && text === undefined && reason === 'not_captured';
}

export async function readCall(
  call: ModelCall,
  steps: readonly ReplayStep[],
  events: readonly SessionContent[],
  reader: CallReader,
): Promise<RecordedCall | string> {
  const [requested, ended] = [events[call.requested ?? -1], events[call.ended ?? -1]];
  if (!requested) return `the session lacks its request; ${NEEDS_TAP}`;
  if (call.ai.path && [requested, ended].some(wasNotJson))
    return `its request or reply is not JSON, and was not kept; ${INSIDE_TOOL}`;
  const asked = await reader.read(requested);
  const fault = faultOf('request', asked);
  if (fault) return fault;
  if (!ended) return 'the session lacks its reply, which may be still on its way';
  const { finish, model, firstTokenMs } = call.ai;
  const said = call.reply.flatMap((index) => steps[index]?.view ?? []);
  let reply: JsonObject | undefined;
  let failure: Failure | undefined;
  if (ended.replay.type === 'model.failed') {
    const view = steps[call.ended as number]?.view;
    if (view?.kind !== 'message') return `its failure ${whyNoBody(ended.contentUnavailable)}`;
    failure = isJsonObject(view.error) ? view.error : {};
  } else if (finish !== 'abandoned' || ended.text !== undefined) {
    const answered = await reader.read(ended);
    const fault = faultOf('reply', answered);
    if (fault) return fault;
    reply = answered.value;
  }
  const path = pathEnd(factsOf(requested));
  const parts = said.flatMap((view) => (view.kind === 'message' ? view.parts : []));
  const isStream =
    asked.value.stream === true ||
    firstTokenMs !== undefined ||
    /(?::streamGenerateContent|-stream)$/.test(path ?? '');
  const isWhole =
    said.length > 0 && !said.some((view) => view.kind !== 'json' && view.ending === 'cut');
  return {
    api: asked.api as string,
    request: asked.value,
    path,
    model,
    isStream,
    reply,
    isCut: finish === 'abandoned' && isStream && !isWhole && asked.api !== 'plain',
    failure,
    isRetried: call.isRetried ?? false,
    text: parts.map((part) => (part.kind === 'text' ? part.text : '')).join(''),
  };
}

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
