import {
  messageEvent,
  modelFailedEvent,
  toolCalledEvent,
  toolResultEvent,
} from '../protocol/ai-events.js';
import { isShortString } from '../protocol/identifiers.js';
import { quoteIdentifier } from '../protocol/replay-event.js';
import { toJsonValue } from '../protocol/to-json-value.js';
import type {
  EventOptions,
  Message,
  ModelFailure,
  RecordedEvent,
  RecordInput,
  ToolCall,
  ToolResult,
  ToolRun,
} from '../session/events.js';
import {
  type IncomingHeaders,
  readSessionHeader,
  SESSION_HEADER,
  writeSessionHeader,
} from '../session/session-header.js';
import {
  SCOPE,
  type SessionHost,
  type SessionScope,
  Trace,
  useConversation,
} from '../session/trace.js';
import { runTool } from '../tools/run-tool.js';
import { toolSignature, toolsOf } from '../tools/tool-calls.js';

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
    return this.#record(modelFailedEvent(failure), failure, true);
  }

  toolCall(call: ToolCall): Promise<RecordedEvent> {
    const id = call.callId;
    const signature = toolSignature(call.name, call.arguments);
    useConversation(this.#scope, (known) => toolsOf(known).start({ id, signature, state: 'open' }));
    return this.#record(toolCalledEvent(call), call);
  }

  /** Errors, dates and other values that are not plain JSON are converted by `toJsonValue`. */
  toolResult(outcome: ToolResult): Promise<RecordedEvent> {
    const entry = useConversation(this.#scope, (known) =>
      toolsOf(known).unfinished(outcome.callId),
    );
    entry.state = 'done';
    return this.#record(toolResultEvent(outcome), outcome, true).catch((error: unknown) => {
      entry.state = 'running';
      throw error;
    });
  }

  /**
   * Runs a tool, and records its real outcome and time against the model's call for it. Returns
   * what `fn` returns and throws what it throws. A fault in recording goes to `onError`.
   */
  tool<Result>(
    run: ToolRun,
    fn: (call: { callId: string }) => Result,
  ): Result extends PromiseLike<infer Value> ? Promise<Value> : Result {
    return runTool(this.#scope, run, fn) as never;
  }

  /** A handle whose events are those of a sub-agent, nested under the tool call that started it. */
  agent(name: string, { parentCallId }: { parentCallId?: string | undefined } = {}): Session {
    quoteIdentifier(name, '/name');
    // The ID comes from a model, so a bad one costs the nesting and does not throw.
    const parent = isShortString(parentCallId) ? parentCallId : undefined;
    return new Session({ trace: this.#scope.trace, agent: { agent: name, parent_call: parent } });
  }

  /** The header that lets another of your services record here, through `sessionFromHeaders`. */
  headers(): { 'nexus-session': string } {
    const { trace, agent: { agent = '', parent_call: parent = '' } = {} } = this.#scope;
    const value = writeSessionHeader([trace.sessionId, trace.customerAccountId, agent, parent]);
    return { [SESSION_HEADER]: value };
  }

  /** An event of your own type and schema. */
  record(event: RecordInput): Promise<RecordedEvent> {
    return this.#record(event, event);
  }

  #record(event: RecordInput, options: EventOptions, converts = false): Promise<RecordedEvent> {
    const { trace, agent } = this.#scope;
    const { capture } = trace.host;
    try {
      const plain =
        converts && capture.maxBytes > 0
          ? { ...event, payload: toJsonValue(event.payload) }
          : event;
      return trace.write(event, capture.body(trace.sessionId, plain), agent, options).stored;
    } catch (error) {
      trace.host.countRefusal();
      return Promise.reject(error);
    }
  }
}

export function sessionFromHeaders(
  host: SessionHost,
  headers: IncomingHeaders,
): Session | undefined {
  try {
    const [sessionId = '', customerAccountId, agent, parent] = readSessionHeader(headers) ?? [];
    const session = new Session({ trace: new Trace(host, sessionId, { customerAccountId }) });
    if (parent && !isShortString(parent)) return undefined;
    return agent || parent ? session.agent(agent as string, { parentCallId: parent }) : session;
  } catch {
    // A header that is missing or malformed has a field that the session refuses.
    return undefined;
  }
}
