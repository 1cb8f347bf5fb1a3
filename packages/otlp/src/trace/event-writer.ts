import { NexusError, type Span } from '@rainlib/nexus-sdk';
import {
  addAiAttribute,
  aiAttribute,
  BodyMemory,
  bodyFromValue,
  encodeMended,
  entryOf,
  LABELS_ATTRIBUTE,
  MAX_FULL_BODY_BYTES,
  MODEL_PIECE,
  MODEL_REQUESTED,
  replaySpanFromText,
  storeInPieces,
} from '@rainlib/nexus-sdk/internal';
import type { Part, ProviderBody } from '../part.js';
import { agentOf, type Draft, gapNotice, speakerName } from './draft.js';
import { timestampOf } from './snapshot.js';
import { type Group, idFrom, type PlacedSpan } from './span.js';

/** Tells a viewer that a request or reply was not seen on the wire, but read from telemetry. */
const ORIGIN = '"origin":"otlp"';

/** A replay event or a snapshot, ready for the store. */
export interface MappedSpan {
  span: Span;
  /** The OTLP span that it was read from. */
  from: PlacedSpan;
  /** The event had a body, which is gone for this reason. */
  lost?: Part['lost'];
  repeatsFailure?: Draft['repeatsFailure'];
}

/** Numbers a session's drafts, and gives them their IDs and bytes. */
export class EventWriter {
  readonly #written: { span: Span; draft: Draft; lost: Part['lost'] }[] = [];
  readonly #counts = new Map<PlacedSpan, number>();
  readonly #bodies = new Map<string, BodyMemory>();

  /** `lastSequence` is the highest sequence number that the group has used. */
  constructor(
    private readonly group: Group,
    private readonly lastSequence: number,
    private readonly operationOf: (span: PlacedSpan) => string,
  ) {}

  write(draft: Draft): void {
    const { payload, whole, lost } = draft;
    try {
      if (whole && !lost) this.#writeWhole(draft, whole);
      else if (payload && !lost) this.#writePayload(draft, JSON.stringify(payload));
      else this.#add(draft, undefined);
    } catch (error) {
      if (!(error instanceof NexusError)) throw error;
      // A body that no event can hold still leaves its event in the timeline.
      this.#add(draft, undefined);
      this.write(gapNotice(draft.from, draft.at, 'too_large'));
    }
  }

  /** The events. Call it once the whole trace is written, since a link may point to a later event. */
  finish(): MappedSpan[] {
    return this.#written.map(({ span, draft, lost }) => {
      const { from, ai, labels, answers, retries, repeatsFailure } = draft;
      const links = { parent: from.context.parent, answers: answers?.span, retries: retries?.span };
      if (labels) {
        const attributes = { ...JSON.parse(span.attributes_json), [LABELS_ATTRIBUTE]: labels };
        span.attributes_json = JSON.stringify(attributes);
      } else addAiAttribute(span, aiAttribute({ ...ai, ...links }));
      return { span, from, lost, repeatsFailure };
    });
  }

  #writePayload(draft: Draft, text: string): void {
    try {
      this.#add(draft, text);
    } catch (error) {
      if (!(error instanceof NexusError)) throw error;
      this.#add(draft, encodeMended(JSON.parse(text), MAX_FULL_BODY_BYTES));
    }
  }

  /** A request refers to the parts that an earlier one of this trace has stored. */
  #writeWhole(draft: Draft, { api, body }: ProviderBody): void {
    const { from, at, ai } = draft;
    const bodies = entryOf(this.#bodies, speakerName(from), () => new BodyMemory());
    const encoded = bodies.encode(api, bodyFromValue(body).fields(), Number(at / 1_000_000n));
    const text = storeInPieces(`${encoded.text.slice(0, -1)},${ORIGIN}}`, (piece) =>
      this.#add({ from, at, ...MODEL_PIECE, ai: { ...agentOf(from), call: ai.call } }, piece),
    );
    const span = this.#add(draft, text);
    if (draft.type !== MODEL_REQUESTED.type) return;
    bodies.remember('request', encoded, { operation: this.operationOf(from), span, text });
  }

  /** IDs come from the source span and the event's place among that span's, so a resend repeats them. */
  #add(draft: Draft, body: string | undefined): string {
    const { from, at, type, schema, lost, payload, whole } = draft;
    const { trace_id: traceId, session_id: sessionId } = this.group;
    const place = (this.#counts.get(from) ?? 0) + 1;
    const eventId = `${traceId}-${from.id}-${place}`;
    const wasLost = payload || whole ? lost : undefined;
    const event = {
      sessionId,
      eventId,
      traceId,
      spanId: idFrom(eventId),
      sequence: this.lastSequence + this.#written.length + 1,
      occurredAt: timestampOf(at),
      type,
      schema,
      contentCapture: body !== undefined || wasLost ? ('FULL' as const) : ('DISABLED' as const),
    };
    const span = replaySpanFromText(event, body);
    this.#counts.set(from, place);
    this.#written.push({ span, draft, lost: wasLost });
    if (draft.is) draft.is.span = span.span_id;
    return span.span_id;
  }
}
