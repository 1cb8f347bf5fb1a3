import { hash, randomBytes, randomUUID } from 'node:crypto';
import { encodeEvidenceBatch, replayEventSpan } from '@rainlib/nexus-sdk';

export const BATCH_EVENTS = 100;
export const SESSION_EVENTS = 20;
const START_MS = Date.UTC(2026, 0, 15);

/** Events occur a second apart, so a million of them cover eleven days. */
export function timeOf(index: number): string {
  return new Date(START_MS + index * 1000).toISOString();
}

export interface Draft {
  sessionId: string;
  type: string;
  payload: unknown;
}

export function traceOf(sessionId: string): string {
  return hash('sha256', sessionId).slice(0, 32);
}

/** Batch `number` of a run, with random IDs as a recorder makes them. */
export function encodeBatch(number: number, draft: (index: number) => Draft): Uint8Array {
  const spanIds = randomBytes(8 * BATCH_EVENTS).toString('hex');
  const items = Array.from({ length: BATCH_EVENTS }, (_, offset) => {
    const index = number * BATCH_EVENTS + offset;
    const fields = draft(index);
    const span = replayEventSpan({
      ...fields,
      eventId: randomUUID(),
      spanId: spanIds.slice(offset * 16, offset * 16 + 16),
      traceId: traceOf(fields.sessionId),
      sequence: index + 1,
      occurredAt: timeOf(index),
      schema: 'ai.chat.v1',
      contentCapture: 'FULL',
    });
    return { eventKey: span.span_id, span };
  });
  return encodeEvidenceBatch(items);
}
