import {
  type AiAttribute,
  aiAttribute,
  messageEvent,
  modelFailedEvent,
  toolCalledEvent,
  toolPausedEvent,
  toolResultEvent,
} from '../protocol/ai-events.js';
import { isShortString } from '../protocol/identifiers.js';
import {
  type About,
  checkLabels,
  checkScore,
  SESSION_LABELED,
  SESSION_SCORED,
} from '../protocol/labels.js';
import { quoteIdentifier } from '../protocol/replay-event.js';
import { toJsonValue } from '../protocol/to-json-value.js';
import type {
  EventOptions,
  GivenLabels,
  Message,
  ModelFailure,
  RecordedEvent,
  RecordInput,
  ScoreOptions,
  ToolCall,
  ToolPause,
  ToolResult,
  ToolRun,
} from '../session/events.js';
import type { SessionHost } from '../session/host.js';
import {
  type IncomingHeaders,
  readSessionHeader,
  SESSION_HEADER,
  writeSessionHeader,
} from '../session/session-header.js';
import { SCOPE, type SessionScope, Trace } from '../session/trace.js';
import { isMcpFailure, outcomeDigests } from '../tools/outcomes.js';
import { parentSpan, runTool } from '../tools/run-tool.js';
import { toolSignature, unfinishedCall, useTools } from '../tools/tool-calls.js';

interface Extras {
  links?: AiAttribute;
  /** Takes errors, dates and the like in the payload. */
  converts?: boolean;
  /** Checks and gives what the event says of the whole session, which is no one agent's. */
  about?(): About;
  onWritten?(ids: RecordedEvent): unknown;
}

/**
 * One trace of a session. Each method freezes its event before it returns, and resolves once the
 * event is in the spool. Calls keep their order even when they are not awaited.
 */
export class Session {
  readonly sessionId: string;
  readonly operationId: string;
  readonly traceId: string;
  readonly #scope: SessionScope;

  constructor(scope: SessionScope) {
    this.#scope = scope;
    this.sessionId = scope.trace.sessionId;
    this.operationId = scope.trace.operationId;
    this.traceId = scope.trace.traceId;
  }

  /** @internal */
  get [SCOPE](): SessionScope {
    return this.#scope;
  }

  message(message: Message): Promise<RecordedEvent> {
    return this.#record(messageEvent('message.completed', message), message);
  }

  /** A piece of a streamed message. Give the pieces and the whole the same `messageId`. */
  delta(message: Message): Promise<RecordedEvent> {
    return this.#record(messageEvent('message.delta', message), message);
  }

  /** The error may be anything that was thrown. */
  modelFailed(failure: ModelFailure): Promise<RecordedEvent> {
    return this.#record(modelFailedEvent(failure), failure, { converts: true });
  }

  toolCall(call: ToolCall): Promise<RecordedEvent> {
    const { callId: id, name } = call;
    const signature = toolSignature(name, call.arguments);
    const run = this.#scope.agent?.run;
    const onWritten = ({ spanId: span }: RecordedEvent) =>
      useTools(this.#scope, (tools) =>
        tools.add({ id, name, signature, state: 'open', span, run }),
      );
    return this.#record(toolCalledEvent(call), call, { links: { tool: name }, onWritten });
  }

