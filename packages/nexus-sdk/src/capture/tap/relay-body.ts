import type { Ending } from '../calls/model-call.js';
import type { Faults } from '../calls/options.js';
import { connectionFailure } from '../providers/failure.js';

/** Hears what becomes of a reply's body. After its first ending, it ignores the rest. */
export interface BodyReader {
  /** How many bytes may be read before the caller asks for them. */
  readAhead: number;
  feed(chunk: Uint8Array): void;
  close(): void;
  /** The body broke, or its caller left. A reader that wants more says when it has enough. */
  stop?(ending: Ending): Promise<void> | void;
  /** Once it has recorded an ending, gives a promise of when that is in the spool. */
  spooled(): Promise<void> | undefined;
}

/** A caller may drop a stream without closing it, and then only the collector notices. */
let dropped: FinalizationRegistry<() => void> | undefined;

const HIGHEST_STATUS = 599;
/** What `new Response` cannot be given, or may refuse though a server can send it. */
const OVERLAID = ['url', 'redirected', 'type', 'status', 'statusText', 'ok'] as const;

function likeOriginal(copy: Response, original: Response): Response {
  const clone = () => likeOriginal(Response.prototype.clone.call(copy), original);
  for (const name of OVERLAID) {
    Object.defineProperty(copy, name, { value: original[name], configurable: true });
  }
  return Object.defineProperty(copy, 'clone', { value: clone, configurable: true, writable: true });
}

/** The steps of reading `source`. They hold nothing of the caller's, so that can be collected. */
function relay(
  source: ReadableStreamDefaultReader<Uint8Array>,
  reader: BodyReader,
  faults: Faults,
  signal: AbortSignal | null | undefined,
) {
  let isOver = false;
  const fail = (error: unknown) =>
    faults.guard(() => reader.stop?.({ failure: connectionFailure(error) }));
  const leave = () => faults.guard(() => reader.stop?.({ isAbandoned: true }));
  function onAbort(): void {
    if (signal?.reason?.name === 'TimeoutError') fail(signal.reason);
    else leave();
  }
  const release = () => signal?.removeEventListener('abort', onAbort);
  signal?.addEventListener('abort', onAbort, { once: true });
  if (signal?.aborted) onAbort();

  async function read(): Promise<Uint8Array | undefined> {
    try {
      const { value } = await source.read();
      if (!isOver) faults.guard(() => (value ? reader.feed(value) : reader.close()));
      isOver ||= !value;
      return value;
    } catch (error) {
      isOver = true;
      fail(error);
      throw error;
    } finally {
      if (isOver) release();
      await reader.spooled();
    }
  }

  function cancel(reason?: unknown): Promise<void> | undefined {
    const stop = () => {
      isOver = true;
      release();
      return source.cancel(reason);
    };
    const enough = isOver ? undefined : leave();
    if (!enough) return stop();
    const readOn = async () => {
      while (await read());
    };
    Promise.all([enough.then(stop), readOn()]).catch(() => {});
    return undefined;
  }

  return { read, cancel, drop: () => void cancel()?.catch(() => {}) };
}

/** The same status, headers and chunks, which `reader` sees just before the caller does. */
export function relayBody(
  response: Response,
  reader: BodyReader,
  faults: Faults,
  signal?: AbortSignal | null,
): Response {
  if (!response.body) {
    reader.close();
    return response;
  }
  // node-fetch, which openai 4 uses, gives a Node stream.
  const body = 'getReader' in response.body ? response.body : new Response(response.body).body;
  const source = (body as ReadableStream).getReader();
  const { read, cancel, drop } = relay(source, reader, faults, signal);
  const stream = new ReadableStream<Uint8Array>(
    {
      async pull(controller) {
        const chunk = await read();
        if (chunk) controller.enqueue(chunk);
        else controller.close();
      },
      cancel,
    },
    { highWaterMark: reader.readAhead, size: (chunk) => chunk.length },
  );
  if (reader.readAhead === 0 && typeof FinalizationRegistry === 'function') {
    dropped ??= new FinalizationRegistry((onDrop) => onDrop());
    dropped.register(stream, drop);
  }
  const status = Math.min(response.status, HIGHEST_STATUS);
  return likeOriginal(new Response(stream, { status, headers: [...response.headers] }), response);
}
