// Turns the bytes of a reply into the end of its call.

import { createParser } from 'eventsource-parser';
import type { JsonObject } from '../../protocol/json-object.js';
import { useConversation } from '../../session/trace.js';
import { callsOf } from '../calls/call-history.js';
import { Claim } from '../calls/claim.js';
import {
  ENDED_EARLY,
  endingOf,
  NOT_JSON,
  providerFailure,
  reportedFailure,
} from '../calls/failure.js';
import { type Ending, ModelCall } from '../calls/model-call.js';
import type { CaptureSettings, Picked } from '../calls/options.js';
import { StreamRecord } from '../calls/stream-record.js';
import {
  bodyFromText,
  bodyFromValue,
  type CallBody,
  MAX_CALL_BODY_BYTES,
  parseObject,
} from '../parts/call-body.js';
import { plainApi, withoutVectors } from '../providers/plain.js';
import type { ModelApi } from '../providers/provider.js';
import { splitBareFrames } from './bare-frames.js';
import { BINARY_STREAM, splitBinaryFrames } from './binary-frames.js';
import { joined, textOf } from './chunks.js';
import type { BodyReader } from './relay-body.js';

/** An error's explanation is short. More than this is a proxy's page. */
const MAX_ERROR_BYTES = 65_536;
/** A stalled error body must not hold its connection, or its event, for long. */
const ERROR_BODY_MS = 1000;

/** Where Google would have streamed a JSON list, its error stands in one. */
const IN_LIST = /^\s*\[(.*)\]\s*$/s;
const STREAM_TYPE = /^(?:text\/event-stream|application\/(?:x-ndjson|stream\+json))/;
const MEDIA_TYPE = /^(?:audio\/|image\/|video\/|application\/octet-stream)/;

function typeOf(response: Response): string {
  return response.headers.get('content-type')?.toLowerCase() ?? '';
}

/** Some servers give a stream that was asked for no content type, or a wrong one. */
function isStream(response: Response, isAsked = false): boolean {
  const type = typeOf(response);
  return (
    type.startsWith(BINARY_STREAM) || STREAM_TYPE.test(type) || (isAsked && !type.includes('json'))
  );
}

/** A stream `isAsked` for in the request's body, and `isSure` by its path. */
export function replyReader(
  call: ModelCall,
  response: Response,
  { isAsked, isSure }: { isAsked: boolean | undefined; isSure: boolean | undefined },
): BodyReader {
  if (response.status >= 400) return errorReader(call, response);
  const isPlain = call.api === plainApi;
  const isMedia = isPlain && MEDIA_TYPE.test(typeOf(response));
  if (!isMedia && (isSure || isStream(response, isAsked))) return frameReader(call, response);
  const reader = textReader(
    (text) => (isPlain ? endPlainly(call, text) : endWithReply(call, bodyFromText(text))),
    (ending) => call.end(ending),
    () => call.spooled(),
  );
  return isMedia ? { ...reader, feed() {} } : reader;
}

/** Reads the reply to a `retrieve` or a `cancel` for the result of a background call. */
export function retrievalReader(
  picked: Picked,
  api: ModelApi,
  settings: CaptureSettings,
  response: Response,
): BodyReader {
  const { scope, block } = picked;
  let call: ModelCall | undefined;
  function onReply(reply: CallBody | undefined): void {
    const progress = reply && api.readProgress?.(reply.value);
    if (!reply || !progress || progress.isPending) return;
    const { id } = api.summarize(reply.value);
    const noted = useConversation(scope, (known) => callsOf(known).background.get(id));
    // A call whose stream brought an error has ended without its result.
    const waiting = (noted as ModelCall | undefined)?.isOver ? undefined : noted;
    if (waiting === null || (!waiting && !progress.isBackground)) return;
    call = (waiting as ModelCall) ?? new ModelCall(Claim.toResult(scope, block, id), api, settings);
    call.remember((history) => history.noteBackground(id, null));
    call.end({ reply, ...endingOf(call.api, reply.value) });
  }
  const ignore = (): void => {};
  const spooled = () => call?.spooled();
  if (!isStream(response))
    return textReader((text) => onReply(bodyFromText(text)), ignore, spooled);
  const assembler = api.assemble();
  const frames = splitFrames(api, response, (data) => {
    const frame = parseObject(data) ?? {};
    assembler.add(frame);
    if (assembler.isLast?.(frame)) onReply(bodyFromValue(assembler.reply()));
  });
  return { ...frames, fail: ignore, leave: ignore, spooled };
}

/** Notes a background call for the retrievals that may follow. Says whether it is still pending. */
function noteProgress(call: ModelCall, reply: JsonObject): boolean {
  const { isPending = false, isBackground } = call.api.readProgress?.(reply) ?? {};
  if (!isPending && !isBackground) return false;
  const { id } = call.api.summarize(reply);
  call.remember((history) => history.noteBackground(id, isPending ? call : null));
  if (isPending) call.goesOnElsewhere(id);
  return isPending;
}

