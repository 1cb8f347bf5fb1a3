import { NexusClient } from '@rainlib/nexus-sdk';
import { describe, expect, test } from 'vitest';
import { type Scenario, scenarioOf } from './scenario.js';
import { type Bugs, simulate } from './simulate.js';

const SEEDS = Number(process.env.NEXUS_SIMULATION_SEEDS ?? 200);
const FIRST_SEED = Number(process.env.NEXUS_SIMULATION_FIRST_SEED ?? 1);

test(
  `${SEEDS} seeded bad days break no promise`,
  async () => {
    const seedsByFault: Record<string, number[]> = {};
    for (let seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
      for (const fault of await simulate(scenarioOf(seed))) {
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

const tenantA = await new NexusClient({ baseUrl: 'http://nexus.test', apiKey: 'a' }).destination();
const edited = (row, from, to) => ({
  ...row,
  item: Buffer.from(Buffer.from(row.item).toString().replace(from, to)),
});
const appending = (change): Bugs => ({
  spool: (real) => ({
    append: (destination, rows) => real.append(destination, rows.flatMap(change)),
  }),
});

describe.each<[string, string, Partial<Scenario>, Bugs]>([
  [
    'an outage',
    'lost',
    { outages: [{ atMs: 0, forMs: 1000, kind: '503' }] },
    {
      spool: (real) => ({
        settle: (token, verdicts) =>
          real.settle(
            token,
            verdicts.map(() => ({ verdict: 'retire' })),
          ),
      }),
    },
  ],
  [
    'a reply that goes missing',
    'doubled',
    { outages: [{ atMs: 0, forMs: 1000, kind: 'lost' }] },
    {
      // Gives an event a new key each time it is sent.
      spool: (real) => ({
        async claim(...request) {
          const lease = await real.claim(...request);
          const rename = (row) => ({
            ...edited(row, row.eventKey, lease.token),
            eventKey: lease.token,
          });
          return lease && { ...lease, rows: lease.rows.map(rename) };
        },
      }),
    },
  ],
  ['one event', 'changed', {}, appending((row) => edited(row, '...', '.!.'))],
  [
    'one event in memory',
    'miscounted',
    { store: 'memory' },
    { spool: (real) => ({ settle: async (...lease) => !(await real.settle(...lease)) }) },
  ],
  [
    'a backlog behind a slow link',
    'slow',
    {
      link: { ...link, bytesPerSecond: 25_000 },
      deadlineMs: 10_000,
      bursts: [{ ...burst, events: 400, bytes: 4000 }],
    },
    // Batches never shrink to fit.
    {
      spool: (real) => ({
        claim: (destination, limitFor) => real.claim(destination, limitFor, 4e6),
      }),
    },
  ],
  [
    'an outage with many customers',
    'flood',
    {
      outages: [{ atMs: 0, forMs: 10_000, kind: '503' }],
      bursts: [{ ...burst, events: 200, customers: 200 }],
    },
    { copies: 4 },
  ],
  [
    'a clock that goes back while a dead sender holds a lease',
    'slow',
    {
      outages: [{ atMs: 0, forMs: 1000, kind: 'silent' }],
      crashes: [{ atMs: 500, recorder: 0 }],
      clockJumps: [{ atMs: 600, byMs: -3_600_000 }],
    },
    {
      // Waits for the clock to come back to where it was.
      spool(real) {
        const startedAt = Date.now();
        return {
          claim: (...request) => (Date.now() < startedAt ? undefined : real.claim(...request)),
        };
      },
    },
  ],
  [
    'one reading a year ahead',
    'misdated',
    {
      clockJumps: [{ atMs: 50, byMs: 31_536_000_000, forMs: 100 }],
      bursts: [burst, { ...burst, atMs: 200 }],
    },
    appending((row) => edited(row, /"started_at":"\d{4}/, '"started_at":"2999')),
  ],
  [
    "adopting beside another tenant's live recorder",
    'misdirected',
    {
      tenants: ['a', 'b'],
      outages: [{ atMs: 0, forMs: 1000, kind: '503' }],
      crashes: [{ atMs: 500, recorder: 1 }],
    },
    // The other tenant's recorder sends the events in their owner's place.
    {
      spool: (real) => ({
        claim: (to, ...rest) => (to === tenantA ? undefined : real.claim(tenantA, ...rest)),
      }),
    },
  ],
])('%s', (_, fault, trouble, bugs) => {
  const scenario = { ...quietDay, ...trouble };

  test('breaks no promise', async () => {
    expect(await simulate(scenario)).toEqual([]);
  });

  test(`is found to be ${fault} once a bug is planted`, async () => {
    expect(await simulate(scenario, bugs)).toEqual([fault]);
  });
});
