// Turns the bytes of a reply into the end of its call.

import { createParser } from 'eventsource-parser';
import type { JsonObject } from '../../protocol/json-object.js';
import { useConversation } from '../../session/trace.js';
import { callsOf } from '../calls/call-history.js';
import { Claim } from '../calls/claim.js';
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
import { ENDED_EARLY, NOT_JSON, reportedFailure, statusFailure } from '../providers/failure.js';
import { plainApi, withoutVectors } from '../providers/plain.js';
import type { ModelApi, Progress } from '../providers/provider.js';
import { splitBareFrames } from './bare-frames.js';
import { BINARY_STREAM, splitBinaryFrames } from './binary-frames.js';
import { joined, textOf } from './chunks.js';
import type { BodyReader } from './relay-body.js';

/** An error's explanation is short. More than this is a proxy's page. */
const MAX_ERROR_BYTES = 65_536;
/** A stalled error body must not hold its connection, or its event, for long. */
const ERROR_BODY_MS = 1000;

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

type Reading = Omit<BodyReader, 'spooled'>;

/** A stream `isAsked` for in the request's body, and `isSure` by its path. */
export function replyReader(
  call: ModelCall,
  response: Response,
  { isAsked, isSure }: { isAsked: boolean | undefined; isSure: boolean | undefined },
): BodyReader {
  function reading(): Reading {
    if (response.status >= 400) return errorReader(call, response);
    const isPlain = call.api === plainApi;
    const isMedia = isPlain && MEDIA_TYPE.test(typeOf(response));
    if (!isMedia && (isSure || isStream(response, isAsked))) return frameReader(call, response);
    const whole = wholeText((text) => (isPlain ? endPlainly : endWithText)(call, text));
    return { ...whole, ...(isMedia && { feed() {} }), stop: (ending) => call.end(ending) };
  }
  return { ...reading(), spooled: () => call.spooled() };
}

/** Reads the reply to a `retrieve` or a `cancel` for the result of a background call. */
export function retrievalReader(
  picked: Picked,
  api: ModelApi,
  settings: CaptureSettings,
  response: Response,
): BodyReader {
  let call: ModelCall | undefined;
  function onReply(reply: CallBody | undefined): void {
    const progress = reply && api.readProgress?.(reply.value);
    if (!reply || !progress || progress.isPending) return;
    const { id } = progress;
    const noted = useConversation(picked.scope, (known) => callsOf(known).background.get(id));
    // A call whose stream brought an error has ended without its result.
    const waiting = (noted as ModelCall | undefined)?.isOver ? undefined : noted;
    if (waiting === null || (!waiting && !progress.isBackground)) return;
    call = (waiting as ModelCall) ?? new ModelCall(Claim.toResult(picked, id), api, settings);
    noteProgress(call, progress);
    call.end({ reply, ...endingOf(call.api, reply.value) });
  }
  const spooled = () => call?.spooled();
  if (!isStream(response)) return { ...wholeText((text) => onReply(bodyFromText(text))), spooled };
  const assembler = api.assemble();
  const frames = splitFrames(api, response, (data) => {
    const frame = parseObject(data) ?? {};
    assembler.add(frame);
    if (assembler.isLast?.(frame)) onReply(bodyFromValue(assembler.reply()));
  });
  return { ...frames, spooled };
}

/** Notes a background call for the retrievals that may follow. */
function noteProgress(call: ModelCall, { id, isPending }: Progress): void {
  call.remember((history) => history.noteBackground(id, isPending ? call : null));
  if (isPending) call.goesOnElsewhere(id);
}

/** How a call ends whose reply came to its end. */
function endingOf(api: ModelApi, reply: JsonObject): Ending {
  const failure = reportedFailure(api, reply);
  return { isWhole: !failure, failure };
}

/** Ends a call with a reply that was not streamed, unless that only says to come back later. */
function endWithText(call: ModelCall, text: string): void {
  const reply = bodyFromText(text);
  const progress = reply && call.api.readProgress?.(reply.value);
  if (progress?.isPending || progress?.isBackground) noteProgress(call, progress);
  if (progress?.isPending) return;
  call.end(reply ? { reply, ...endingOf(call.api, reply.value) } : { failure: NOT_JSON });
}

/** The reply to a plain call need not be JSON. */
function endPlainly(call: ModelCall, text: string): void {
  const given = parseObject(text);
  const kept = withoutVectors(given) as JsonObject | undefined;
  if (!kept) call.end({ isWhole: true });
  else if (kept === given) endWithText(call, text);
  else call.end({ reply: bodyFromValue(kept), ...endingOf(call.api, kept) });
}

function splitFrames(api: ModelApi, response: Response, onData: (data: string) => void): Reading {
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

function frameReader(call: ModelCall, response: Response): Reading {
  const { api } = call;
  const record = new StreamRecord(call);
  const { assembler } = record;
  let isParked = false;
  let isFirst = true;
  function inBackground(): Progress | undefined {
    const progress = api.readProgress?.(assembler.reply());
    return progress?.isBackground ? progress : undefined;
  }
  const frames = splitFrames(api, response, (data) => {
    if (data === assembler.lastData) return record.end({ isWhole: true });
    const frame = parseObject(data);
    if (!frame) return;
    const failure = reportedFailure(api, frame);
    if (failure) return record.end({ failure });
    record.add(frame);
    // Noted at once, since a retrieval may come while the stream is open.
    const begun = isFirst && inBackground();
    if (begun) call.remember((history) => history.noteBackground(begun.id, call));
    isFirst = false;
    if (!assembler.isLast?.(frame)) return;
    const ended = inBackground();
    if (ended) noteProgress(call, ended);
    record.end(endingOf(api, assembler.reply()));
  });
  /** A background call goes on without its stream, and a retrieval may yet bring its result. */
  function stop(ending: Ending): void {
    if (call.isOver || isParked) return;
    const progress = inBackground();
    if (progress) {
      isParked = true;
      record.writeText();
      record.resume();
      noteProgress(call, progress);
    } else record.end(ending);
  }
  function close(): void {
    frames.close();
    stop(assembler.isComplete() ? {} : { failure: ENDED_EARLY });
  }
  call.leave = () => stop({ isAbandoned: true });
  return { ...frames, close, stop };
}

/** Reads a reply that is not a stream, even if the caller never does. */
function wholeText(onText: (text: string) => void): Reading {
  const chunks: Uint8Array[] = [];
  return {
    readAhead: MAX_CALL_BODY_BYTES,
    // A copy, since the chunk is then the caller's to change.
    feed: (chunk) => void chunks.push(new Uint8Array(chunk)),
    close: () => onText(textOf(joined(chunks.splice(0)))),
  };
}

/** Clients close an error's body unread before they retry, so this goes on reading without them. */
function errorReader(call: ModelCall, response: Response): Reading {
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
    call.end({ failure: statusFailure(response, text) });
    onEnough();
  }

  function feed(chunk: Uint8Array): void {
    if (room <= 0) return;
    text += decoder.decode(chunk.subarray(0, room), { stream: true });
    room -= chunk.length;
    if (room <= 0) close();
  }

  const stop = ({ failure }: Ending) => (failure ? close() : enough);
  return { readAhead: MAX_ERROR_BYTES, feed, close, stop };
}
