import { type AiAttribute, addAiAttribute, isCallBookkeeping } from '../protocol/ai-events.js';
import { deriveSpanId, deriveTraceId } from '../protocol/derived-ids.js';
import { refuseEvent } from '../protocol/errors.js';
import {
  checkOperationId,
  customerText,
  hexRule,
  idText,
  isTraceId,
} from '../protocol/identifiers.js';
import {
  type About,
  addAbout,
  type Labels,
  labelsJson,
  SESSION_LABELED,
} from '../protocol/labels.js';
import { quoteIdentifier, replayEventSpan } from '../protocol/replay-event.js';
import type { Span } from '../protocol/span.js';
import type { Body } from './capture-rule.js';
import type { Conversation } from './conversations.js';
import type {
  EventOptions,
  RecordedEvent,
  RecordInput,
  SessionId,
  SessionOptions,
} from './events.js';
import { freeze } from './freeze.js';
import type { SessionHost } from './host.js';

/** An event that is frozen, and on its way to the spool. */
export interface Written {
  ids: RecordedEvent;
  stored: Promise<RecordedEvent>;
}

/** Numbers, builds and stores the events of one trace. A session and its agents share one. */
export class Trace {
  readonly host: SessionHost;
  readonly sessionId: string;
  readonly customerAccountId: string;
  /** The session and its customer, as one text. */
  readonly sessionKey: string;
  readonly operationId: string;
  readonly traceId: string;
  /** It takes the place of a session whose ID was refused, and so no header may name it. */
  isStandIn = false;
  #sequence = 0;
  /** Its own labels, for as long as they or the recorder's have yet to be recorded. */
  #labels: Labels | undefined;

  constructor(host: SessionHost, givenId: SessionId, options: SessionOptions) {
    const { operationId, traceId } = options;
    const sessionId = idText(givenId);
    quoteIdentifier(sessionId, '/sessionId');
    const customerAccountId = customerText(options.customerAccountId) ?? '';
    if (operationId !== undefined) checkOperationId(operationId);
    if (traceId !== undefined && !isTraceId(traceId)) {
      throw refuseEvent('trace_id', '/traceId', hexRule(32));
    }
    this.#labels = host.labels.own(options.labels);
    this.host = host;
    this.sessionId = sessionId;
    this.customerAccountId = customerAccountId;
    // No identifier holds a control character.
    this.sessionKey = `${sessionId}\n${customerAccountId}`;
    this.operationId = operationId ?? host.defaultOperation(customerAccountId);
    this.traceId =
      traceId ?? (operationId ? deriveTraceId(operationId, sessionId) : host.ids.hex(16));
  }

  /** Runs `write` after `ms`, or before anything else is recorded in this session. */
  postpone(write: () => void, ms: number): void {
    this.catchUp();
    const { postponed } = this.host;
    const run = (): void => {
      clearTimeout(timer);
      postponed.delete(this.sessionKey);
      write();
    };
    const timer = setTimeout(run, ms);
    postponed.set(this.sessionKey, run);
  }

  catchUp(): void {
    const { postponed } = this.host;
    if (postponed.size > 0) postponed.get(this.sessionKey)?.();
  }

  /** Writes an event of a model call or a tool, which nobody could record again. */
  keep(event: RecordInput, body: Body, ai: AiAttribute, occurredAt?: string): Written {
    return this.write(event, body, ai, { occurredAt }, true);
  }