  /** Says that a call waits, as for an approval that a framework asks before it runs the tool. */
  toolPaused(pause: ToolPause): Promise<RecordedEvent> {
    const { callId, name, reason = null } = pause;
    const found = unfinishedCall(this.#scope, callId, name);
    const links = { tool: name ?? (found?.entry.name as string), answers: found?.span };
    return this.#record(toolPausedEvent(pause, reason), pause, { links, converts: true });
  }

  /** Errors, dates and other values that are not plain JSON are converted by `toJsonValue`. */
  toolResult(outcome: ToolResult): Promise<RecordedEvent> {
    const { callId: id, name, result, error } = outcome;
    const found = unfinishedCall(this.#scope, id, name);
    const unseen = { id, name, run: this.#scope.agent?.run, signature: '', state: 'open' } as const;
    const entry = found?.entry ?? useTools(this.#scope, (tools) => tools.add(unseen));
    const hasFailed = error === undefined && outcome.eventId === undefined && isMcpFailure(result);
    const event = toolResultEvent(hasFailed ? { callId: id, name, error: result } : outcome);
    entry.state = 'done';
    entry.returned = outcomeDigests(error ?? result, event.type === 'tool.failed');
    const links = { tool: name ?? (entry.name as string), answers: found?.span };
    return this.#record(event, outcome, { links, converts: true }).catch((refusal: unknown) => {
      entry.state = 'open';
      throw refusal;
    });
  }

  /**
   * Runs a tool, and records its real outcome and time against the model's call for it. Returns
   * what `fn` returns and throws what it throws. A generator is recorded when it ends.
   * A fault in recording goes to `onError`.
   */
  tool<Result>(
    run: ToolRun,
    fn: (call: { callId: string }) => Result,
  ): Result extends PromiseLike<infer Value> ? Promise<Value> : Result {
    return runTool(this.#scope, run, fn) as never;
  }

  /** A handle for one run of a sub-agent, nested under the tool call that started it. */
  agent(name: string, { parentCallId }: { parentCallId?: string | undefined } = {}): Session {
    quoteIdentifier(name, '/name');
    // The ID comes from a model, so a bad one costs the nesting and does not throw.
    const callId = isShortString(parentCallId) ? parentCallId : undefined;
    const { trace } = this.#scope;
    const parent = callId && parentSpan(this.#scope, callId);
    const agent = { agent: name, parent_call: callId, run: trace.host.ids.hex(8), parent };
    return new Session({ trace, agent });
  }

  /** The header that lets another of your services record here, through `sessionFromHeaders`. */
  headers(): { 'nexus-session': string } {
    const { trace, agent } = this.#scope;
    return { [SESSION_HEADER]: trace.isStandIn ? '' : writeSessionHeader(trace, agent) };
  }

  /** Sets labels of the session, by which to filter and group. The latest value of a name stands. */
  label(labels: GivenLabels, options: EventOptions = {}): Promise<RecordedEvent> {
    const about = () => ({ labels: checkLabels(labels) });
    return this.#record(SESSION_LABELED, options, { about });
  }

  /** Scores the session, now or days later. The latest value of a name stands. */
  score(name: string, value: number, options: ScoreOptions = {}): Promise<RecordedEvent> {
    const { comment } = options;
    const event = { ...SESSION_SCORED, payload: comment ? { comment } : undefined };
    return this.#record(event, options, { about: () => ({ score: checkScore(name, value) }) });
  }

  /** An event of your own type and schema. */
  record(event: RecordInput): Promise<RecordedEvent> {
    return this.#record(event, event);
  }

  #record(
    event: RecordInput,
    options: EventOptions,
    { links, converts, about, onWritten }: Extras = {},
  ): Promise<RecordedEvent> {
    const { trace } = this.#scope;
    const agent = about ? undefined : this.#scope.agent;
    const { capture } = trace.host;
    // An event that may be recorded twice must be the same both times, whatever is remembered.
    const lasting = agent && { agent: agent.agent, parent_call: agent.parent_call };
    const linked = links ? aiAttribute({ ...agent, ...links }) : agent;
    const ai = options.eventId === undefined ? linked : lasting;
    try {
      const plain =
        converts && capture.maxBytes > 0
          ? { ...event, payload: toJsonValue(event.payload) }
          : event;
      const body = capture.body(trace.sessionId, plain);
      const { ids, stored } = trace.write(event, body, ai, options, false, about?.());
      onWritten?.(ids);
      return stored;
    } catch (error) {
      trace.host.refused++;
      return Promise.reject(error);
    }
  }
}

export function sessionFromHeaders(
  host: SessionHost,
  headers: IncomingHeaders,
): Session | undefined {
  try {
    const named = readSessionHeader(headers);
    const trace = named && new Trace(host, named.sessionId, named);
    // A header that names no run of its agent starts one.
    const agent = named?.agent && { ...named.agent, run: named.agent.run ?? host.ids.hex(8) };
    return trace && new Session({ trace, agent: agent && aiAttribute(agent) });
  } catch {
    // The session refuses a field of the header.
    return undefined;
  }
}
