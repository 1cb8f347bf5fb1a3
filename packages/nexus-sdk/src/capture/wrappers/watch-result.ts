import type { ModelCall } from './model-call.js';
import { type ProviderApi, recordReply, type StreamWatcher, watchStream } from './provider-api.js';

// The OpenAI and Anthropic clients come from one generator, and share these two classes. The
// caller gets the client's own objects with all of their methods.

interface ApiPromise extends Promise<unknown> {
  /** The same request with one more step after parsing. The client's helpers chain on it too. */
  _thenUnwrap?(step: (data: unknown) => unknown): ApiPromise;
  responsePromise?: Promise<unknown>;
  /** Reads the body, and is what `then` and `withResponse` wait for. */
  parse?(): Promise<unknown>;
}

interface ApiStream {
  /** What iteration, `tee` and `toReadableStream` all read from. */
  iterator?: () => AsyncIterator<unknown>;
  [Symbol.asyncIterator](): AsyncIterator<unknown>;
  controller?: AbortController;
}

function watchChunks(stream: ApiStream, watcher: StreamWatcher): void {
  const key = stream.iterator ? 'iterator' : Symbol.asyncIterator;
  const open = (stream[key] as () => AsyncIterator<unknown>).bind(stream);
  let isReading = false;
  // The client also aborts when a read fails, and then the error is still to come.
  stream.controller?.signal.addEventListener('abort', () => isReading || watcher.end());
  stream[key] = async function* () {
    try {
      isReading = true;
      for await (const chunk of { [Symbol.asyncIterator]: open }) {
        isReading = false;
        watcher.add(chunk);
        yield chunk;
        watcher.resume();
        isReading = true;
      }
    } catch (error) {
      watcher.end(error);
      throw error;
    } finally {
      watcher.end();
    }
  };
}

/** Records what `create` comes to, without reading a body that the caller has not asked for. */
export function watchResult(result: ApiPromise, call: ModelCall, api: ProviderApi): ApiPromise {
  let hasFailed = false;
  function onError(error: unknown): void {
    if (!hasFailed) call.fail(error);
    hasFailed = true;
  }
  function onData(data: unknown): unknown {
    call.guard(() => {
      if (Symbol.asyncIterator in Object(data))
        watchChunks(data as ApiStream, watchStream(call, api));
      else recordReply(call, api, data);
    });
    return data;
  }

  // A helper may await any promise along the chain, and a body can break after its headers came.
  function watchErrors(promise: ApiPromise): ApiPromise {
    const { parse, _thenUnwrap: chain } = promise;
    if (chain) promise._thenUnwrap = (step) => watchErrors(chain.call(promise, step));
    if (parse) {
      promise.parse = () => {
        const parsed = parse.call(promise);
        parsed.catch(onError);
        return parsed;
      };
    }
    return promise;
  }

  if (!result._thenUnwrap) {
    result.then(onData, onError);
    return result;
  }
  const watched = watchErrors(result._thenUnwrap(onData));
  watched.responsePromise?.catch(onError);
  return watched;
}
