import { createParser } from 'eventsource-parser';
import type { ModelApi } from '../apis/model-api.js';
import {
  ENDED_EARLY,
  endingOf,
  type Failure,
  hasError,
  providerFailure,
} from '../calls/failure.js';
import type { Ending, ModelCall } from '../calls/model-call.js';
import { parseObject } from '../parts/call-body.js';
import { MAX_CALL_BODY_BYTES } from '../parts/pieces.js';
import { StreamRecord } from '../streams/stream-record.js';

/** An error's explanation is short. More than this is a proxy's page. */
const MAX_ERROR_BYTES = 65_536;
/** A stalled error body must not hold its connection, or its event, for long. */
const ERROR_BODY_MS = 1000;

/** Hears what becomes of a reply's body. After its first ending, it ignores the rest. */
export interface BodyWatcher {
  /** How many bytes may be read before the caller asks for them. */
  readAhead: number;
  feed(chunk: Uint8Array): void;
  /** The caller has asked for more. */
  resume?(): void;
  close(): void;
  fail(failure: Failure): void;
  /** The caller wants no more. A watcher that does gives a promise of when it has enough. */
  leave(): Promise<void> | void;
}

export function watchFrames(call: ModelCall, api: ModelApi, notesSilence: boolean): BodyWatcher {
  const record = new StreamRecord(call, api);
  const decoder = new TextDecoder();
  const parser = createParser({
    onEvent({ data }) {
      if (data === '[DONE]' && !record.assembler.isLast) return record.end({ isWhole: true });
      const frame = parseObject(data);
      if (!frame) return;
      if (hasError(frame)) return record.end({ failure: providerFailure(data, frame) });
      record.add(frame);
      if (record.assembler.isLast?.(frame)) record.end(endingOf(record.assembler.reply()));
    },
  });
  return {
    readAhead: 0,
    feed(chunk) {
      if (record.isOver) return;
      parser.feed(decoder.decode(chunk, { stream: true }));
      if (notesSilence) record.pause();
    },
    resume: () => record.resume(),
    close() {
      parser.feed(`${decoder.decode()}\n\n`);
      record.end(record.assembler.isComplete() ? {} : { failure: ENDED_EARLY });
    },
    fail: (failure) => record.end({ failure }),
    leave: () => record.end({ isAbandoned: true }),
  };
}

/** Reads a reply that is not a stream, even if the caller never does. */
export function watchText(
  onText: (text: string) => void,
  onEnd: (ending: Ending) => void,
): BodyWatcher {
  const decoder = new TextDecoder();
  let text = '';
  return {
    readAhead: MAX_CALL_BODY_BYTES,
    feed(chunk) {
      text += decoder.decode(chunk, { stream: true });
    },
    close: () => onText(text + decoder.decode()),
    fail: (failure) => onEnd({ failure }),
    leave: () => onEnd({ isAbandoned: true }),
  };
}

/** Clients close an error's body unread before they retry, so this goes on reading without them. */
export function watchError(call: ModelCall, status: number): BodyWatcher {
  const decoder = new TextDecoder();
  let text = '';
  let room = MAX_ERROR_BYTES;
  let onEnough: () => void;
  const enough = new Promise<void>((resolve) => {
    onEnough = resolve;
  });
  const timer = setTimeout(close, ERROR_BODY_MS);
  call.remember((memory) => {
    memory.settleFailure = close;
  });

  function close(): void {
    clearTimeout(timer);
    call.remember((memory) => {
      if (memory.settleFailure === close) memory.settleFailure = undefined;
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
  };
}