/** Ends a call with a reply that was not streamed, unless that only says to come back later. */
function endWithReply(call: ModelCall, reply: CallBody | undefined): void {
  if (!reply) call.end({ failure: NOT_JSON });
  else if (!noteProgress(call, reply.value))
    call.end({ reply, ...endingOf(call.api, reply.value) });
}

/** The reply to a plain call need not be JSON. */
function endPlainly(call: ModelCall, text: string): void {
  const given = parseObject(text);
  const kept = withoutVectors(given) as JsonObject | undefined;
  if (!kept) call.end({ isWhole: true });
  else endWithReply(call, kept === given ? bodyFromText(text) : bodyFromValue(kept));
}

function splitFrames(
  api: ModelApi,
  response: Response,
  onData: (data: string) => void,
): Pick<BodyReader, 'readAhead' | 'feed' | 'close'> {
  if (typeOf(response).startsWith(BINARY_STREAM)) {
    return { readAhead: 0, feed: splitBinaryFrames(onData), close() {} };
  }
  const decoder = new TextDecoder();
  const parser = api.hasBareFrames
    ? { feed: splitBareFrames(onData) }
    : createParser({ onEvent: ({ data }) => onData(data) });
  return {
    readAhead: 0,
    feed: (chunk) => parser.feed(decoder.decode(chunk, { stream: true })),
    close: () => parser.feed(`${decoder.decode()}\n\n`),
  };
}

function frameReader(call: ModelCall, response: Response): BodyReader {
  const { api } = call;
  const record = new StreamRecord(call);
  const { assembler } = record;
  let isParked = false;
  let isFirst = true;
  const frames = splitFrames(api, response, (data) => {
    if (data === assembler.lastData) return record.end({ isWhole: true });
    const frame = parseObject(data);
    if (!frame) return;
    const failure = reportedFailure(api, frame);
    if (failure) return record.end({ failure });
    record.add(frame);
    // Noted at once, since a retrieval may come while the stream is open.
    if (isFirst && api.readProgress?.(assembler.reply())?.isBackground) {
      const { id } = api.summarize(assembler.reply());
      call.remember((history) => history.noteBackground(id, call));
    }
    isFirst = false;
    if (!assembler.isLast?.(frame)) return;
    const reply = assembler.reply();
    if (api.readProgress?.(reply)?.isBackground) noteProgress(call, reply);
    record.end(endingOf(api, reply));
  });
  /** A background call goes on without its stream, and a retrieval may yet bring its result. */
  function stop(ending: Ending): void {
    if (call.isOver || isParked) return;
    isParked = api.readProgress?.(assembler.reply())?.isBackground === true;
    if (isParked) {
      record.writeText();
      record.resume();
      noteProgress(call, assembler.reply());
    } else record.end(ending);
  }
  const leave = () => stop({ isAbandoned: true });
  call.leave = leave;
  return {
    ...frames,
    close() {
      frames.close();
      stop(assembler.isComplete() ? {} : { failure: ENDED_EARLY });
    },
    fail: (failure) => stop({ failure }),
    leave,
    spooled: () => call.spooled(),
  };
}

/** Reads a reply that is not a stream, even if the caller never does. */
function textReader(
  onReply: (text: string) => void,
  onEnd: (ending: Ending) => void,
  spooled: BodyReader['spooled'],
): BodyReader {
  const chunks: Uint8Array[] = [];
  return {
    readAhead: MAX_CALL_BODY_BYTES,
    // A copy, since the chunk is then the caller's to change.
    feed: (chunk) => void chunks.push(new Uint8Array(chunk)),
    close: () => onReply(textOf(joined(chunks.splice(0)))),
    fail: (failure) => onEnd({ failure }),
    leave: () => onEnd({ isAbandoned: true }),
    spooled,
  };
}

/** Clients close an error's body unread before they retry, so this goes on reading without them. */
function errorReader(call: ModelCall, { status, headers }: Response): BodyReader {
  const decoder = new TextDecoder();
  let text = '';
  let room = MAX_ERROR_BYTES;
  let onEnough: () => void;
  const enough = new Promise<void>((resolve) => {
    onEnough = resolve;
  });
  const timer = setTimeout(close, ERROR_BODY_MS);
  call.leave = close;
  call.remember((history) => {
    history.settleFailure = close;
  });

  function close(): void {
    clearTimeout(timer);
    call.remember((history) => {
      if (history.settleFailure === close) history.settleFailure = undefined;
    });
    const failure = providerFailure(text, parseObject(text.replace(IN_LIST, '$1')), status);
    // AWS names the error only here.
    failure.code ??= headers.get('x-amzn-errortype')?.split(':')[0] || undefined;
    call.end({ failure });
    onEnough();
  }

  return {
    readAhead: MAX_ERROR_BYTES,
    feed(chunk) {
      if (room <= 0) return;
      text += decoder.decode(chunk.subarray(0, room), { stream: true });
      room -= chunk.length;
      if (room <= 0) close();
    },
    close,
    fail: close,
    leave: () => enough,
    spooled: () => call.spooled(),
  };
}
