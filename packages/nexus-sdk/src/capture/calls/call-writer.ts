// The one way from a model call to the spool. The capture mode and the hooks apply here, to bodies
// that `CallBody` has masked, and to failures, which are masked here.

import {
  type AiAttribute,
  type AiEvent,
  aiAttribute,
  type MODEL_COMPLETED,
  MODEL_PIECE,
  MODEL_REQUESTED,
  modelFailedEvent,
} from '../../protocol/ai-events.js';
import { NexusError } from '../../protocol/errors.js';
import { toJsonWithin } from '../../protocol/to-json-value.js';
import type { Body } from '../../session/capture-rule.js';
import { maskSecrets } from '../../session/secrets.js';
import { type SessionScope, useConversation, type Written } from '../../session/trace.js';
import {
  type CallBody,
  type Field,
  joinFields,
  MAX_CALL_BODY_BYTES,
  splitFields,
} from '../parts/call-body.js';
import { BodyMemory } from '../parts/earlier-bodies.js';
import {
  encodeMended,
  firstCodePoints,
  storeInPieces,
  withinCallLimit,
} from '../parts/large-values.js';
import type { Failure } from '../providers/failure.js';
import type { ModelApi } from '../providers/provider.js';
import { callsOf } from './call-history.js';
import type { CaptureSettings } from './options.js';

/** Enough for any explanation, and less than a proxy's whole error page. */
const MAX_ERROR_CODE_POINTS = 2000;
const NO_BODY: Body = { contentCapture: 'DISABLED' };

type BodyEvent = typeof MODEL_REQUESTED | typeof MODEL_COMPLETED;
type EventName = Pick<AiEvent, 'type' | 'schema'>;

/** Writes the events of one call. No method throws or waits. */
export class CallWriter {
  /** Unset for a call that may be another user's. */
  keepsContent = true;
  /** Set while events are written later than they occurred. */
  occurredAt: string | undefined;
  /** Set if a hand-off named the agent that makes the call. */
  agent: string | undefined;
  readonly #scope: SessionScope;
  readonly #settings: CaptureSettings;
  readonly #call: string;

  constructor(scope: SessionScope, settings: CaptureSettings) {
    this.#scope = scope;
    this.#settings = settings;
    this.#call = scope.trace.host.ids.hex(8);
  }

