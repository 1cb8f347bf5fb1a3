import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  memorySpool,
  NexusClient,
  Recorder,
  type RecorderStats,
  type Spool,
} from '@rainlib/nexus-sdk';
import { openSpool } from '@rainlib/nexus-sdk/spool';
import { vi } from 'vitest';
import { calmAtMs, drainedByMs, type Fault, judge, type Recorded } from './judge.js';
import { Network } from './network.js';
import type { Scenario } from './scenario.js';
import { inVirtualTime, runUntil } from './virtual-time.js';

/** Bugs to plant in the SDK, to show that the simulation finds them. */
export interface Bugs {
  /** Steps that take the place of the real spool's. */
  spool?(real: Spool): Partial<Spool>;
  /** How often the client sends each request. */
  copies?: number;
}

/** How often to look whether the spools are empty. */
const LOOK_MS = 1000;
/** In memory if the system has such a folder, since each checkpoint would wait for a real disk. */
const SCRATCH = existsSync('/dev/shm') ? '/dev/shm' : tmpdir();

interface Process {
  tenant: string;
  recorder: Recorder;
  /** Ends it as `kill -9` would: its leases stay in the file. */
  kill(): void;
}

function startProcess(
  bugs: Bugs,
  { store, deadlineMs }: Scenario,
  {
    tenant,
    path,
    network,
    adopt,
  }: { tenant: string; path: string; network: Network; adopt: boolean },
): Process {
  const real = store === 'disk' ? openSpool(path) : memorySpool();
  const planted = bugs.spool?.(real) ?? {};
  const death = new AbortController();
  const hang = (): Promise<never> => new Promise(() => {});
  const spool = new Proxy(real, {
    get(_, name) {
      const member = Reflect.get(planted, name) ?? Reflect.get(real, name);
      if (typeof member !== 'function') return member;
      return death.signal.aborted ? hang : member.bind(real);
    },
  });
  function fetch(url: string, init: RequestInit): Promise<Response> {
    if (death.signal.aborted) return hang();
    const signal = AbortSignal.any([death.signal, init.signal as AbortSignal]);
    for (let n = 1; n < (bugs.copies ?? 1); n++)
      network.fetch(url, { ...init, signal }).catch(() => {});
    return network.fetch(url, { ...init, signal });
  }
  const settings = { baseUrl: 'http://nexus.test', apiKey: tenant, totalTimeoutMs: deadlineMs };
  const client = new NexusClient({ ...settings, fetch });
  const recorder = new Recorder({ client, spool, adopt, contentCapture: 'FULL', onError() {} });
  function kill(): void {
    death.abort();
    real.close();
  }
  return { tenant, recorder, kill };
}

async function play(bugs: Bugs, scenario: Scenario, path: string): Promise<Fault[]> {
  const network = new Network(scenario);
  const start = (tenant: string, adopt: boolean): Process =>
    startProcess(bugs, scenario, { tenant, path, network, adopt });
  const processes = scenario.tenants.map((tenant) => start(tenant, false));
  const recorded: Recorded[] = [];
  const script: [atMs: number, act: () => void][] = [];

  for (const { atMs, recorder: index, events, bytes, customers } of scenario.bursts) {
    function burst(): void {
      const { tenant, recorder } = processes[index % processes.length] as Process;
      for (let n = 0; n < events; n++) {
        const customer = `c${n % customers}`;
        const content = `${recorded.length} `.padEnd(bytes, '.');
        recorded.push({ tenant, customer, content, clockMs: Date.now() });
        recorder.session('s', { customerAccountId: customer }).message({ role: 'user', content });
      }
    }
    script.push([atMs, burst]);
  }
  for (const { atMs, byMs, forMs } of scenario.clockJumps) {
    script.push([atMs, () => vi.setSystemTime(Date.now() + byMs)]);
    if (forMs !== undefined) script.push([atMs + forMs, () => vi.setSystemTime(Date.now() - byMs)]);
  }
  for (const { atMs, recorder: index } of scenario.crashes) {
    function crash(): void {
      const { tenant, kill } = processes[index % processes.length] as Process;
      kill();
      processes[index % processes.length] = start(tenant, true);
    }
    script.push([atMs, crash]);
  }

  const sum = (pick: (stats: RecorderStats) => number): number =>
    processes.reduce((total, { recorder }) => total + pick(recorder.stats()), 0);
  const pending = (): number => sum((stats) => stats.pending);
  try {
    for (const [atMs, act] of script.sort(([a], [b]) => a - b)) {
      // Each act is over before the next, so no record call is cut short by a crash.
      await runUntil(atMs);
      act();
    }
    await runUntil(calmAtMs(scenario));
    const limitMs = drainedByMs(scenario);
    while (performance.now() < limitMs && pending() > 0) {
      await runUntil(Math.min(limitMs, performance.now() + LOOK_MS));
    }
    const counted = sum((stats) => stats.accepted + stats.duplicate);
    return judge(scenario, recorded, network, { pending: pending(), counted });
  } finally {
    for (const { kill } of processes) kill();
  }
}

/** Plays a scenario on the real client, sender and spool, and gives the promises that they broke. */
export async function simulate(scenario: Scenario, bugs: Bugs = {}): Promise<Fault[]> {
  const folder = mkdtempSync(join(SCRATCH, 'nexus-simulation-'));
  try {
    return await inVirtualTime(scenario.dice, () => play(bugs, scenario, join(folder, 'spool.db')));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
