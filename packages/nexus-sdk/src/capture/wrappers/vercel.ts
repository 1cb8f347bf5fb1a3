import type { JsonObject } from '../../protocol/json-object.js';
import { generationApi, generationReply, generationRequest } from '../apis/vercel.js';
import { ModelCall } from '../calls/model-call.js';
import {
  type CaptureOptions,
  type CaptureSession,
  Faults,
  pickSession,
  type SessionSource,
} from '../calls/options.js';
import { asOuterCall } from '../calls/outer-call.js';
import { StreamRecord } from '../streams/stream-record.js';

/** The parts of the AI SDK's call options by which an application may pick a session. */
export interface VercelCallOptions {
  prompt: readonly unknown[];
  providerOptions?: Record<string, JsonObject> | undefined;
  headers?: Record<string, string | undefined> | undefined;
  abortSignal?: AbortSignal | undefined;
}

interface Invocation {
  params: VercelCallOptions;
  model: { modelId: string };
}

/** Fits `LanguageModelMiddleware`, and is generic so that it changes none of the SDK's types. */
export interface VercelMiddleware {
  readonly specificationVersion: 'v3';
  wrapGenerate<Result extends object>(
    call: Invocation & { doGenerate(): PromiseLike<Result> },
  ): Promise<Result>;
  wrapStream<Result extends { stream: ReadableStream }>(
    call: Invocation & { doStream(): PromiseLike<Result> },
  ): Promise<Result>;
}

/** The same parts, read only as fast as the caller reads them. */
function watchParts(
  stream: ReadableStream,
  record: StreamRecord,
  signal?: AbortSignal,
): ReadableStream {
  const reader = stream.getReader();
  const leave = () => end({ isAbandoned: true });
  let failure: { thrown?: unknown } = {};
  function end(ending: { thrown?: unknown; isAbandoned?: boolean }): void {
    signal?.removeEventListener('abort', leave);
    record.end({ ...failure, ...ending });
  }
  signal?.addEventListener('abort', leave);
  return new ReadableStream(
    {
      async pull(controller) {
        record.resume();
        const { done, value } = await reader.read().catch((thrown: unknown) => {
          end({ thrown });
          throw thrown;
        });
        if (!done) record.add(value);
        record.pause();
        if (value?.type === 'error') failure = { thrown: value.error };
        // The SDK may start the next step as soon as it sees this part, so the reply goes first.
        if (done || value?.type === 'finish') end({});
        if (done) controller.close();
        else controller.enqueue(value);
      },
      cancel(reason) {
        leave();
        return reader.cancel(reason);
      },
    },
    { highWaterMark: 0 },
  );
}

/** Middleware for the Vercel AI SDK's `wrapLanguageModel` that records each call in a session. */
export function vercelMiddleware(
  source: SessionSource<VercelCallOptions>,
  options: CaptureOptions = {},
): VercelMiddleware {
  const faults = new Faults(options);
  // The SDK's retries pass through here with the same prompt, and belong to the same session.
  const chosen = new WeakMap<object, CaptureSession | undefined>();

  async function run<Result>({ params, model }: Invocation, send: () => PromiseLike<Result>) {
    const api = generationApi(model.modelId);
    const call = faults.guard(() => {
      if (!chosen.has(params.prompt)) chosen.set(params.prompt, pickSession(source, params));
      const session = chosen.get(params.prompt);
      return session && new ModelCall(session, api, faults, options.requests);
    });
    if (!call) return { api, result: await send() };
    call.model = model.modelId;
    call.prompt(() => api.readPrompt({ ...params }));
    if (call.keepsBodies)
      faults.guard(() => call.request(generationRequest(model.modelId, { ...params })));
    try {
      return { api, call, result: await asOuterCall(call, send) };
    } catch (thrown) {
      call.end({ thrown });
      throw thrown;
    }
  }

  return {
    specificationVersion: 'v3',
    async wrapGenerate(invocation) {
      const { call, result } = await run(invocation, invocation.doGenerate);
      const reply = faults.guard(() => call && generationReply(result as JsonObject));
      call?.end({ reply, isWhole: true });
      return result;
    },
    async wrapStream(invocation) {
      const { api, call, result } = await run(invocation, invocation.doStream);
      if (!call || call.isOver) return result;
      const record = new StreamRecord(call, api);
      return {
        ...result,
        stream: watchParts(result.stream, record, invocation.params.abortSignal),
      };
    },
  };
}
