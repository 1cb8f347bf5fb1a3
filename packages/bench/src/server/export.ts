import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { NexusClient } from '@rainlib/nexus-sdk';
import { spawnNexus, type TestServer } from '../../../e2e/support/server.js';
import { figure, peakMib, printTable, ratio, spread } from '../figures.js';
import type { FilledStore } from './fill.js';

/** How many bodies the slow way asks for at once. */
const READ_AHEAD = 8;
/** The slow way is timed on this many events, after as many again to warm it. */
const ONE_BY_ONE_EVENTS = 5000;

const PRINT_STATUS = `data:text/javascript,${encodeURIComponent(
  `import { readFileSync } from 'node:fs';
  process.on('exit', () => console.error(readFileSync('/proc/self/status', 'utf8')));`,
)}`;

/** The slow way: the list, then one request for each body. It is spared starting and printing. */
async function oneByOne({ url, key }: TestServer): Promise<number> {
  const client = new NexusClient({ baseUrl: url, apiKey: key });
  const ahead: Promise<unknown>[] = [];
  const times: number[] = [];
  for await (const { operationId, spanId } of client.iterateSessionEvents('long')) {
    if (ahead.push(client.getSpanContent(operationId, spanId)) > READ_AHEAD) await ahead.shift();
    if (times.push(performance.now()) === 2 * ONE_BY_ONE_EVENTS) break;
  }
  await Promise.all(ahead);
  const warm = times.slice(times.length / 2);
  return (warm.length * 1000) / (Math.max(...warm) - Math.min(...warm));
}

/** The whole command, from its start to its exit. */
async function runExport({ url, key }: TestServer) {
  const start = performance.now();
  const env = { NEXUS_URL: url, NEXUS_API_KEY: key, NODE_OPTIONS: `--import=${PRINT_STATUS}` };
  const child = spawnNexus(['export', 'long'], { env });
  const [notes, closed] = [text(child.stderr), once(child, 'close')];
  let events = 0;
  for await (const chunk of child.stdout) events += chunk.split('\n').length - 1;
  if ((await closed)[0] !== 0) throw new Error(`nexus export failed: ${await notes}`);
  const rate = (events * 1000) / (performance.now() - start);
  return { events, rate, peakMiB: peakMib(await notes) };
}

export async function compareExport(
  engine: string,
  [small, large]: [FilledStore, FilledStore],
  rounds: number,
) {
  const short = await runExport(small.server);
  const before: number[] = [];
  const runs: (typeof short)[] = [];
  for (let round = 0; round < rounds; round++) {
    before.push(await oneByOne(large.server));
    runs.push(await runExport(large.server));
  }
  const rates = runs.map(({ rate }) => rate);
  printTable(
    `${engine}: exporting one session of ${figure(runs[0]?.events ?? 0)} events`,
    [
      'Events a second',
      'A request for each body',
      'Ratio',
      'Peak MiB',
      `Peak MiB for ${figure(short.events)} events`,
    ],
    [
      [
        spread(rates),
        spread(before),
        ratio(rates, before),
        figure(Math.max(...runs.map(({ peakMiB }) => peakMiB))),
        figure(short.peakMiB),
      ],
    ],
  );
}
