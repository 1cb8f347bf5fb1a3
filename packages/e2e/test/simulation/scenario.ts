import fc from 'fast-check';

/** Everything goes wrong within this time, and the network is sound after it. */
const STORM_MS = 20_000;
const HOUR_MS = 3_600_000;

const OUTAGES = ['401', '500', '503', 'retry-after', 'refused', 'silent', 'lost'] as const;

export interface Scenario {
  store: 'memory' | 'disk';
  /** The tenant of each recorder. On disk they share one file. */
  tenants: string[];
  deadlineMs: number;
  link: {
    bytesPerSecond: number;
    latencyMs: number;
    /** Whether requests cross one after another, or share the link evenly. */
    isQueue: boolean;
    proxyLimitBytes: number;
  };
  bursts: { atMs: number; recorder: number; events: number; bytes: number; customers: number }[];
  /** In a `lost` outage the server stores each batch, and the reply goes missing. */
  outages: { atMs: number; forMs: number; kind: (typeof OUTAGES)[number] }[];
  /** A jump with `forMs` is a wrong reading, which the clock comes back from. */
  clockJumps: { atMs: number; byMs: number; forMs?: number }[];
  /** The recorder dies with its leases, and another starts with `adopt` in its place. */
  crashes: { atMs: number; recorder: number }[];
  /** What `Math.random` gives, in turn. */
  dice: number[];
}

const atMs = fc.nat(STORM_MS);
const recorder = fc.nat(2);
const upTo = <T>(maxLength: number, item: fc.Arbitrary<T>) => fc.array(item, { maxLength });

const scenarios: fc.Arbitrary<Scenario> = fc.record({
  store: fc.constantFrom('memory', 'disk'),
  tenants: fc.array(fc.constantFrom('a', 'a', 'b'), { minLength: 1, maxLength: 3 }),
  deadlineMs: fc.constantFrom(3000, 10_000, 30_000),
  link: fc.record({
    // The slowest carries the largest event within the shortest deadline, and little more.
    bytesPerSecond: fc.constantFrom(10_000, 30_000, 250_000, 10_000_000),
    latencyMs: fc.constantFrom(1, 40, 300),
    isQueue: fc.boolean(),
    proxyLimitBytes: fc.constantFrom(32_768, Infinity, Infinity),
  }),
  bursts: fc.array(
    fc
      .record({
        atMs,
        recorder,
        totalBytes: fc.nat(250_000),
        bytes: fc.constantFrom(200, 4000, 20_000),
        customers: fc.constantFrom(1, 3, 60),
      })
      .map(({ totalBytes, ...burst }) => ({
        ...burst,
        events: 1 + Math.floor(totalBytes / (burst.bytes + 2000)),
      })),
    { minLength: 1, maxLength: 3 },
  ),
  outages: upTo(2, fc.record({ atMs, forMs: atMs, kind: fc.constantFrom(...OUTAGES) })),
  clockJumps: upTo(
    1,
    fc.oneof(
      fc.record({ atMs, byMs: fc.constantFrom(-HOUR_MS, -2000, HOUR_MS) }),
      fc.record({ atMs, byMs: fc.constant(8760 * HOUR_MS), forMs: fc.nat(8000) }),
    ),
  ),
  crashes: upTo(2, fc.record({ atMs, recorder })),
  dice: fc.array(
    fc.nat(999).map((n) => n / 1000),
    { minLength: 31, maxLength: 31 },
  ),
});

export function scenarioOf(seed: number): Scenario {
  const [scenario] = fc.sample(fc.noBias(scenarios), { seed, numRuns: 1 }) as [Scenario];
  // A memory spool is one recorder's, and dies with it.
  if (scenario.store === 'disk') return scenario;
  return { ...scenario, tenants: scenario.tenants.slice(0, 1), crashes: [] };
}
