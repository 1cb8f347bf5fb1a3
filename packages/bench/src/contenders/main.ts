// One measured process: `main.ts MODE CONTENDER SINK_URL EVENTS`. It prints one line of JSON.

import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { peakMib } from '../figures.js';
import { type Chat, chat } from '../workload.js';
import type { Contender, Setup } from './contender.js';

const WARM_UP_EVENTS = 2000;
/** Time for an SDK that persists in the background to do so, before it is killed. */
const GRACE_MS = 1000;

// Loaded one at a time, so that no contender carries another's modules.
const CONTENDERS: Record<string, (setup: Setup) => Promise<Contender>> = {
  'nexus-memory': async (setup) => (await import('./nexus.js')).inMemory(setup),
  'nexus-spool': async (setup) => (await import('./nexus.js')).onDisk(setup),
  'nexus-spool-one-session': async (setup) => (await import('./nexus.js')).onDisk(setup, 1),
  otel: async (setup) => (await import('./otel.js')).open(setup),
  langfuse: async (setup) => (await import('./langfuse.js')).open(setup),
  langsmith: async (setup) => (await import('./langsmith.js')).open(setup),
};

const [mode, name = '', sinkUrl = '', count = '0'] = process.argv.slice(2);
const open = CONTENDERS[name];
if (!open) throw new Error(`no contender is called ${name}`);
const contender = await open({ sinkUrl, tuned: mode === 'record', folder: process.cwd() });

function* events(total: number, marked = true): Generator<Chat> {
  for (let index = 0; index < total; index++) yield chat(index, marked);
}

async function measure(work: Iterable<Chat>): Promise<object> {
  const [start, cpuBefore] = [performance.now(), process.cpuUsage()];
  await contender.record(work);
  // A peer's flush throws when it dropped something. The sink's count shows how much.
  await contender.flush().catch(() => {});
  const { user, system } = process.cpuUsage(cpuBefore);
  return {
    seconds: (performance.now() - start) / 1000,
    cpu_seconds: (user + system) / 1e6,
    peak_megabytes: peakMib(readFileSync('/proc/self/status', 'utf8')),
  };
}

if (mode === 'crash') {
  await contender.record(events(Number(count)));
  await sleep(GRACE_MS);
  process.kill(process.pid, 'SIGKILL');
} else if (mode === 'record') {
  await measure(events(WARM_UP_EVENTS, false));
  console.log(JSON.stringify(await measure([...events(Number(count))])));
} else {
  // Events are made as they are needed, so that the peak memory is the SDK's own.
  console.log(JSON.stringify(await measure(events(Number(count)))));
}
process.exit();
