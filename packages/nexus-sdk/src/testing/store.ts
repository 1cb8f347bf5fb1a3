import { checkSpan } from '../protocol/check-span.js';
import { NexusError } from '../protocol/errors.js';
import { trimWhitespace } from '../protocol/identifiers.js';
import type { JsonValue } from '../protocol/payload.js';
import type { ReplayMetadata, Span } from '../protocol/span.js';
import type { Instant } from '../protocol/timestamp.js';

/** An event that the mock has stored. */
export interface ReceivedEvent extends ReplayMetadata {
  operationId: string;
  customerAccountId: string;
  /** The parsed body; undefined if there is none. */
  payload: JsonValue | undefined;
  /** As it was sent. */
  span: Span;
}

/** The mock's memory: replay events, with the protocol's rules of identity and order. */
export class MockStore {
  readonly events: ReceivedEvent[] = [];
  readonly #byName = new Map<string, ReceivedEvent>();
  readonly #stored = new Map<ReceivedEvent, { id: number; at: Instant; receivedAt: string }>();

  add(
    operationId: string,
    customerAccountId: string,
    wire: unknown,
    eventKey?: string,
  ): { event: ReceivedEvent; duplicate: boolean } {
    const { span, replay, startedAt } = checkSpan(wire);
    if (!replay) throw new NexusError('REQUEST_INVALID', 'the mock takes only replay events');
    const names = [
      ['span', span.span_id],
      ['event', replay.sessionId, replay.eventId],
      ...(eventKey === undefined ? [] : [['key', replay.sessionId, trimWhitespace(eventKey)]]),
    ].map((name) => JSON.stringify([operationId, ...name]));
    const held = names.flatMap((name) => this.#byName.get(name) ?? []);
    if (held.some((event) => JSON.stringify(event.span) !== JSON.stringify(span))) {
      throw new NexusError('IDEMPOTENCY_CONFLICT', 'another event has that identity', {
        status: 409,
      });
    }
    if (held[0]) return { event: held[0], duplicate: true };

    const payload = span.output_preview === undefined ? undefined : JSON.parse(span.output_preview);
    const event = { ...replay, operationId, customerAccountId, payload, span };
    const id = this.events.push(event);
    this.#stored.set(event, { id, at: startedAt, receivedAt: new Date().toISOString() });
    for (const name of names) this.#byName.set(name, event);
    return { event, duplicate: false };
  }

  find(operationId: string, spanId: string): ReceivedEvent | undefined {
    return this.#byName.get(JSON.stringify([operationId, 'span', spanId]));
  }

  /** One session's events, or all. By occurrence, then sequence, then arrival. */
  session(sessionId?: string): ReceivedEvent[] {
    return [...this.#stored]
      .filter(([event]) => event.sessionId === (sessionId ?? event.sessionId))
      .sort(
        ([a, { at: first }], [b, { at: second }]) =>
          first.seconds - second.seconds || first.nanos - second.nanos || a.sequence - b.sequence,
      )
      .map(([event]) => event);
  }

  spanReply(event: ReceivedEvent): Record<string, unknown> {
    const { output_preview: body, ...span } = event.span;
    const stored = this.#stored.get(event);
    return {
      id: String(stored?.id),
      operation_id: event.operationId,
      customer_account_id: event.customerAccountId,
      ...span,
      content_available: body !== undefined,
      received_at: stored?.receivedAt,
    };
  }

  clear(): void {
    this.events.length = 0;
    this.#byName.clear();
    this.#stored.clear();
  }
}
