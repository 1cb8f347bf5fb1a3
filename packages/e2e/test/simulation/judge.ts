import { type Network, RETRY_AFTER_SECONDS } from './network.js';
import type { Scenario } from './scenario.js';

/** A span's fields around its body, as they travel. */
const ENVELOPE_BYTES = 700;
const MAX_BACKOFF_MS = 5000;
const LEASE_MS = 6000;
/** A recorder keeps its order through a clock that goes back by this much. */
const MAX_CLOCK_ERROR_MS = 7_200_000;

/** An event whose record call returned. Its content begins with its place in the list of them. */
export interface Recorded {
  tenant: string;
  customer: string;
  content: string;
  clockMs: number;
}

export type Fault =
  'lost' | 'doubled' | 'changed' | 'misdirected' | 'misdated' | 'miscounted' | 'slow' | 'flood';

/** When the last event has been recorded and the last trouble has ended. */
export function calmAtMs({ bursts, outages, clockJumps, crashes }: Scenario): number {
  const all: { atMs: number; forMs?: number }[] = [
    ...bursts,
    ...outages,
    ...clockJumps,
    ...crashes,
  ];
  return Math.max(...all.map(({ atMs, forMs = 0 }) => atMs + forMs));
}

/**
 * The promise of progress. After the calm, a sender may have one wait and one lease to sit out, and
 * three timeouts in which to learn the link. Then it uses 70% of the link, and a round trip a batch.
 */
export function drainedByMs(scenario: Scenario): number {
  const { link, bursts, outages, deadlineMs } = scenario;
  let bytes = 0;
  let batches = 0;
  for (const burst of bursts) {
    const burstBytes = burst.events * (burst.bytes + ENVELOPE_BYTES);
    bytes += burstBytes;
    // At a proxy's limit, every second request is refused and the others may be half full.
    batches +=
      Math.min(burst.events, burst.customers) + (4 * burstBytes) / link.proxyLimitBytes + 10;
  }
  // A row that met 500s alone is put off for about as long as they lasted.
  const putOffMs = outages.reduce((sum, { kind, forMs }) => sum + (kind === '500' ? forMs : 0), 0);
  const waitMs = Math.max(MAX_BACKOFF_MS, RETRY_AFTER_SECONDS * 1000, putOffMs) + LEASE_MS;
  const sendMs = (1000 * bytes) / (0.7 * link.bytesPerSecond) + batches * link.latencyMs;
  return calmAtMs(scenario) + waitMs + 3 * deadlineMs + sendMs;
}

/** Up to 32 in flight if the outage meets a busy sender, and else 4. Then waits that double up to 2.5 s or more. */
function mostRequests(
  { tenants, crashes, bursts }: Scenario,
  { atMs, forMs }: Scenario['outages'][0],
): number {
  const inFlight = bursts.some((burst) => burst.atMs < atMs) ? 32 : 4;
  return (tenants.length + crashes.length) * (inFlight + 8 + forMs / (MAX_BACKOFF_MS / 2));
}

/** `pending` is what the spools still hold when the time is up. */
export function judge(
  scenario: Scenario,
  recorded: Recorded[],
  network: Network,
  { pending, counted }: { pending: number; counted: number },
): Fault[] {
  const faults = new Set<Fault>();
  const arrived = new Set<Recorded>();
  for (const { tenant, customer, span } of network.stored.values()) {
    const { content } = JSON.parse(span.output_preview);
    const event = recorded[Number.parseInt(content, 10)];
    if (!event || event.content !== content || network.conflicts > 0) faults.add('changed');
    if (!event) continue;
    if (arrived.has(event)) faults.add('doubled');
    arrived.add(event);
    if (event.tenant !== tenant || event.customer !== customer) faults.add('misdirected');
    const errorMs = Math.abs(Date.parse(span.started_at) - event.clockMs);
    if (errorMs > MAX_CLOCK_ERROR_MS) faults.add('misdated');
  }
  if (pending > 0) faults.add('slow');
  else if (arrived.size < recorded.length) faults.add('lost');
  else if (scenario.crashes.length === 0 && counted !== recorded.length) faults.add('miscounted');
  for (const [index, outage] of scenario.outages.entries()) {
    if ((network.outageRequests[index] ?? 0) > mostRequests(scenario, outage)) faults.add('flood');
  }
  return [...faults];
}
