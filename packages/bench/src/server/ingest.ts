import { printTable, ratio, spread } from '../figures.js';
import { chat } from '../workload.js';
import { openBare, readTransactions } from './bare.js';
import { type Engine, engines, sendBatch } from './deployment.js';
import { BATCH_EVENTS, encodeBatch, SESSION_EVENTS } from './events.js';

const WARM_UP_BATCHES = 40;
const BATCHES = 200;
/** The two sides take turns this often, so that a busy moment costs both alike. */
const BATCHES_PER_TURN = 10;

/** Every session has 20 events. What differs is how many sessions one batch must update. */
const SESSIONS_PER_BATCH = [5, 100];

function workload(atOnce: number): Uint8Array[] {
  return Array.from({ length: WARM_UP_BATCHES + BATCHES }, (_, number) =>
    encodeBatch(number, (index) => ({
      sessionId: `session-${Math.floor(index / (atOnce * SESSION_EVENTS))}-${index % atOnce}`,
      type: 'message.completed',
      payload: chat(index),
    })),
  );
}

/** Events a second for each side, one batch at a time. */
async function race(sides: ((batch: number) => Promise<void>)[]): Promise<number[]> {
  const spent = sides.map(() => 0);
  for (let first = 0; first < WARM_UP_BATCHES + BATCHES; first += BATCHES_PER_TURN) {
    for (const [side, write] of sides.entries()) {
      const start = performance.now();
      for (let batch = first; batch < first + BATCHES_PER_TURN; batch++) await write(batch);
      if (first >= WARM_UP_BATCHES) spent[side] = (spent[side] ?? 0) + performance.now() - start;
    }
  }
  return spent.map((ms) => (BATCHES * BATCH_EVENTS * 1000) / ms);
}

async function measure(engine: Engine, batches: Uint8Array[], rounds: number) {
  const transactions = await engine.withServer(async (server) => {
    for (const batch of batches) await sendBatch(server, 'op', batch);
    const store = await openBare(server.database);
    return readTransactions(store, batches.length).finally(store.close);
  });
  const [served, bare]: [number[], number[]] = [[], []];
  for (let round = 0; round < rounds; round++) {
    // The second server only makes the tables.
    await engine.withServer((server) =>
      engine.withServer(async (other) => {
        await other.kill('SIGTERM');
        const store = await openBare(other.database);
        const [ours = 0, floor = 0] = await race([
          (batch) => sendBatch(server, 'op', batches[batch] as Uint8Array),
          (batch) => store.commit(transactions[batch] ?? []),
        ]).finally(store.close);
        served.push(ours);
        bare.push(floor);
      }),
    );
  }
  return [spread(served), spread(bare), ratio(served, bare)];
}

/** The whole server over HTTP, beside prepared inserts of the rows that it ends up with. */
export async function compareIngest(rounds: number): Promise<void> {
  const rows: string[][] = [];
  for await (const engine of engines()) {
    for (const atOnce of SESSIONS_PER_BATCH) {
      rows.push([
        engine.name,
        String(atOnce),
        ...(await measure(engine, workload(atOnce), rounds)),
      ]);
    }
  }
  const head = ['Database', 'Sessions a batch', 'Server', 'Bare inserts', 'Ratio'];
  printTable('Server ingest, events a second', head, rows);
}
