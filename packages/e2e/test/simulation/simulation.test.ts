import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { listReleases, ROOT, releaseSources } from '../../../../conformance/releases/releases.js';
import { type Scenario, scenarioOf } from './scenario.js';
import { type Sdk, simulate } from './simulate.js';

const SEEDS = Number(process.env.NEXUS_SIMULATION_SEEDS ?? 200);
const FIRST_SEED = Number(process.env.NEXUS_SIMULATION_FIRST_SEED ?? 1);

async function loadSdk(version: string | undefined): Promise<Sdk> {
  const release = listReleases().find((known) => known.version === version);
  const source = join(release ? releaseSources(release) : ROOT, 'packages/nexus-sdk/src');
  return { ...(await import(`${source}/index.ts`)), ...(await import(`${source}/spool/index.ts`)) };
}

test(
  `${SEEDS} seeded bad days break no promise`,
  async () => {
    const sdk = await loadSdk(process.env.NEXUS_SIMULATION_RELEASE);
    const seedsByFault: Record<string, number[]> = {};
    for (let seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
      for (const fault of await simulate(sdk, scenarioOf(seed))) {
        seedsByFault[fault] = [...(seedsByFault[fault] ?? []), seed];
      }
    }
    expect(seedsByFault, JSON.stringify(seedsByFault)).toEqual({});
  },
  60_000 + SEEDS * 2000,
);

const burst = { atMs: 100, recorder: 0, events: 1, bytes: 200, customers: 1 };
const link = { bytesPerSecond: 1e7, latencyMs: 40, isQueue: false, proxyLimitBytes: Infinity };
const quietDay: Scenario = {
  store: 'disk',
  tenants: ['a'],
  deadlineMs: 30_000,
  link,
  bursts: [burst],
  outages: [],
  clockJumps: [],
  crashes: [],
  dice: [0.1, 0.5, 0.9],
};

// Release 0.1.0 has these faults, which shows that the simulation can find them.
describe.each<[string, string, Partial<Scenario>]>([
  [
    'a backlog behind a slow link',
    'slow',
    {
      link: { ...link, bytesPerSecond: 25_000 },
      bursts: [{ ...burst, events: 400, bytes: 4000 }],
    },
  ],
  [
    'an outage with many customers',
    'flood',
    {
      outages: [{ atMs: 0, forMs: 10_000, kind: '503' }],
      bursts: [{ ...burst, events: 200, customers: 200 }],
    },
  ],
  [
    'a clock that goes back while a dead sender holds a lease',
    'slow',
    {
      outages: [{ atMs: 0, forMs: 1000, kind: 'silent' }],
      crashes: [{ atMs: 500, recorder: 0 }],
      clockJumps: [{ atMs: 600, byMs: -3_600_000 }],
    },
  ],
  [
    'one reading a year ahead',
    'misdated',
    {
      clockJumps: [{ atMs: 50, byMs: 31_536_000_000, forMs: 100 }],
      bursts: [burst, { ...burst, atMs: 200 }],
    },
  ],
  [
    "adopting beside another tenant's live recorder",
    'misdirected',
    {
      tenants: ['a', 'b'],
      outages: [{ atMs: 0, forMs: 1000, kind: '503' }],
      crashes: [{ atMs: 500, recorder: 1 }],
    },
  ],
])('%s', (_, fault, trouble) => {
  const scenario = { ...quietDay, ...trouble };

  test('breaks no promise', async () => {
    expect(await simulate(await loadSdk(undefined), scenario)).toEqual([]);
  });

  test(`is found to be ${fault} in release 0.1.0`, async () => {
    expect(await simulate(await loadSdk('0.1.0'), scenario)).toEqual([fault]);
  });
});
