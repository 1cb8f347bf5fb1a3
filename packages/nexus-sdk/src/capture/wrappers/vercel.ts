import type { JsonObject } from '../../protocol/json-object.js';
import { listOf, withDetails } from '../mappers/events.js';
import { mapVercelMessage } from '../mappers/vercel.js';
import { assembleGeneration } from '../streams/vercel.js';
import {
  type CaptureOptions,
  type CaptureSession,
  ModelCall,
  type SessionSource,
} from './model-call.js';
import {
  hasAssistantRole,
  type ProviderApi,
  type StreamWatcher,
  watchStream,
} from './provider-api.js';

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

function generationApi(modelId: string): ProviderApi {
  return {
    readPrompt: ({ prompt }) => ({
      messages: listOf(prompt, 'prompt'),
      isFromModel: hasAssistantRole,
      map: mapVercelMessage,
    }),
    mapReply({ content, usage, finishReason, response }) {
      const { id, modelId: model = modelId } = (response ?? {}) as JsonObject;
      const parts = listOf(content, 'content');
      const events = parts.length > 0 ? mapVercelMessage({ role: 'assistant', content }) : [];
      return withDetails('assistant', events, {
        messageId: id,
        model,
        usage,
        extra: { finishReason },
      });
    },
    assemble: assembleGeneration,
  };
}

/** The same parts, read only as fast as the caller reads them. */
function watchParts(
  stream: ReadableStream,
  watcher: StreamWatcher,
  signal?: AbortSignal,
): ReadableStream {
  const reader = stream.getReader();
  const onAbort = () => end();
  function end(error?: unknown): void {
    signal?.removeEventListener('abort', onAbort);
    watcher.end(error);
  }
  signal?.addEventListener('abort', onAbort);
  return new ReadableStream(
    {
      async pull(controller) {
        watcher.resume();
        const { done, value } = await reader.read().catch((error: unknown) => {
          end(error);
          throw error;
        });
        if (!done) watcher.add(value);
        // The SDK may start the next step as soon as it sees this part, so the reply goes first.
        if (done || value?.type === 'finish') end();
        if (done) controller.close();
        else controller.enqueue(value);
      },
      cancel(reason) {
        end();
        return reader.cancel(reason);
      },
    },
    { highWaterMark: 0 },
  );
}

/** Middleware for the Vercel AI SDK's `wrapLanguageModel` that records each call in a session. */
export function vercelMiddleware(
  session: SessionSource<VercelCallOptions>,
  options: CaptureOptions = {},
): VercelMiddleware {
  // The SDK's retries pass through here with the same prompt, and belong to the same session.
  const chosen = new WeakMap<object, CaptureSession | undefined>();
  function choose(params: VercelCallOptions): CaptureSession | undefined {
    if (typeof session !== 'function') return session;
    if (!chosen.has(params.prompt)) chosen.set(params.prompt, session(params));
    return chosen.get(params.prompt);
  }

  async function run<Result>({ params, model }: Invocation, send: () => PromiseLike<Result>) {
    const api = generationApi(model.modelId);
    const call = new ModelCall(options);
    call.start(choose, params, () => ({ ...api.readPrompt({ ...params }), model: model.modelId }));
    try {
      return { api, call, result: await send() };
    } catch (error) {
      call.fail(error);
      throw error;
    }
  }

  return {
    specificationVersion: 'v3',
    async wrapGenerate(invocation) {
      const { api, call, result } = await run(invocation, invocation.doGenerate);
      call.reply(() => api.mapReply(result as JsonObject));
      return result;
    },
    async wrapStream(invocation) {
      const { api, call, result } = await run(invocation, invocation.doStream);
      const { abortSignal } = invocation.params;
      return { ...result, stream: watchParts(result.stream, watchStream(call, api), abortSignal) };
    },
  };
}
