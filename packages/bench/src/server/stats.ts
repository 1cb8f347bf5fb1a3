import { readFileSync } from 'node:fs';
import type { TestServer } from '../../../e2e/support/server.js';
import { figure, median, peakMib, printTable, ratio, spread } from '../figures.js';
import { DAY_MS, MONTH_START_MS, monthBatch } from './agent-month.js';
import { call, type Engine, engines, sendBatch } from './deployment.js';
import { BATCH_EVENTS } from './events.js';

/** Keeps the server busy while the next batch is made, and lets it share commits. */
const FILLERS = 4;
const BATCHES_PER_TURN = 20;
const dayOf = (day: number) => new Date(MONTH_START_MS + day * DAY_MS).toISOString();
const WEEK = `since=${dayOf(23)}&until=${dayOf(30)}`;
const QUESTIONS = [
  ...['model', 'tool', 'agent', 'customer', 'day', 'label:prompt', 'label:user'].map(
    (by) => `/stats?by=${by}&time_zone=Europe/Oslo`,
  ),
  '/sessions?sort=cost',
  '/sessions?sort=slowest_call',
];

async function get(server: TestServer, path: string) {
  return JSON.parse(await call(server, 'GET', `/v1/metering${path}`));
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function* rowsOf(server: TestServer, path: string) {
  let cursor = '';
  do {
    const page = await get(server, `${path}&limit=100&cursor=${cursor}`);
    yield* page.data;
    cursor = page.next_cursor;
  } while (cursor);
}

/** What a script would do, at its cheapest: it reads no body, and only counts the week's calls. */
async function countByReading(server: TestServer): Promise<number> {
  let calls = 0;
  for await (const { session_id } of rowsOf(server, `/sessions?${WEEK}`)) {
    for await (const event of rowsOf(server, `/session-events?session_id=${session_id}`)) {
      if (event.name === 'model.completed') calls++;
    }
  }
  return calls;
}

/** Gives the function that sends some more batches, one at a time, and answers the time of each. */
function sender(server: TestServer, first: number, batches: number): () => Promise<number[]> {
  let next = first;
  return async () => {
    const turn = Array.from({ length: BATCHES_PER_TURN }, () => monthBatch(next++, batches));
    const times: number[] = [];
    for (const batch of turn) times.push(await timed(() => sendBatch(server, ...batch)));
    return times;
  };
}

function rateOf(times: number[]): number {
  return (times.length * BATCH_EVENTS * 1000) / times.reduce((sum, ms) => sum + ms);
}

function ingestRow(name: string, turns: number[][], against: number[][]): string[] {
  const [ours, theirs] = [turns.map(rateOf), against.map(rateOf)];
  const slowest = [turns, against].map((each) => figure(Math.max(...each.flat())));
  return [name, spread(ours), spread(theirs), ratio(ours, theirs), slowest.join(' against ')];
}

async function compareQuestions(engine: Engine, server: TestServer, rounds: number) {
  let read = 0;
  const reading = await timed(async () => {
    read = await countByReading(server);
  });
  // The sessions at the week's two ends also have calls outside it.
  const { calls } = (await get(server, `/stats?by=model&${WEEK}`)).total;
  if (calls > read || calls < read - 20) throw new Error(`${calls} calls, and ${read} were read`);
  const rows: string[][] = [];
  for (const path of QUESTIONS) {
    const times: number[] = [];
    while (times.length < rounds) times.push(await timed(() => get(server, `${path}&${WEEK}`)));
    rows.push([path, spread(times), `${figure(median(times) / reading, 3)}x`]);
  }
  const title = `${engine.name}: a week of ${figure(calls)} calls, whose events take ${figure(reading)} ms to read`;
  printTable(title, ['Request', 'ms', 'Against reading'], rows);

  const reply = await call(server, 'GET', '/v1/metering/stats?by=label:user');
  const peak = peakMib(readFileSync(`/proc/${server.pid()}/status`, 'utf8'));
  console.log(
    `\nThe month by ${figure(JSON.parse(reply).row_count)} label values: a reply of ${figure(reply.length)} bytes. The server's peak so far is ${figure(peak)} MiB.`,
  );
}

async function besideStats(server: TestServer, send: () => Promise<number[]>, rounds: number) {
  const [alone, beside]: [number[][], number[][]] = [[], []];
  for (let round = 0; round < rounds; round++) {
    alone.push(await send());
    let isSending = true;
    const asking = (async () => {
      while (isSending) await get(server, '/stats?by=label:user');
    })();
    beside.push(await send());
    isSending = false;
    await asking;
  }
  return ingestRow("Beside the month's stats, against alone", beside, alone);
}

/** Two empty servers take turns. The first two turns warm them up. */
function againstBuild(engine: Engine, command: string, batches: number, rounds: number) {
  const race = async (...servers: TestServer[]) => {
    const sides = servers.map((each) => ({
      send: sender(each, 0, batches),
      turns: [] as number[][],
    }));
    for (let turn = 0; turn < 2 + rounds * 3; turn++) {
      for (const { send, turns } of sides) turns.push(await send());
    }
    const [ours = [], theirs = []] = sides.map(({ turns }) => turns.slice(2));
    return ingestRow('Alone, against the other build', ours, theirs);
  };
  return engine.withServer((ours) =>
    engine.withServer((theirs) => race(ours, theirs), [], {}, command),
  );
}

export async function compareStats(options: {
  rounds: number;
  events: number;
  against?: string | undefined;
}): Promise<void> {
  const { rounds, events, against } = options;
  const batches = Math.ceil(events / BATCH_EVENTS);
  for await (const engine of engines()) {
    const rows = await engine.withServer(async (server) => {
      let next = 0;
      const fill = async () => {
        while (next < batches) await sendBatch(server, ...monthBatch(next++, batches));
      };
      await Promise.all(Array.from({ length: FILLERS }, fill));
      await compareQuestions(engine, server, rounds);
      return [await besideStats(server, sender(server, batches, batches), rounds)];
    });
    if (against) rows.push(await againstBuild(engine, against, batches, rounds));
    const head = ['Ingest', 'Events a second', 'Against', 'Ratio', 'Slowest batch, ms'];
    printTable(`${engine.name}: ingest of calls`, head, rows);
  }
}
