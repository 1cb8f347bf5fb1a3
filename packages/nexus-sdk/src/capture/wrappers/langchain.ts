import type { JsonObject } from '../../protocol/json-object.js';
import { chatEvent, type MappedEvent } from '../mappers/events.js';
import { mapLangChainMessage } from '../mappers/langchain.js';
import { readLangChainMessage } from '../mappers/langchain-shapes.js';
import { type CaptureOptions, ModelCall, type SessionSource } from './model-call.js';
import { SILENT_STREAM_MS, textPiece } from './provider-api.js';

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

function mapGeneration(generation: Generation | undefined): MappedEvent[] {
  if (!generation) return [];
  const { message, text } = generation;
  return message ? mapLangChainMessage(message) : [chatEvent('assistant', text)];
}

function recordText(run: OpenRun): void {
  const { text, messageId } = run;
  run.text = '';
  run.call.partialReply(() => textPiece(text, messageId));
}

/** A LangChain callback handler that records each call to a model in a session. */
export function langChainHandler(
  session: SessionSource<LangChainRun>,
  options: CaptureOptions = {},
): LangChainHandler {
  const runs = new Map<string, OpenRun>();

  function start(
    messages: unknown[],
    [, , runId, , , tags = [], metadata = {}]: StartArguments<unknown>,
  ): void {
    // A handler given both to the model and to the call hears of the run twice.
    if (runs.has(runId)) return;
    const call = new ModelCall(options);
    runs.set(runId, { call, text: '' });
    call.start(session, { runId, tags, metadata }, () => ({
      messages,
      isFromModel: (message) => readLangChainMessage(message)?.role === 'assistant',
      map: mapLangChainMessage,
      model: metadata.ls_model_name,
    }));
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
      run.messageId ??= (fields?.chunk?.message as JsonObject | undefined)?.id;
      clearTimeout(run.timer);
      run.timer = setTimeout(() => giveUp(runId, run), SILENT_STREAM_MS);
    },
    handleLLMEnd(output, runId) {
      take(runId)?.call.reply(() => output.generations.flat().flatMap(mapGeneration));
    },
    handleLLMError(error, runId) {
      const run = take(runId);
      if (!run) return;
      recordText(run);
      run.call.fail(error);
    },
    flush() {
      for (const [runId, run] of runs) if (run.text !== '') giveUp(runId, run);
    },
  };
}
