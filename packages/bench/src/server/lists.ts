import type { TestServer } from '../../../e2e/support/server.js';
import { figure, median, printTable, ratio } from '../figures.js';
import { call } from './deployment.js';
import { timeOf, traceOf } from './events.js';
import type { FilledStore } from './fill.js';

/** Nearly every list below that has rows at all has more than this in both stores. */
const PAGE_ROWS = 20;
const SAMPLES_PER_ROUND = 20;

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
  'sessions?failed=true',
  'sessions?failed=true&customer_account_id=later',
  // A percentage is that far through the store's time, and `+` adds seconds.
  'sessions?since=100%-1200',
  'sessions?since=0%',
  'sessions?until=0%+1200',
  'sessions?since=50%&until=50%+1200',
  'sessions?failed=true&since=50%-3600&until=50%+3600',
  'operations?',
  'operations?status=FAILED',
  'operations?operation_key=early',
  'operations?customer_account_id=early',
  'operations?customer_account_id=later&status=FAILED',
  'traces?',
  'traces?status=SUCCEEDED',
  'traces?status=FAILED',
  'traces?failed=true',
  'traces?session_id=long',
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
  // The worst case: in the large store, too many matches to sort, and none of them recent.
  'sessions?q=later-1',
  'traces?q=later-op-3',
  'sessions?until=50%',
];

function withTimes(list: string, { events }: FilledStore): string {
  return list.replace(/(\d+)%([+-]\d+)?/g, (_, percent, seconds = 0) =>
    timeOf((events * percent) / 100 + Number(seconds)),
  );
}

/** Walks a list for at most `rows` rows. */
async function walk(server: TestServer, path: string, rows: number) {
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
async function ends(server: TestServer, list: string): Promise<string[]> {
  const path = `/v1/metering/${list}`;
  const { seen } = await walk(server, path, Infinity);
  const { cursor } = await walk(server, path, seen - PAGE_ROWS);
  return ['', cursor].map((from) => `${path}&limit=${PAGE_ROWS}&cursor=${from}`);
}

/** Asks the stores in turn, and swaps who goes first, since the second answer is the quicker. */
async function sample(servers: TestServer[], paths: string[], count: number): Promise<number[][]> {
  const samples = servers.map((): number[] => []);
  for (let turn = 0; turn < count; turn++) {
    for (const index of turn % 2 ? [0, 1] : [1, 0]) {
      const start = performance.now();
      await call(servers[index] as TestServer, 'GET', paths[index] as string);
      samples[index]?.push(performance.now() - start);
    }
  }
  return samples;
}

/** One row of the table for each list. */
async function timeLists(stores: FilledStore[], rounds: number): Promise<string[][]> {
  const servers = stores.map(({ server }) => server);
  const requests: string[][][] = [];
  for (const list of LISTS)
    requests.push(
      await Promise.all(stores.map((store) => ends(store.server, withTimes(list, store)))),
    );
  // Or the server that had more to fill and walk would be the warmer.
  await Promise.all(servers.map((server) => server.restart()));
  const rows: string[][] = [];
  for (const [index, list] of LISTS.entries()) {
    const row = [`\`${list.replace(/[0-9a-f]{32}/, 'ID').replace(/\?$/, '')}\``];
    for (const end of [0, 1]) {
      const paths = requests[index]?.map((both) => both[end] as string) ?? [];
      const [small = [], large = []] = await sample(servers, paths, rounds * SAMPLES_PER_ROUND);
      row.push(`${figure(median(small), 2)}, ${figure(median(large), 2)}`, ratio(large, small));
    }
    rows.push(row);
  }
  return rows;
}

export async function compareLists(engine: string, stores: FilledStore[], rounds: number) {
  const sizes = stores.map(({ events }) => figure(events)).join(' and ');
  const head = ['List', 'First page', 'Ratio', 'Last page', 'Ratio'];
  printTable(
    `${engine}: median ms a page, with ${sizes} events`,
    head,
    await timeLists(stores, rounds),
  );
}
