import {
  type AiAttribute,
  type AiEvent,
  aiAttribute,
  OMITTED_MARKER,
  toolCalledEvent,
  toolPausedEvent,
  toolResultEvent,
} from '../protocol/ai-events.js';
import { NexusError } from '../protocol/errors.js';
import { toJsonValue } from '../protocol/to-json-value.js';
import {
  asyncContext,
  type Block,
  currentBlock,
  resumeBlock,
  runBlock,
  tapeOf,
  UNCERTAIN_SESSION_FIX,
} from '../session/blocks.js';
import type { ToolRun } from '../session/events.js';
import type { SessionScope, Written } from '../session/trace.js';
import { endingOfThrow, isMcpFailure, outcomeDigests } from './outcomes.js';
import { type ToolEntry, toolSignature, unfinishedCall, useTools } from './tool-calls.js';

const ABANDONED = { name: 'Abandoned', message: 'the recorder closed before the tool ended' };
const TOOL_CONTEXT = 'nexus.tool';
const GENERATORS = new Map<unknown, AiAttribute['returns']>([
  ['Generator', 'generator'],
  ['AsyncGenerator', 'async_generator'],
]);

type Ending = 'completed' | 'failed' | 'paused' | 'unknown' | 'abandoned';

/** The span ID of the call with this ID that starts an agent, if one fits. */
export function parentSpan(scope: SessionScope, callId: string): string | undefined {
  const around = runningTool();
  const isInside =
    around?.callId === callId && around.scope.trace.sessionKey === scope.trace.sessionKey;
  return (isInside ? around : unfinishedCall(scope, callId))?.span;
}

/** The record of the tool that this code runs inside. */
export function runningTool(): ToolRecord | undefined {
  return asyncContext<ToolRecord>(TOOL_CONTEXT)?.getStore();
}

function copyOf(value: unknown): unknown {
  try {
    return toJsonValue(value);
  } catch {
    return undefined;
  }
}

/** The record of one run of a tool. One that may be another user's keeps no content. */
class ToolRecord {
  readonly scope: SessionScope;
  readonly callId: string;
  readonly span: string | undefined;
  readonly keepsContent: boolean;
  /** What the function gave, unless that was a promise. A tape gives its outcome in the same form. */
  returns: AiAttribute['returns'];
  readonly #name: string;
  /** Set if it runs with other arguments than the model's, as after a schema's defaults. */
  readonly #ranWith: unknown;
  readonly #entry: ToolEntry;
  readonly #startedAt = performance.now();
  readonly #abandon = (): void => this.end('abandoned', ABANDONED);