  /** Gives the event's span ID. */
  event(event: AiEvent, ai?: AiAttribute): string | undefined {
    const { faults } = this.#settings;
    const { contentCapture } = this.#scope.trace.host.capture;
    // A body that is refused still leaves its event in the timeline.
    const body = faults.guard(() => this.#eventBody(event)) ?? { contentCapture };
    return faults.guard(() => this.#write(event, body, ai).ids.spanId);
  }

  failure(
    failure: Failure,
    secrets: string[],
    model: unknown,
    ai: AiAttribute,
  ): string | undefined {
    const mask = (text: string) =>
      firstCodePoints(maskSecrets(text, secrets), MAX_ERROR_CODE_POINTS);
    const { name, message, code, status, more = {}, withheld = [] } = failure;
    const { host, sessionId } = this.#scope.trace;
    host.secrets.add(sessionId, [...secrets, ...withheld], withheld.join() + message);
    const texts = Object.entries(more).filter(([, text]) => text && typeof text === 'string');
    const error = {
      name,
      message: mask(message),
      code: typeof code === 'string' ? mask(code) : code,
      status,
      ...Object.fromEntries(texts.map(([key, text]) => [key, mask(text as string)])),
    };
    return this.event(modelFailedEvent({ error, model }), ai);
  }

  body(event: BodyEvent, api: ModelApi, body: CallBody | undefined, ai?: AiAttribute): void {
    const { faults, keepsBodies } = this.#settings;
    let { contentCapture } = this.keepsContent ? this.#scope.trace.host.capture : NO_BODY;
    let fields: Field[] | undefined;
    if (body && contentCapture === 'FULL') {
      const allowed = keepsBodies && faults.guard(() => this.#redacted(event, body));
      if (allowed) fields = faults.guard(() => withinCallLimit(this.#masked(allowed)));
      else contentCapture = 'DISABLED';
    }
    faults.guard(() => {
      if (fields) this.#writeParts(event, api, fields, ai);
      else this.#write(event, { contentCapture }, ai);
    });
  }

  #eventBody({ type, schema, payload: given }: AiEvent): Body {
    const { host, sessionId } = this.#scope.trace;
    const { maxBytes, contentCapture: mode } = host.capture;
    if (!this.keepsContent) return NO_BODY;
    if (maxBytes === 0) return { contentCapture: mode };
    const event = { type, schema, payload: toJsonWithin(given, MAX_CALL_BODY_BYTES) };
    const { contentCapture, payload } = host.capture.body(sessionId, event);
    if (payload === undefined) return { contentCapture };
    return { contentCapture, text: encodeMended(payload, maxBytes) };
  }

  #masked(fields: Field[]): Field[] {
    const { host, sessionId } = this.#scope.trace;
    const mask = (part: string) => host.secrets.mask(sessionId, part);
    return fields.map(({ name, key, items, text }) =>
      items ? { name, key, items: items.map(mask) } : { name, key, text: mask(text) },
    );
  }

  /** What the recorder's hooks allow of a body. Undefined means nothing. */
  #redacted(event: BodyEvent, body: CallBody): Field[] | undefined {
    const { host, sessionId } = this.#scope.trace;
    const { redact, redactCall } = host.capture;
    if (!redactCall) {
      if (!redact) return body.fields();
      const message = 'requests and replies have no body, since redact is given without redactCall';
      host.tellOnce(new NexusError('REDACT_CALL_MISSING', message));
      return undefined;
    }
    const copy: unknown = JSON.parse(joinFields(body.fields()));
    const kept = host.capture.body(sessionId, { ...event, payload: copy }, 'redactCall');
    if (kept.contentCapture !== 'FULL') return undefined;
    const text: string | undefined = JSON.stringify(kept.payload);
    if (text?.startsWith('{') && !(kept.payload instanceof Promise)) return splitFields(text);
    const message = 'redactCall gave no object, so the event has no body';
    host.onError(new NexusError('REDACT_FAILED', message));
    return undefined;
  }

  /** Stores each part once, and in pieces if need be. */
  #writeParts(event: BodyEvent, api: ModelApi, fields: Field[], ai?: AiAttribute): void {
    const now = Date.now();
    const bodies = this.#soundBodies();
    const isAside = api.isAside?.(fields.map(({ name }) => name));
    const encoded = bodies.encode(api.name, fields, now, isAside);
    const writes: Promise<unknown>[] = [];
    const write = (name: EventName, text: string, more?: AiAttribute): string => {
      const { ids, stored } = this.#write(name, { contentCapture: 'FULL', text }, more);
      writes.push(stored);
      bodies.noteSpan(ids.spanId, now);
      return ids.spanId;
    };
    const text = storeInPieces(encoded.text, (piece) => write(MODEL_PIECE, piece));
    const stored = { operation: this.#scope.trace.operationId, span: write(event, text, ai), text };
    const kind = event === MODEL_REQUESTED ? 'request' : 'reply';
    Promise.all(writes).then(
      // Through the conversation, so that it is weighed again.
      () => useConversation(this.#scope, () => bodies.remember(kind, encoded, stored)),
      () => {},
    );
  }

  /** The conversation's earlier bodies, or none if they rest on an event that was rejected. */
  #soundBodies(): BodyMemory {
    const { rejections } = this.#scope.trace.host;
    return useConversation(this.#scope, (conversation) => {
      const history = callsOf(conversation);
      const isRejected = rejections.since(history.rejectionsSeen);
      if (isRejected && history.bodies.restsOn(isRejected)) history.bodies = new BodyMemory();
      history.rejectionsSeen = rejections.count;
      return history.bodies;
    });
  }

  #write(event: EventName, body: Body, ai?: AiAttribute): Written {
    const { trace, agent } = this.#scope;
    const written = trace.keep(
      event,
      body,
      aiAttribute({ ...agent, agent: this.agent ?? agent?.agent, call: this.#call, ...ai }),
      this.occurredAt,
    );
    written.stored.catch(this.#settings.faults.tell);
    return written;
  }
}
