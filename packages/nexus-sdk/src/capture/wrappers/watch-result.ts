import type { JsonObject } from '../../protocol/json-object.js';
import type { ModelApi } from '../apis/model-api.js';
import type { ModelCall } from '../calls/model-call.js';
import { bodyFromValue } from '../parts/call-body.js';
import { StreamRecord } from '../streams/stream-record.js';
import { recordReply } from '../tap/watch-reply.js';

const AWAITING: readonly unknown[] = ['then', 'catch', 'finally'];

/**
 * The same promise, which also tells how it settles. A client's promise reads the body when it is
 * first awaited, and the caller may want that raw, so this listens only where the caller does.
 */
export function listenTo<Result extends Promise<unknown>>(
  result: Result,
  onData: (data: unknown) => void,
  onError: (error: unknown) => void,
): Result {
  if (!('asResponse' in result)) {
    result.then(onData, onError);
    return result;
  }
  return new Proxy(result, {
    get(target, key) {
      const member: unknown = Reflect.get(target, key);
      if (typeof member !== 'function' || key === 'constructor') return member;
      return (...given: unknown[]) => {
        if (AWAITING.includes(key)) {
          target.then(onData, onError);
          return member.apply(target, given);
        }
        const next: unknown = member.apply(target, given);
        return next instanceof Promise ? listenTo(next, () => {}, onError) : next;
      };
    },
  });
}

function watchChunks(stream: AsyncIterable<unknown>, record: StreamRecord): void {
  const open = stream[Symbol.asyncIterator].bind(stream);
  stream[Symbol.asyncIterator] = async function* () {
    try {
      for await (const chunk of { [Symbol.asyncIterator]: open }) {
        record.add(chunk as JsonObject);
        record.pause();
        yield chunk;
        record.resume();
      }
      record.end({});
    } catch (thrown) {
      record.end({ thrown });
      throw thrown;
    } finally {
      record.end({ isAbandoned: true });
    }
  };
}

/** Records what `create` gave when there was no HTTP reply to read, as with a stand-in client. */
export function recordData(data: unknown, call: ModelCall, api: ModelApi): void {
  if (Symbol.asyncIterator in Object(data)) {
    watchChunks(data as AsyncIterable<unknown>, new StreamRecord(call, api));
  } else recordReply(call, api, bodyFromValue(data as JsonObject));
}
