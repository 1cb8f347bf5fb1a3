// One measured process: the builder beside plain JSON encoding, in alternating rounds.

import { replayEventSpan } from '@rainlib/nexus-sdk';
import { chat, smallObjects } from './workload.js';

const ROUNDS = 15;
const WARM_UP_ROUNDS = 3;

function build(payload: unknown): unknown {
  return replayEventSpan({
    sessionId: 'session-0',
    eventId: '0b9f6c1e-52d4-4a8e-9c37-6f1d2e8a7b40',
    spanId: '00f067aa0ba902b7',
    traceId: '4bf92f3577b34da6a3ce929d0e0e4736',
    sequence: 7,
    occurredAt: '2026-01-15T09:30:00.123456Z',
    type: 'message.completed',
    schema: 'ai.chat.v1',
    contentCapture: 'FULL',
    payload,
  });
}

function nanosEach(encode: (payload: unknown) => unknown, payloads: unknown[]): number {
  const start = performance.now();
  for (const payload of payloads) encode(payload);
  return ((performance.now() - start) * 1e6) / payloads.length;
}

function compare(payloads: unknown[]): object {
  const rounds = Array.from({ length: WARM_UP_ROUNDS + ROUNDS }, () => [
    nanosEach(build, payloads),
    nanosEach(JSON.stringify, payloads),
  ]).slice(WARM_UP_ROUNDS);
  return { builder_ns: rounds.map(([ns]) => ns), plain_ns: rounds.map(([, ns]) => ns) };
}

console.log(
  JSON.stringify({
    chat: compare(Array.from({ length: 5000 }, (_, index) => chat(index))),
    objects: compare(Array(5).fill(smallObjects())),
  }),
);