  /** Throws at once if the builder refuses the event, so that the caller can try another body. */
  write(
    event: RecordInput,
    body: Body,
    ai: AiAttribute | undefined,
    options: EventOptions,
    isKept = false,
    about?: About,
  ): Written {
    this.catchUp();
    const { host, operationId, sessionId, traceId } = this;
    const eventId = options.eventId ?? crypto.randomUUID();
    const spanId = options.spanId ?? this.#spanId(options.eventId);
    const before = this.#sequence;
    const sequence = options.sequence ?? before + 1;
    const occurredAt = options.occurredAt ?? host.ids.timestamp();
    // Spelled out, because spreading costs a tenth of the whole record.
    const span = replayEventSpan({
      sessionId,
      eventId,
      traceId,
      spanId,
      sequence,
      occurredAt,
      type: event.type,
      schema: event.schema,
      outputDigest: event.outputDigest,
      contentCapture: body.contentCapture,
      payload: body.payload,
    });
    if (body.text) span.output_preview = body.text;
    // A request or a reply is masked earlier, before its digests are taken.
    if (span.output_preview && !isCallBookkeeping(event.schema)) {
      if (event.type === 'tool.failed') host.secrets.addPassedOn(sessionId, span.output_preview);
      span.output_preview = host.secrets.mask(sessionId, span.output_preview);
    }
    if (ai) addAiAttribute(span, ai);

    const ids = { operationId, sessionId, eventId, traceId, spanId, sequence, occurredAt };
    if (this.#labels) this.#labelBefore(ids, this.#labels, isKept, about);
    const taken = Math.max(before, sequence);
    const storing = this.#store(about ? addAbout(span, about) : span, isKept);
    if (about?.labels) {
      host.labels.remember(this.sessionKey, about.labels, options.occurredAt === undefined);
      storing.catch(() => host.labels.forget());
    }
    this.#sequence = taken;
    const stored = storing.then(
      () => ids,
      (error: unknown) => {
        // A gap would tell the reader that an event went missing on the way.
        if (this.#sequence === taken) this.#sequence = before;
        host.refused++;
        throw error;
      },
    );
    return { ids, stored };
  }

  #store(span: Span, isKept: boolean): Promise<void> {
    const { operationId, customerAccountId } = this;
    const row = { operationId, customerAccountId, eventKey: span.span_id, item: freeze(span) };
    return this.host.intake.add(row, isKept);
  }

  /**
   * The handle's labels share the time and the sequence of the event that they precede. So whether
   * they are recorded changes no other event, and work that runs twice is stored once.
   */
  #labelBefore(next: RecordedEvent, own: Labels, isKept: boolean, about?: About): void {
    const { host, sessionKey, operationId, sessionId } = this;
    const labels = host.labels.due(sessionKey, own, about);
    // After a score or a label, the recorder's labels still wait.
    this.#labels = about && {};
    if (!labels) return;
    const seed = `${next.eventId}\n${labelsJson(labels)}`;
    const eventId = `labels-${deriveSpanId(operationId, sessionId, seed)}`;
    const { contentCapture } = host.capture;
    const names = { ...next, ...SESSION_LABELED, eventId, spanId: this.#spanId(eventId) };
    const span = addAbout(replayEventSpan({ ...names, contentCapture }), { labels });
    const storing = this.#store(span, isKept);
    host.labels.remember(sessionKey, labels, true);
    storing.catch(() => {
      host.labels.forget();
      this.#labels = own;
    });
  }

  #spanId(givenEventId: string | undefined): string {
    if (givenEventId === undefined) return this.host.ids.hex(8);
    quoteIdentifier(givenEventId, '/eventId');
    return deriveSpanId(this.operationId, this.sessionId, givenEventId);
  }
}

/** Where a session keeps its scope. Registered, since the capture entry may be another copy's. */
export const SCOPE = Symbol.for('nexus.scope');

/** What a session handle stands for: a trace, and perhaps one agent in it. */
export interface SessionScope {
  trace: Trace;
  /** What every event of an agent's handle carries. */
  agent?: AiAttribute;
}

export function useConversation<Result>(
  { trace, agent }: SessionScope,
  change: (conversation: Conversation) => Result,
): Result {
  trace.catchUp();
  return trace.host.conversations.use(`${trace.sessionKey}\n${agent?.agent ?? ''}`, change);
}
