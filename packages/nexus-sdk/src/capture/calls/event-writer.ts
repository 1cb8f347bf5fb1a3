import type { AiAttribute, AiEvent } from '../../protocol/ai-events.js';
import { NexusError } from '../../protocol/errors.js';
import { isJsonObject } from '../../protocol/json-object.js';
import { encodePayload } from '../../protocol/payload.js';
import { maxBodyBytes } from '../../protocol/span.js';
import { toJsonWithin } from '../../protocol/to-json-value.js';
import type { Body } from '../../recorder/capture-rule.js';
import type { Conversation } from '../../recorder/conversations.js';
import { SCOPE, type SessionScope, useConversation } from '../../recorder/session-scope.js';
import { MAX_CALL_BODY_BYTES } from '../parts/pieces.js';
import { shrink } from '../parts/shrink.js';
import type { CaptureSession, Faults } from './options.js';

/** Where the conversation events of a call go. `write` neither throws nor waits. */
export interface EventWriter {
  /** Absent for a session that the application wrote itself, which has only `record`. */
  scope?: SessionScope;
  remember<Result>(change: (conversation: Conversation) => Result): Result;
  write(event: AiEvent, ai?: AiAttribute): void;
}

function wellFormed(value: unknown): unknown {
  if (typeof value === 'string') return value.toWellFormed();
  if (Array.isArray(value)) return value.map(wellFormed);
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map((entry) => entry.map(wellFormed)));
}

function plain({ type, schema, payload }: AiEvent): AiEvent {
  return {
    type,
    schema,
    payload: toJsonWithin(payload, MAX_CALL_BODY_BYTES) as AiEvent['payload'],
  };
}

/** The payload as text, mended if it has half a surrogate pair or is too large. */
export function encodeMended(payload: unknown, maxBytes: number): string {
  try {
    return encodePayload(payload, maxBytes);
  } catch (error) {
    const { reason } = error as NexusError;
    if (reason !== 'payload_size' && reason !== 'payload_unicode') throw error;
    return encodePayload(shrink(wellFormed(payload), maxBytes), maxBytes);
  }
}

function recorderWriter(scope: SessionScope, faults: Faults): EventWriter {
  const { trace, agent } = scope;
  const { capture } = trace.host;
  const maxBytes = maxBodyBytes(capture.contentCapture) ?? 0;
  function bodyOf(event: AiEvent): Body {
    const { contentCapture, payload } = capture.body(trace.sessionId, plain(event));
    if (payload === undefined) return { contentCapture };
    return { contentCapture, text: encodeMended(payload, maxBytes) };
  }
  return {
    scope,
    remember: (change) => useConversation(scope, change),
    write(event, ai) {
      // A body that is refused still leaves its event in the timeline.
      const kept = maxBytes > 0 ? faults.guard(() => bodyOf(event)) : undefined;
      const body = kept ?? { contentCapture: capture.contentCapture };
      faults.guard(() => trace.write(event, body, { ...agent, ...ai }).stored.catch(faults.tell));
    },
  };
}

const ownConversations = new WeakMap<CaptureSession, Conversation>();

function ownWriter(session: CaptureSession, faults: Faults): EventWriter {
  const conversation = ownConversations.get(session) ?? { tools: [] };
  ownConversations.set(session, conversation);
  return {
    remember: (change) => change(conversation),
    async write(event) {
      try {
        await session.record(plain(event));
      } catch (error) {
        faults.tell(error);
        if (!(error instanceof NexusError && error.reason?.startsWith('payload_'))) return;
        const { type, schema } = event;
        await Promise.resolve()
          .then(() => session.record({ type, schema }))
          .catch(faults.tell);
      }
    },
  };
}

export function scopeOf(session: CaptureSession | undefined): SessionScope | undefined {
  return (session as { [SCOPE]?: SessionScope } | undefined)?.[SCOPE];
}

export function eventWriter(session: CaptureSession, faults: Faults): EventWriter {
  const scope = scopeOf(session);
  return scope ? recorderWriter(scope, faults) : ownWriter(session, faults);
}