  /** Joins the model's call, or records one. */
  constructor(scope: SessionScope, run: ToolRun, block: Block | undefined) {
    const { name, arguments: args, callId } = run;
    const { host } = scope.trace;
    const signature = toolSignature(name, args);
    const sought = { id: callId, name, signature, run: scope.agent?.run };
    const joined = useTools(scope, (tools) => tools.toRun(sought, block?.hasTurnedAway));
    this.scope = scope;
    this.#name = name;
    this.callId = (joined?.entry.id ?? callId ?? host.ids.hex(8)) as string;
    this.keepsContent = joined !== undefined || !(block?.isOver && block.first);
    const own = { at: this.#startedAt, hasRandomId: this.callId !== callId };
    this.#entry = joined?.entry ?? { ...sought, id: this.callId, state: 'running', own };
    this.#entry.state = 'running';
    if (!joined) {
      const eventOf = (value: unknown) =>
        toolCalledEvent({ callId: this.callId, name, arguments: value });
      this.#entry.span = this.#write(eventOf, args, {})?.ids.spanId;
      const doubt = `a tool ${UNCERTAIN_SESSION_FIX}`;
      if (this.keepsContent) useTools(scope, (tools) => tools.add(this.#entry));
      else host.tellOnce(new NexusError('CAPTURE_SESSION_UNCERTAIN', doubt));
    }
    // A `redact` hook knows of arguments only in `tool.called`.
    if (joined && joined.entry.signature !== signature && !host.capture.redact) {
      this.#ranWith = copyOf(args);
    }
    this.span = (joined ?? this.#entry).span;
    host.open.add(this.#abandon);
  }

  /** Only the first ending counts. A call that is paused is open again, for the run that resumes it. */
  end(ending: Ending, outcome: unknown): void {
    if (!this.scope.trace.host.open.delete(this.#abandon)) return;
    const entry = this.#entry;
    const call = { callId: this.callId, name: this.#name };
    const hasFailed = ending === 'failed' || ending === 'abandoned' || isMcpFailure(outcome);
    const eventOf = (value: unknown): AiEvent => {
      if (ending !== 'paused') entry.returned = outcomeDigests(value, hasFailed);
      const event =
        ending === 'paused'
          ? toolPausedEvent(call, value)
          : toolResultEvent({ ...call, [hasFailed ? 'error' : 'result']: value }, hasFailed);
      if (this.#ranWith !== undefined) event.payload.ran_with = this.#ranWith;
      return event;
    };
    entry.state = ending === 'paused' ? 'open' : 'done';
    const written = this.#write(eventOf, outcome, {
      answers: this.span,
      outcome: ending === 'unknown' ? ending : undefined,
      returns: this.returns,
      duration_ms: Math.round(performance.now() - this.#startedAt),
      finish: ending === 'abandoned' ? ending : undefined,
    });
    // Then the result is recorded when it goes to the model.
    written?.stored.catch(() => {
      entry.state = 'open';
    });
  }

  /** Writes the event of `value`, or of a marker in its place. */
  #write(
    eventOf: (value: unknown) => AiEvent,
    value: unknown,
    more: AiAttribute,
  ): Written | undefined {
    const { trace, agent } = this.scope;
    const { capture, onError } = trace.host;
    const names = { agent: this.#entry.agent ?? agent?.agent, tool: this.#name };
    const ai = aiAttribute({ ...agent, ...names, ...more });
    const write = (kept: unknown): Written => {
      const event = eventOf(kept);
      const body = this.keepsContent ? capture.body(trace.sessionId, event) : undefined;
      const written = trace.keep(event, body ?? { contentCapture: 'DISABLED' }, ai);
      written.stored.catch(onError);
      return written;
    };
    try {
      return write(toJsonValue(value));
    } catch (error) {
      onError(error);
      const { reason = 'payload_type' } = error as NexusError;
      try {
        return write({ [OMITTED_MARKER]: { reason } });
      } catch {
        // The name or the ID is at fault, and `onError` has heard of it.
        return undefined;
      }
    }
  }
}

/** Calls `step`, and passes on what it gives or throws, after `onValue` or the record has seen it. */
function watch(
  record: ToolRecord,
  step: () => unknown,
  onValue: (value: unknown) => void,
): unknown {
  function succeed(value: unknown): unknown {
    onValue(value);
    return value;
  }
  function fail(thrown: unknown): never {
    const ending = endingOfThrow(thrown);
    record.end(ending, ending === 'unknown' ? null : thrown);
    throw thrown;
  }
  let result: Partial<PromiseLike<unknown>> | undefined;
  try {
    result = step() as typeof result;
  } catch (thrown) {
    fail(thrown);
  }
  if (typeof result?.then !== 'function') return succeed(result);
  return Promise.resolve(result)
    .then(succeed, fail)
    .finally(() => record.scope.trace.host.intake.spooled());
}

/** A generator ends its tool when it ends, with the last value that it gave. */
function watchGenerator(
  record: ToolRecord,
  generator: Generator,
  inside: (step: () => unknown) => unknown,
): void {
  let last: unknown;
  for (const name of ['next', 'throw', 'return'] as const) {
    const step = generator[name].bind(generator) as (given: unknown) => unknown;
    const onStep = (result: unknown): void => {
      const { done, value } = result as IteratorResult<unknown>;
      if (!done) last = value;
      // Nobody knows how a generator would have ended that its reader left.
      else record.end(name === 'return' ? 'unknown' : 'completed', last ?? value);
    };
    generator[name] = (given?: unknown) =>
      watch(record, () => inside(() => step(given)), onStep) as never;
  }
}

export function runTool(
  scope: SessionScope,
  run: ToolRun,
  fn: (call: { callId: string }) => unknown,
): unknown {
  const played = tapeOf(scope)?.tool(run);
  if (played) return played.outcome;
  const ambient = currentBlock();
  const block = ambient?.scope?.trace.sessionKey === scope.trace.sessionKey ? ambient : undefined;
  const record = new ToolRecord(scope, run, block);
  const context = asyncContext<ToolRecord>(TOOL_CONTEXT);
  const inTool = (step: () => unknown) => (context ? context.run(record, step) : step());
  let own: Block | undefined;
  function call(): unknown {
    own = currentBlock();
    return fn({ callId: record.callId });
  }
  // A generator's body would otherwise run in the context of its reader.
  const inside = (step: () => unknown) => inTool(() => resumeBlock(own, step));
  function start(): unknown {
    record.returns = 'value';
    const given = block && record.keepsContent ? runBlock(block, call) : call();
    const object = Object(given);
    record.returns = object.then
      ? undefined
      : (GENERATORS.get(object[Symbol.toStringTag]) ?? 'value');
    return given;
  }
  return watch(
    record,
    () => inTool(start),
    (value) => {
      const object = Object(value);
      if (GENERATORS.has(object[Symbol.toStringTag])) watchGenerator(record, object, inside);
      // Any other stream cannot be watched without changing it.
      else record.end(Symbol.asyncIterator in object ? 'unknown' : 'completed', value);
    },
  );
}
