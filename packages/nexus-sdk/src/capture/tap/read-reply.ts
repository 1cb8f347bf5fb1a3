// Turns the bytes of a reply into the end of its call.

import { createParser } from 'eventsource-parser';
import { useConversation } from '../../session/trace.js';
import { callsOf } from '../calls/call-history.js';
import { Claim } from '../calls/claim.js';
import { ENDED_EARLY, endingOf, hasError, NOT_JSON, providerFailure } from '../calls/failure.js';
import { type Ending, ModelCall } from '../calls/model-call.js';
import type { CaptureSettings } from '../calls/options.js';
import type { Picked } from '../calls/source.js';
import { StreamRecord } from '../calls/stream-record.js';
import { bodyFromText, type CallBody, parseObject } from '../parts/call-body.js';
import { MAX_CALL_BODY_BYTES } from '../parts/pieces.js';
import type { ModelApi } from '../providers/provider.js';
import type { BodyReader } from './relay-body.js';

/** An error's explanation is short. More than this is a proxy's page. */
const MAX_ERROR_BYTES = 65_536;
/** A stalled error body must not hold its connection, or its event, for long. */
const ERROR_BODY_MS = 1000;

/** Some servers give a stream that was asked for no content type, or a wrong one. */
export function isStream(response: Response, wasAskedFor = false): boolean {
  const type = response.headers.get('content-type')?.toLowerCase() ?? '';
  return type.startsWith('text/event-stream') || (wasAskedFor && !type.includes('json'));
}

export function replyReader(
  call: ModelCall,
  response: Response,
  asksForStream?: boolean,
): BodyReader {
  if (response.status >= 400) return errorReader(call, response.status);
  if (isStream(response, asksForStream)) return frameReader(call);
  return textReader(
    (reply) => endWithReply(call, reply),
    (ending) => call.end(ending),
    () => call.spooled(),
  );
}

/** Reads the reply to a `retrieve` or a `cancel` for the result of a background call. */
export function retrievalReader(
  picked: Picked,
  api: ModelApi,
  settings: CaptureSettings,
): BodyReader {
  const { scope, block } = picked;
  let call: ModelCall | undefined;
  function onReply(reply: CallBody | undefined): void {
    const progress = reply && api.readProgress?.(reply.value);
    if (!reply || !progress || progress.isPending) return;
    const { id } = api.summarize(reply.value);
    const waiting = useConversation(scope, (known) => callsOf(known).background.get(id));
    if (waiting === null || (!waiting && !progress.isBackground)) return;
    call = (waiting as ModelCall) ?? new ModelCall(Claim.toResult(scope, block, id), api, settings);
    call.remember((history) => history.noteBackground(id, null));
    call.end({ reply, ...endingOf(reply.value) });
  }
  return textReader(
    onReply,
    () => {},
    () => call?.spooled(),
  );
}

/** Ends a call with a reply that was not streamed, unless that only says to come back later. */
function endWithReply(call: ModelCall, reply: CallBody | undefined): void {
  if (!reply) {
    call.end({ failure: NOT_JSON });
    return;
  }
  const { isPending, isBackground } = call.api.readProgress?.(reply.value) ?? {};
  const { id } = call.api.summarize(reply.value);
  if (isPending || isBackground) {
    call.remember((history) => history.noteBackground(id, isPending ? call : null));
  }
  if (isPending) call.goesOnElsewhere(id);
  else call.end({ reply, ...endingOf(reply.value) });
}

function frameReader(call: ModelCall): BodyReader {
  const record = new StreamRecord(call);
  const { assembler } = record;
  const decoder = new TextDecoder();
  const parser = createParser({
    onEvent({ data }) {
      if (data === assembler.lastData) return record.end({ isWhole: true });
      const frame = parseObject(data);
      if (!frame) return;
      if (hasError(frame)) return record.end({ failure: providerFailure(data, frame) });
      record.add(frame);
      if (assembler.isLast?.(frame)) record.end(endingOf(assembler.reply()));
    },
  });
  return {
    readAhead: 0,
    feed(chunk) {
      if (!call.isOver) parser.feed(decoder.decode(chunk, { stream: true }));
    },
    close() {
      parser.feed(`${decoder.decode()}\n\n`);
      record.end(assembler.isComplete() ? {} : { failure: ENDED_EARLY });
    },
    fail: (failure) => record.end({ failure }),
    leave: () => record.end({ isAbandoned: true }),
    spooled: () => call.spooled(),
  };
}

/** Reads a reply that is not a stream, even if the caller never does. */
function textReader(
  onReply: (reply: CallBody | undefined) => void,
  onEnd: (ending: Ending) => void,
  spooled: BodyReader['spooled'],
): BodyReader {
  const decoder = new TextDecoder();
  let text = '';
  return {
    readAhead: MAX_CALL_BODY_BYTES,
    feed(chunk) {
      text += decoder.decode(chunk, { stream: true });
    },
    close: () => onReply(bodyFromText(text + decoder.decode())),
    fail: (failure) => onEnd({ failure }),
    leave: () => onEnd({ isAbandoned: true }),
    spooled,
  };
}

/** Clients close an error's body unread before they retry, so this goes on reading without them. */
function errorReader(call: ModelCall, status: number): BodyReader {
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
    call.end({ failure: providerFailure(text, parseObject(text), status) });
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
