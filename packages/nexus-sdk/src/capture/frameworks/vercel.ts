import type { JsonObject } from '../../protocol/json-object.js';
import { toJsonWithin } from '../../protocol/to-json-value.js';
import { currentSession } from '../../recorder/ambient-session.js';
import type { Session } from '../../recorder/session.js';
import type { Ending } from '../calls/model-call.js';
import { type CaptureOptions, captureSettings, type SessionSource } from '../calls/options.js';
import { OuterCall } from '../calls/outer-call.js';
import type { StreamRecord } from '../calls/stream-record.js';
import { bodyFromValue, type CallBody, MAX_CALL_BODY_BYTES } from '../parts/call-body.js';
import { secretsOutsideBody } from '../parts/credentials.js';
import { givenFields, objectsIn } from '../providers/assembler.js';
import { thrownFailure } from '../providers/failure.js';
import { byRole, type ModelApi } from '../providers/provider.js';
import { generationApi, mapGeneration, mapVercelMessage } from '../providers/vercel/index.js';

/** Reads a call that is not JSON yet, since a file is given as bytes. */
function liveApi(modelId: string): ModelApi {
  const map = (message: unknown) => mapVercelMessage(toJsonWithin(message, MAX_CALL_BODY_BYTES));
  return {
    ...generationApi,
    readPrompt: ({ messages }) => byRole(messages, map, 'prompt'),
    mapReply: (reply) => mapGeneration(reply, modelId),
  };
}

function generationRequest(model: string, params: JsonObject): CallBody {
  const { headers, abortSignal, prompt: messages, ...settings } = params;
  return bodyFromValue({ model, messages, ...settings });
}

/** Leaves out the HTTP request and reply that a result carries, with their headers. */
function generationReply(result: JsonObject): CallBody {
  const { text, toolCalls, usage, finishReason, providerMetadata } = result;
  const { id, modelId, timestamp } = givenFields(result.response);
  // Version 4 has no list of parts.
  const content = result.content ?? [
    ...(text ? [{ type: 'text', text }] : []),
    ...objectsIn(toolCalls).map((call) => ({ type: 'tool-call', ...call })),
  ];
  const response = { id, modelId, timestamp };
  return bodyFromValue({ content, usage, finishReason, providerMetadata, response });
}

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
function relayParts(
  stream: ReadableStream,
  outer: OuterCall,
  record: StreamRecord,
  signal?: AbortSignal,
): ReadableStream {
  const reader = stream.getReader();
  const leave = () => end({ isAbandoned: true });
  let failed: Ending = {};
  function end(ending: Ending): Promise<void> {
    signal?.removeEventListener('abort', leave);
    return outer.end({ ...failed, ...ending });
  }
  signal?.addEventListener('abort', leave);
  return new ReadableStream(
    {
      async pull(controller) {
        record.resume();
        const { done, value } = await reader.read().catch(async (thrown: unknown) => {
          await end({ failure: thrownFailure(thrown) });
          throw thrown;
        });
        if (!done) record.add(value);
        record.pause();
        if (value?.type === 'error') failed = { failure: thrownFailure(value.error) };
        // The SDK may start the next step as soon as it sees this part, so the reply goes first.
        if (done || value?.type === 'finish') await end({});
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
  source: SessionSource<VercelCallOptions> = currentSession,
  options: CaptureOptions = {},
): VercelMiddleware {
  const settings = captureSettings(options);
  // The SDK's retries pass through here with the same prompt, and belong to the same session.
  const chosen = new WeakMap<object, Session | undefined>();
  function sessionOf(params: VercelCallOptions): Session | undefined {
    if (typeof source !== 'function') return source;
    if (!chosen.has(params.prompt)) chosen.set(params.prompt, source(params));
    return chosen.get(params.prompt);
  }

  async function run<Result>({ params, model }: Invocation, send: () => PromiseLike<Result>) {
    const pick = source === currentSession ? source : sessionOf;
    const outer = OuterCall.open(pick, params, settings, () => ({
      api: liveApi(model.modelId),
      model: model.modelId,
      body: generationRequest(model.modelId, { ...params }),
      secrets: () => secretsOutsideBody('', Object.entries(params.headers ?? {})),
    }));
    try {
      return { outer, result: await (outer ? outer.send(send) : send()) };
    } catch (thrown) {
      await outer?.end({ failure: thrownFailure(thrown) });
      throw thrown;
    }
  }

  return {
    specificationVersion: 'v3',
    async wrapGenerate(invocation) {
      const { outer, result } = await run(invocation, invocation.doGenerate);
      const read = () => generationReply(result as JsonObject);
      await outer?.end({ reply: settings.faults.guard(read), isWhole: true });
      return result;
    },
    async wrapStream(invocation) {
      const { outer, result } = await run(invocation, invocation.doStream);
      const record = outer?.stream();
      if (!outer || !record) return result;
      const { abortSignal } = invocation.params;
      return { ...result, stream: relayParts(result.stream, outer, record, abortSignal) };
    },
  };
}
