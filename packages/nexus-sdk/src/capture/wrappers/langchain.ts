import type { JsonObject } from '../../protocol/json-object.js';
import {
  langChainApi,
  langChainPrompt,
  langChainReply,
  langChainRequest,
} from '../apis/langchain.js';
import { ModelCall } from '../calls/model-call.js';
import { type CaptureOptions, Faults, pickSession, type SessionSource } from '../calls/options.js';
import { SILENT_STREAM_MS, textPiece } from '../streams/stream-record.js';

/** By then a silent stream is not coming back, and its entry would be a leak. */
const FORGET_STREAM_MS = 3_600_000;

/** What a session function is told of a run. LangGraph puts `thread_id` in the metadata. */
export interface LangChainRun {
  runId: string;
  tags: string[];
  metadata: JsonObject;
}

type Generation = { text: string; message?: unknown };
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
  handleLLMEnd(output: { generations: (Generation | undefined)[][] }, runId: string): void;
  handleLLMError(error: unknown, runId: string): void;
  /** Records the text of unfinished streams now. Call it before closing the recorder. */
  flush(): void;
}

interface OpenRun {
  call: ModelCall;
  /** Streamed text that is not yet recorded. */
  text: string;
  messageId?: unknown;
  timer?: ReturnType<typeof setTimeout>;
}

function recordText(run: OpenRun): void {
  const { text, messageId } = run;
  run.text = '';
  run.call.partialReply(() => textPiece(text, messageId));
}

/** A LangChain callback handler that records each call to a model in a session. */
export function langChainHandler(
  source: SessionSource<LangChainRun>,
  options: CaptureOptions = {},
): LangChainHandler {
  const faults = new Faults(options);
  const runs = new Map<string, OpenRun>();

  function start(
    messages: unknown[],
    [, , runId, , extraParams, tags = [], metadata = {}]: StartArguments<unknown>,
  ): void {
    // A handler given both to the model and to the call hears of the run twice.
    if (runs.has(runId)) return;
    const call = faults.guard(() => {
      const session = pickSession(source, { runId, tags, metadata });
      return session && new ModelCall(session, langChainApi, faults, options.requests);
    });
    if (!call) return;
    runs.set(runId, { call, text: '' });
    call.model = metadata.ls_model_name;
    call.prompt(() => langChainPrompt(messages));
    if (call.keepsBodies) faults.guard(() => call.request(langChainRequest(messages, extraParams)));
  }

  function take(runId: string): OpenRun | undefined {
    const run = runs.get(runId);
    runs.delete(runId);
    clearTimeout(run?.timer);
    return run;
  }

  function giveUp(runId: string, run: OpenRun): void {
    recordText(run);
    clearTimeout(run.timer);
    run.timer = setTimeout(() => runs.delete(runId), FORGET_STREAM_MS);
    run.timer.unref?.();
  }

  return {
    name: 'nexus',
    // Otherwise LangChain calls handlers later, from a queue, perhaps after the recorder is closed.
    awaitHandlers: true,
    handleChatModelStart: (...given) => start(given[1].flat(), given),
    handleLLMStart: (...given) =>
      start(
        given[1].map((content) => ({ type: 'human', content })),
        given,
      ),
    handleLLMNewToken(token, _at, runId, _parent, _tags, fields) {
      const run = runs.get(runId);
      if (!run) return;
      run.text += token;
      if (token !== '') run.call.sawOutput();
      run.messageId ??= (fields?.chunk?.message as JsonObject | undefined)?.id;
      clearTimeout(run.timer);
      run.timer = setTimeout(() => giveUp(runId, run), SILENT_STREAM_MS);
    },
    handleLLMEnd(output, runId) {
      const call = take(runId)?.call;
      const reply = faults.guard(() => call && langChainReply(output.generations.flat()));
      call?.end({ reply, isWhole: true });
    },
    handleLLMError(error, runId) {
      const run = take(runId);
      if (!run) return;
      recordText(run);
      run.call.end({ thrown: error });
    },
    flush() {
      for (const [runId, run] of runs) if (run.text !== '') giveUp(runId, run);
    },
  };
}
