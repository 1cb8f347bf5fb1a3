import type { TestServer } from '../../../e2e/support/server.js';
import { figure, median, printTable, ratio } from '../figures.js';
import { call, engines } from './deployment.js';
import { traceOf } from './events.js';
import { fill } from './fill.js';

const SMALL = 10_000;
const LARGE = 1_000_000;
/** Every list below that has rows at all has more than this in both stores. */
const PAGE_ROWS = 20;
const SAMPLES_PER_ROUND = 21;

const LISTS = [
  'session-events?session_id=long',
  'session-events?session_id=long&customer_account_id=later',
  `traces/${traceOf('long')}/spans?`,
  'sessions?',
  'sessions?customer_account_id=early',
  'sessions?type=early.message',
  'sessions?type=later.message',
  'sessions?q=early',
  'sessions?q=later',
  'sessions?q=absent',
  'sessions?customer_account_id=later&type=early.message',
  'sessions?customer_account_id=early&q=later',
  'operations?',
  'operations?status=FAILED',
  'operations?operation_key=early',
  'operations?customer_account_id=early',
  'operations?customer_account_id=later&status=FAILED',
  'traces?',
  'traces?status=SUCCEEDED',
  'traces?status=FAILED',
  'traces?operation_status=FAILED&operation_status=CANCELLED',
  'traces?entry_point=early',
  'traces?operation_type=early',
  'traces?customer_account_id=early',
  'traces?q=early',
  'traces?q=later',
  'traces?q=absent',
  'traces?status=SUCCEEDED&entry_point=early',
  'traces?customer_account_id=later&operation_status=FAILED',
  'traces?customer_account_id=early&status=SUCCEEDED',
];

type Target = Pick<TestServer, 'url' | 'key'>;

/** Walks a list for at most `rows` rows. */
async function walk(server: Target, path: string, rows: number) {
  let [seen, cursor] = [0, ''];
  while (seen < rows) {
    const query = `&limit=${Math.min(100, rows - seen)}&cursor=${cursor}`;
    const page = JSON.parse(await call(server, 'GET', path + query));
    seen += page.data.length;
    cursor = page.next_cursor;
    if (!cursor) break;
  }
  return { seen, cursor };
}

/** The requests for a list's first page and for its last. */
async function ends(server: Target, list: string): Promise<string[]> {
  const path = `/v1/metering/${list}`;
  const { seen } = await walk(server, path, Infinity);
  const { cursor } = await walk(server, path, seen - PAGE_ROWS);
  return ['', cursor].map((from) => `${path}&limit=${PAGE_ROWS}&cursor=${from}`);
}

/** One row of the table for each list. The two stores are asked in turn. */
export async function timeLists(servers: Target[], rounds: number): Promise<string[][]> {
  const rows: string[][] = [];
  for (const list of LISTS) {
    const paths = await Promise.all(servers.map((server) => ends(server, list)));
    const row = [`\`${list.replace(/[0-9a-f]{32}/, 'ID').replace(/\?$/, '')}\``];
    for (const end of [0, 1]) {
      const samples = servers.map((): number[] => []);
      for (let sample = 0; sample < rounds * SAMPLES_PER_ROUND; sample++) {
        for (const [index, server] of servers.entries()) {
          const start = performance.now();
          await call(server, 'GET', paths[index]?.[end] as string);
          samples[index]?.push(performance.now() - start);
        }
      }
      const [small = [], large = []] = samples;
      row.push(`${figure(median(small), 2)}, ${figure(median(large), 2)}`, ratio(large, small));
    }
    rows.push(row);
  }
  return rows;
}

export async function compareLists(rounds: number): Promise<void> {
  for await (const engine of engines()) {
    const rows = await engine.withServer((small) =>
      engine.withServer(async (large) => {
        await Promise.all([fill(small, SMALL), fill(large, LARGE)]);
        // Or the one that did more of the filling would be the warmer.
        await Promise.all([small.restart(), large.restart()]);
        return timeLists([small, large], rounds);
      }),
    );
    const title = `${engine.name}: median ms a page, with ${figure(SMALL)} and ${figure(LARGE)} events`;
    printTable(title, ['List', 'First page', 'Ratio', 'Last page', 'Ratio'], rows);
  }
}
