import type { ModelCall } from './model-call.js';
import { type ProviderApi, recordReply, type StreamWatcher, watchStream } from './provider-api.js';

// The OpenAI and Anthropic clients come from one generator, and share these two classes. Both are
// watched in place, so the caller gets the client's own objects with all of their methods.

interface ApiPromise extends Promise<unknown> {
  responsePromise?: Promise<unknown>;
  parseResponse?: (...args: unknown[]) => unknown;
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
export function watchResult(result: ApiPromise, call: ModelCall, api: ProviderApi): void {
  const onError = (error: unknown) => call.fail(error);
  const onData = (data: unknown) =>
    call.guard(() => {
      if (Symbol.asyncIterator in Object(data))
        watchChunks(data as ApiStream, watchStream(call, api));
      else recordReply(call, api, data);
    });

  const { responsePromise, parseResponse } = result;
  if (!responsePromise || !parseResponse) {
    result.then(onData, onError);
    return;
  }
  responsePromise.catch(onError);
  result.parseResponse = async (...args) => {
    try {
      const data = await parseResponse.apply(result, args);
      onData(data);
      return data;
    } catch (error) {
      onError(error);
      throw error;
    }
  };
}
