import { memorySpool, NexusClient, Recorder } from '@rainlib/nexus-sdk';
import type { TestServer } from '../../../e2e/support/server.js';
import { printTable, ratio, spread } from '../figures.js';
import { chat } from '../workload.js';
import { engines } from './deployment.js';
import { SESSION_EVENTS } from './events.js';

const EVENTS = 5000;

type Workload = (index: number) => { session: number; customer: number };

const MANY: Workload = (index) => ({ session: index, customer: index });
/** What one customer is compared as: the same sessions, and the fewer that suit batches best. */
const ONE: Record<string, Workload> = {
  '5,000 sessions': (index) => ({ session: index, customer: 0 }),
  '250 sessions': (index) => ({ session: Math.floor(index / SESSION_EVENTS), customer: 0 }),
};

/** Events a second, from the first record until the server has acknowledged the last. */
async function deliver({ url, key }: TestServer, run: string, workload: Workload): Promise<number> {
  const client = new NexusClient({ baseUrl: url, apiKey: key });
  const recorder = new Recorder({ client, spool: memorySpool(), contentCapture: 'FULL' });
  const start = performance.now();
  for (let index = 0; index < EVENTS; index++) {
    const { session, customer } = workload(index);
    const customerAccountId = `${run}-customer-${customer}`;
    await recorder.session(`${run}-${session}`, { customerAccountId }).message(chat(index));
  }
  const { accepted } = await recorder.close({ timeoutMs: 300_000 });
  if (accepted !== EVENTS) throw new Error(`only ${accepted} events were accepted`);
  return (EVENTS * 1000) / (performance.now() - start);
}

/** The real recorder, on its default settings, into the real server. */
export async function compareCustomers(rounds: number): Promise<void> {
  const rows: string[][] = [];
  for await (const engine of engines()) {
    const workloads = [MANY, ...Object.values(ONE)];
    const rates = workloads.map((): number[] => []);
    await engine.withServer(async (server) => {
      // Round 0 warms both sides up.
      for (let round = 0; round <= rounds; round++) {
        for (const [index, workload] of workloads.entries()) {
          const rate = await deliver(server, `run-${round}-${index}`, workload);
          if (round > 0) rates[index]?.push(rate);
        }
      }
    });
    const [many = [], ...ones] = rates;
    for (const [index, name] of Object.keys(ONE).entries()) {
      const one = ones[index] ?? [];
      rows.push([engine.name, spread(many), name, spread(one), ratio(many, one)]);
    }
  }
  const head = ['Database', '5,000 customers', 'One customer with', 'One customer', 'Ratio'];
  printTable('5,000 events from the TypeScript recorder, events a second', head, rows);
}
