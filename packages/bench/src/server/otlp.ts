import { setTimeout as sleep } from 'node:timers/promises';
import type { TestServer } from '../../../e2e/support/server.js';
import { printTable, ratio, spread } from '../figures.js';
import { chat } from '../workload.js';
import { call, engines, sendBatch } from './deployment.js';
import { BATCH_EVENTS, encodeBatch, SESSION_EVENTS } from './events.js';
import { type OtlpRequest, otlpRequest } from './otlp-workload.js';

/** The two routes take turns, so that a busy moment costs both alike. */
const WARM_UP_TURNS = 2;
const TURNS = 5;
/** About the same number of events for each side. */
const REQUESTS_PER_TURN = 2;
const BATCHES_PER_TURN = 20;
const POLL_MS = 10;
/** Every span is still sealed, committed and read back. Only the idle time is taken out. */
const NO_WAIT = ['--otlp-wait-ms', '1'];

async function eventsIn(server: TestServer, query: string): Promise<number> {
  let events = 0;
  for (let cursor = ''; ; ) {
    const page = JSON.parse(
      await call(server, 'GET', `/v1/metering/sessions?${query}&cursor=${cursor}`),
    );
    for (const row of page.data) events += row.event_count;
    cursor = page.next_cursor;
    if (!cursor) return events;
  }
}

/** Resolves when the events can be read, and not when the requests are answered. */
async function exportAndWait(server: TestServer, requests: OtlpRequest[]): Promise<void> {
  for (const { body } of requests) {
    await call(server, 'POST', '/v1/traces', body, { 'content-type': 'application/x-protobuf' });
  }
  const { sessionId, events } = (requests.at(-1) as OtlpRequest).last;
  while ((await eventsIn(server, `session_id=${sessionId}`)) < events) await sleep(POLL_MS);
}

function workload() {
  const times = <T>(count: number, make: (at: number) => T) =>
    Array.from({ length: count }, (_, at) => make(at));
  const batch = (number: number) =>
    encodeBatch(number, (index) => ({
      sessionId: `batch-${Math.floor(index / SESSION_EVENTS)}`,
      type: 'message.completed',
      payload: chat(index),
    }));
  return times(WARM_UP_TURNS + TURNS, (turn) => ({
    requests: times(REQUESTS_PER_TURN, (at) => otlpRequest(turn * REQUESTS_PER_TURN + at)),
    batches: times(BATCHES_PER_TURN, (at) => batch(turn * BATCHES_PER_TURN + at)),
  }));
}

/** Session events a second by OTLP and by the batch route. OTLP's snapshot spans are not counted. */
async function race(
  server: TestServer,
  turns: ReturnType<typeof workload>,
): Promise<[number, number]> {
  const otlp = { events: 0, ms: 0 };
  const batch = { events: 0, ms: 0 };
  let sent = 0;
  for (const [turn, { requests, batches }] of turns.entries()) {
    const time = async (side: typeof otlp, events: number, work: () => Promise<void>) => {
      const start = performance.now();
      await work();
      sent += events;
      if (turn < WARM_UP_TURNS) return;
      side.ms += performance.now() - start;
      side.events += events;
    };
    const exported = requests.reduce((sum, { events }) => sum + events, 0);
    await time(otlp, exported, () => exportAndWait(server, requests));
    await time(batch, batches.length * BATCH_EVENTS, async () => {
      for (const body of batches) await sendBatch(server, 'op', body);
    });
  }
  const stored = await eventsIn(server, 'limit=100');
  if (stored !== sent) throw new Error(`${sent} events were sent, and ${stored} stored`);
  return [(otlp.events * 1000) / otlp.ms, (batch.events * 1000) / batch.ms];
}

export async function compareOtlp(rounds: number): Promise<void> {
  const turns = workload();
  const rows: string[][] = [];
  for await (const engine of engines()) {
    const [otlp, batch]: [number[], number[]] = [[], []];
    for (let round = 0; round < rounds; round++) {
      const rates = await engine.withServer((server) => race(server, turns), NO_WAIT);
      otlp.push(rates[0]);
      batch.push(rates[1]);
    }
    rows.push([engine.name, spread(otlp), spread(batch), ratio(otlp, batch)]);
  }
  printTable(
    'OTLP ingest, events stored a second',
    ['Database', 'OTLP', 'Batch route', 'Ratio'],
    rows,
  );
}
