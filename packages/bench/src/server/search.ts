import { createDecipheriv, createSecretKey } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { TEST_ENCRYPTION_KEYS, type TestServer } from '../../../e2e/support/server.js';
import { median, printTable, ratio, spread } from '../figures.js';
import { chat } from '../workload.js';
import { openBare } from './bare.js';
import { call, sendBatch } from './deployment.js';
import { BATCH_EVENTS, encodeBatch, SESSION_EVENTS } from './events.js';
import type { FilledStore } from './fill.js';

const BARE_ROWS_PER_READ = 1000;
/** A machine's speed drifts within seconds, so the two sides take short turns. */
const BODIES_PER_TURN = 25_000;
const INGEST_BATCHES = 50;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** Scans some more bodies, and gives their number. It starts again at the end of the store. */
type Scanner = () => Promise<number>;

/** The text is in no body, so every one is decrypted and looked through. */
function serverScanner(server: TestServer): Scanner {
  let cursor = '';
  return async () => {
    const body = JSON.stringify({ text: 'order 1187', cursor });
    const page = JSON.parse(await call(server, 'POST', '/v1/metering/sessions:search', body));
    cursor = page.next_cursor;
    return page.scanned;
  };
}

/** The driver and the cipher alone. It looks for nothing. */
async function bareScanner({ database }: TestServer, events: number) {
  const store = await openBare(database);
  const keys = database.startsWith('postgres')
    ? TEST_ENCRYPTION_KEYS
    : readFileSync(join(database, 'encryption.key'), 'utf8');
  const key = createSecretKey(keys.replace(/.*:/, ''), 'base64');
  let last = events;
  async function scan(): Promise<number> {
    // SQLite answers at once, and this process may be sending batches too.
    await setImmediate();
    const rows = await store.select(`select sealed, spans.environment, operation, span_id
      from bodies join spans on spans.id = span
      where span between ${last - BARE_ROWS_PER_READ + 1} and ${last}
        and spans.id between ${last - BARE_ROWS_PER_READ + 1} and ${last}`);
    last = last > BARE_ROWS_PER_READ ? last - BARE_ROWS_PER_READ : events;
    for (const [sealed, ...owner] of rows as [Buffer, ...unknown[]][]) {
      const decipher = createDecipheriv('aes-256-gcm', key, sealed.subarray(0, NONCE_BYTES));
      decipher.setAAD(Buffer.from(`nexus.body/1 ${owner.join(' ')}`));
      decipher.setAuthTag(sealed.subarray(-TAG_BYTES));
      decipher.update(sealed.subarray(NONCE_BYTES, -TAG_BYTES)).toString();
      decipher.final();
    }
    return rows.length;
  }
  return { scan, close: store.close };
}

async function scanRate(scan: Scanner, goesOn: (scanned: number) => boolean): Promise<number> {
  const start = performance.now();
  let scanned = 0;
  while (goesOn(scanned)) scanned += await scan();
  return (scanned * 1000) / (performance.now() - start);
}

/** Gives the function that sends the batches, one at a time, and answers events a second. */
function prepareIngest(
  server: TestServer,
  name: string,
  maxRate = Infinity,
): () => Promise<number> {
  const batches = Array.from({ length: INGEST_BATCHES }, (_, number) =>
    encodeBatch(number, (index) => ({
      sessionId: `${name}-${Math.floor(index / SESSION_EVENTS)}`,
      type: 'message.completed',
      payload: chat(index),
    })),
  );
  return async () => {
    const start = performance.now();
    for (const [at, batch] of batches.entries()) {
      const earlyMs = start + (at * BATCH_EVENTS * 1000) / maxRate - performance.now();
      if (earlyMs > 0) await sleep(earlyMs);
      await sendBatch(server, name, batch);
    }
    return (INGEST_BATCHES * BATCH_EVENTS * 1000) / (performance.now() - start);
  };
}

export async function compareSearch(
  engine: string,
  { server, events }: FilledStore,
  rounds: number,
) {
  const search = serverScanner(server);
  const bare = await bareScanner(server, events);
  const served: number[] = [];
  const floor: number[] = [];
  const alone: number[] = [];
  // Each side scans all of the store once.
  const share = (scanned: number) => scanned < BODIES_PER_TURN;
  for (let turn = 0; turn < events / BODIES_PER_TURN; turn++) {
    served.push(await scanRate(search, share));
    floor.push(await scanRate(bare.scan, share));
  }
  await prepareIngest(server, 'warm-up')();
  const full = { ingest: [] as number[], search: [] as number[] };
  const half = structuredClone(full);
  const bareHalf = structuredClone(full);
  async function together(
    rates: typeof full,
    scan: Scanner,
    ingest: () => Promise<number>,
  ): Promise<void> {
    let isIngesting = true;
    const searching = scanRate(scan, () => isIngesting);
    rates.ingest.push(await ingest());
    isIngesting = false;
    rates.search.push(await searching);
  }
  for (let round = 0; round < rounds; round++) {
    alone.push(await prepareIngest(server, `alone-${round}`)());
    await together(full, search, prepareIngest(server, `full-${round}`));
    const halfRate = median(alone) / 2;
    await together(half, search, prepareIngest(server, `half-${round}`, halfRate));
    await together(bareHalf, bare.scan, prepareIngest(server, `bare-${round}`, halfRate));
  }
  await bare.close();
  const row = (name: string, ours: number[], other: number[]) => [
    name,
    spread(ours),
    spread(other),
    ratio(ours, other),
  ];
  printTable(
    `${engine}: search, bodies or events a second`,
    ['What', 'Rate', 'Against', 'Ratio'],
    [
      row('Search, against a bare loop', served, floor),
      row('Ingest beside a search, against ingest alone', full.ingest, alone),
      row('Search beside that ingest, against a bare loop alone', full.search, floor),
      row('Ingest offered at half its rate, against ingest alone', half.ingest, alone),
      row('Search beside that ingest, against a bare loop alone', half.search, floor),
      row('The same, against a bare loop beside such ingest', half.search, bareHalf.search),
    ],
  );
}
