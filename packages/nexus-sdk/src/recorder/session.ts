import { deriveSpanId, deriveTraceId } from '../protocol/derived-ids.js';
import { refuseEvent } from '../protocol/errors.js';
import { checkCustomer, checkOperationId, hexRule, isTraceId } from '../protocol/identifiers.js';
import { quoteIdentifier, replayEventSpan } from '../protocol/replay-event.js';
import type { ContentCapture, Span } from '../protocol/span.js';
import { freeze } from './freeze.js';
import type { IdSource } from './ids.js';
import type { SpoolRow } from './spool.js';
import type {
  EventOptions,
  Message,
  ModelFailure,
  RecordedEvent,
  RecordInput,
  SessionOptions,
  ToolCall,
  ToolResult,
} from './types.js';

const CHAT = 'ai.chat.v1';
const TOOL = 'ai.tool.v1';

/** What a session needs of its recorder. */
export interface SessionHost {
  ids: IdSource;
  defaultOperation(customerAccountId: string): string;
  /** Applies the capture mode and the redact hook. */
  body(
    sessionId: string,
    event: RecordInput,
  ): { contentCapture: ContentCapture; payload?: unknown };
  /** Throws if the recorder is closed. */
  store(row: SpoolRow | Promise<SpoolRow>): Promise<void>;
  countRefusal(): void;
}

/** Leaves out the optional fields that were not given. */
function given(fields: Record<string, unknown>): Record<string, unknown> {
  const payload: Record<string, unknown> = {};
  for (const name in fields) if (fields[name] !== undefined) payload[name] = fields[name];
  return payload;
}

/**
 * One trace of a session. Each method freezes its event before it returns, and resolves once the
 * event is in the spool. Calls keep their order even when they are not awaited.
 */
export class Session {
  readonly sessionId: string;
  readonly operationId: string;
  readonly #customerAccountId: string;
  readonly #host: SessionHost;
  #traceId: string;
  /** Set until the hash is done. Meanwhile `#traceId` is a stand-in. */
  #derivingTraceId: Promise<void> | undefined;
  #sequence = 0;

  constructor(host: SessionHost, sessionId: string, options: SessionOptions) {
    const { customerAccountId = '', operationId, traceId } = options;
    quoteIdentifier(sessionId, '/sessionId');
    checkCustomer(customerAccountId);
    if (operationId !== undefined) checkOperationId(operationId);
    if (traceId !== undefined && !isTraceId(traceId)) {
      throw refuseEvent('trace_id', '/traceId', hexRule(32));
    }
    this.#host = host;
    this.sessionId = sessionId;
    this.operationId = operationId ?? host.defaultOperation(customerAccountId);
    this.#customerAccountId = customerAccountId;
    this.#traceId = traceId ?? host.ids.hex(16);
    if (operationId === undefined || traceId !== undefined) return;
    this.#derivingTraceId = deriveTraceId(operationId, sessionId).then((derived) => {
      this.#traceId = derived;
      this.#derivingTraceId = undefined;
    });
  }

  message(message: Message): Promise<RecordedEvent> {
    return this.#chat('message.completed', message);
  }

  /** A piece of a streamed message. Give the pieces and the whole the same `messageId`. */
  delta(message: Message): Promise<RecordedEvent> {
    return this.#chat('message.delta', message);
  }

  modelFailed(failure: ModelFailure): Promise<RecordedEvent> {
    const payload = given({ error: failure.error ?? null, model: failure.model });
    return this.#record({ type: 'model.failed', schema: CHAT, payload }, failure);
  }

  toolCall(call: ToolCall): Promise<RecordedEvent> {
    const payload = { call_id: call.callId, name: call.name, arguments: call.arguments ?? null };
    return this.#record({ type: 'tool.called', schema: TOOL, payload }, call);
  }

  toolResult(outcome: ToolResult): Promise<RecordedEvent> {
    const { callId, name, result, error } = outcome;
    const failed = error !== undefined && error !== null;
    const values = failed ? { result, error } : { result: result ?? null };
    const payload = given({ call_id: callId, name, ...values });
    const type = failed ? 'tool.failed' : 'tool.completed';
    return this.#record({ type, schema: TOOL, payload }, outcome);
  }

  /** An event of your own type and schema. */
  record(event: RecordInput): Promise<RecordedEvent> {
    return this.#record(event, event);
  }

  #chat(type: string, message: Message): Promise<RecordedEvent> {
    const { role, content = null, messageId, model, usage } = message;
    const payload = given({ role, content, message_id: messageId, model, usage });
    return this.#record({ type, schema: CHAT, payload }, message);
  }

  async #record(event: RecordInput, options: EventOptions): Promise<RecordedEvent> {
    const host = this.#host;
    let before = -1;
    let taken = -1;
    try {
      const { contentCapture, payload } = host.body(this.sessionId, event);
      const ids: RecordedEvent = {
        operationId: this.operationId,
        sessionId: this.sessionId,
        eventId: options.eventId ?? crypto.randomUUID(),
        traceId: this.#traceId,
        spanId: options.spanId ?? host.ids.hex(8),
        sequence: options.sequence ?? this.#sequence + 1,
        occurredAt: options.occurredAt ?? host.ids.timestamp(),
      };
      // Spelled out, because spreading `ids` costs a tenth of the whole record.
      const span = replayEventSpan({
        sessionId: ids.sessionId,
        eventId: ids.eventId,
        traceId: ids.traceId,
        spanId: ids.spanId,
        sequence: ids.sequence,
        occurredAt: ids.occurredAt,
        type: event.type,
        schema: event.schema,
        outputDigest: event.outputDigest,
        contentCapture,
        payload,
      });
      before = this.#sequence;
      taken = this.#sequence = Math.max(before, ids.sequence);
      const derivesSpanId = options.eventId !== undefined && options.spanId === undefined;
      const waits = derivesSpanId || this.#derivingTraceId;
      await host.store(waits ? this.#derivedRow(span, ids, derivesSpanId) : this.#row(span));
      return ids;
    } catch (error) {
      // A gap would tell the reader that an event went missing on the way.
      if (this.#sequence === taken) this.#sequence = before;
      host.countRefusal();
      throw error;
    }
  }

  /** Web Crypto hashes asynchronously, so the span was frozen with stand-ins for these IDs. */
  async #derivedRow(span: Span, ids: RecordedEvent, derivesSpanId: boolean): Promise<SpoolRow> {
    if (derivesSpanId) ids.spanId = await deriveSpanId(ids.operationId, ids.sessionId, ids.eventId);
    await this.#derivingTraceId;
    ids.traceId = this.#traceId;
    return this.#row({ ...span, trace_id: ids.traceId, span_id: ids.spanId });
  }

  #row(span: Span): SpoolRow {
    return {
      operationId: this.operationId,
      customerAccountId: this.#customerAccountId,
      eventKey: span.span_id,
      item: freeze(span),
    };
  }
}
