import type { JsonObject } from '../../protocol/json-object.js';
import { currentSession } from '../../recorder/ambient-session.js';
import { type CaptureOptions, captureSettings, type SessionSource } from '../calls/options.js';
import { OuterCall } from '../calls/outer-call.js';
import { bodyFromValue } from '../parts/call-body.js';
import { thrownFailure } from '../providers/failure.js';
import {
  type Generation,
  langChainApi,
  langChainReply,
  langChainRequest,
} from '../providers/langchain/index.js';

/** What a session function is told of a run. LangGraph puts `thread_id` in the metadata. */
export interface LangChainRun {
  runId: string;
  tags: string[];
  metadata: JsonObject;
}

type StartArguments<Input> = [
  llm: unknown,
  inputs: Input[],
  runId: string,
  parentRunId?: string,
  extraParams?: JsonObject,
  tags?: string[],
  metadata?: JsonObject,
];

/** Fits LangChain's `callbacks` option. */
export interface LangChainHandler {
  readonly name: string;
  readonly awaitHandlers: boolean;
  handleChatModelStart(...start: StartArguments<unknown[]>): void;
  handleLLMStart(...start: StartArguments<string>): void;
  handleLLMNewToken(
    token: string,
    at: unknown,
    runId: string,
    parentRunId?: string,
    tags?: string[],
    fields?: { chunk?: Generation },
  ): void;
  handleLLMEnd(output: { generations: (Generation | undefined)[][] }, runId: string): Promise<void>;
  handleLLMError(error: unknown, runId: string): Promise<void>;
  /** Records the text of unfinished streams now, as closing the recorder does. */
  flush(): void;
}

/**
 * A LangChain callback handler that records each call to a model. Without a `source`, a call goes
 * to the session in which it was invoked, whatever queue it then waits in.
 */
export function langChainHandler(
  source: SessionSource<LangChainRun> = currentSession,
  options: CaptureOptions = {},
): LangChainHandler {
  const settings = captureSettings(options);
  const { faults } = settings;
  const runs = new Map<string, OuterCall>();

  function start(
    messages: unknown[],
    [model, , runId, , extraParams, tags = [], metadata = {}]: StartArguments<unknown>,
  ): void {
    // A handler given both to the model and to the call hears of the run twice.
    if (runs.has(runId)) return;
    const outer = OuterCall.open(source, { runId, tags, metadata }, settings, () => ({
      api: langChainApi,
      model: metadata.ls_model_name,
      body: langChainRequest(messages, extraParams),
      secrets: () => bodyFromValue({ model }).secrets,
    }));
    if (!outer) return;
    runs.set(runId, outer);
    outer.onOver = () => runs.delete(runId);
  }

  return {
    name: 'nexus',
    // Otherwise LangChain calls handlers later, from a queue, and in another user's context.
    awaitHandlers: true,
    handleChatModelStart: (...given) => start(given[1].flat(), given),
    handleLLMStart(...given) {
      const messages = given[1].map((content) => ({ type: 'human', content }));
      start(messages, given);
    },
    handleLLMNewToken(token, _at, runId, _parent, _tags, fields) {
      const record = runs.get(runId)?.stream();
      record?.add({ token, id: (fields?.chunk?.message as JsonObject | undefined)?.id });
      record?.pause();
    },
    async handleLLMEnd(output, runId) {
      const read = () => langChainReply(output.generations.flat());
      await runs.get(runId)?.end({ reply: faults.guard(read), isWhole: true });
    },
    async handleLLMError(error, runId) {
      const outer = runs.get(runId);
      // LangChain hides the credentials of tools from a handler, which then cannot mask them.
      await outer?.end({ failure: thrownFailure(error, outer.hasCredentials) });
    },
    flush() {
      for (const outer of runs.values()) outer.record?.writeText();
    },
  };
}
