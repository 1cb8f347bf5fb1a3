import {
  type AiAttribute,
  MODEL_COMPLETED,
  MODEL_PIECE,
  MODEL_REQUESTED,
} from '../../protocol/ai-events.js';
import { NexusError } from '../../protocol/errors.js';
import { type SessionScope, useConversation } from '../../recorder/session-scope.js';
import type { SessionHost, Trace } from '../../recorder/trace.js';
import type { CallBody } from '../parts/call-body.js';
import { type Field, joinFields, splitFields } from '../parts/fields.js';
import { storeInPieces, withinCallLimit } from '../parts/pieces.js';
import { callsOf } from './call-memory.js';
import type { Faults } from './options.js';

type BodyEvent = typeof MODEL_REQUESTED | typeof MODEL_COMPLETED;

/** Recorders whose `onError` knows that they need `redactCall`. */
const told = new WeakSet<SessionHost>();

/** What the recorder's hooks allow of a body. Undefined means nothing. */
function redacted(
  { host, sessionId }: Trace,
  event: BodyEvent,
  body: CallBody,
): Field[] | undefined {
  const { redact, redactCall } = host.capture;
  if (!redactCall) {
    if (!redact) return body.fields();
    const message = 'requests and replies have no body, since redact is given without redactCall';
    if (!told.has(host)) host.onError(new NexusError('REDACT_CALL_MISSING', message));
    told.add(host);
    return undefined;
  }
  const copy: unknown = JSON.parse(joinFields(body.fields()));
  const kept = host.capture.body(sessionId, { ...event, payload: copy }, 'redactCall');
  if (kept.contentCapture !== 'FULL') return undefined;
  const text: string | undefined = JSON.stringify(kept.payload);
  const isPromise = kept.payload instanceof Promise;
  if (text?.startsWith('{') && !isPromise) return splitFields(text);
  host.onError(
    new NexusError('REDACT_FAILED', 'redactCall gave no object, so the event has no body'),
  );
  return undefined;
}

/** Records `model.requested` or `model.completed`, with each part once and in pieces if need be. */
export function writeBody(
  scope: SessionScope,
  faults: Faults,
  kind: 'request' | 'reply',
  { api, body, ai }: { api: string; body: CallBody | undefined; ai: AiAttribute },
): void {
  const { trace, agent } = scope;
  const event = kind === 'request' ? MODEL_REQUESTED : MODEL_COMPLETED;
  let { contentCapture } = trace.host.capture;
  let fields: Field[] | undefined;
  if (body && contentCapture === 'FULL') {
    const allowed = faults.guard(() => redacted(trace, event, body));
    if (allowed) fields = faults.guard(() => withinCallLimit(allowed));
    else contentCapture = 'DISABLED';
  }
  if (!fields) {
    trace.write(event, { contentCapture }, { ...agent, ...ai }).stored.catch(faults.tell);
    return;
  }

  const memory = useConversation(scope, callsOf);
  const encoded = memory.bodies.encode(api, fields, Date.now());
  const writes: Promise<unknown>[] = [];
  const text = storeInPieces(encoded.text, (piece) => {
    const { ids, stored } = trace.write(
      MODEL_PIECE,
      { contentCapture, text: piece },
      { ...agent, call: ai.call },
    );
    // The event may yet be refused at once, and then nothing else waits for its pieces.
    stored.catch(() => {});
    writes.push(stored);
    return ids.spanId;
  });
  const { ids, stored } = trace.write(event, { contentCapture, text }, { ...agent, ...ai });
  const location = { operation: ids.operationId, span: ids.spanId, text };
  const count = kind === 'request' ? 1 : 0;
  memory.unsettled += count;
  Promise.all([...writes, stored])
    .then(() => useConversation(scope, () => memory.bodies.remember(kind, encoded, location)))
    .catch(faults.tell)
    .finally(() => {
      memory.unsettled -= count;
    });
}
