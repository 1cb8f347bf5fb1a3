import { Link } from './link.js';
import type { Scenario } from './scenario.js';

export const RETRY_AFTER_SECONDS = 8;

/** An event as the server has it. */
export interface Stored {
  tenant: string;
  customer: string;
  span: { started_at: string; output_preview: string };
}

const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
const never = new Promise<never>(() => {});

/** The link, a proxy and a server, behind one `fetch`. */
export class Network {
  /** By tenant, operation and event key. */
  readonly stored = new Map<string, Stored>();
  /** How many requests met each of the scenario's outages. */
  readonly outageRequests: number[];
  conflicts = 0;
  readonly #scenario: Scenario;
  readonly #link: Link;

  constructor(scenario: Scenario) {
    this.#scenario = scenario;
    this.#link = new Link(scenario.link);
    this.outageRequests = scenario.outages.map(() => 0);
  }

  async fetch(url: string, init: RequestInit): Promise<Response> {
    const { outages, link } = this.#scenario;
    const body = init.body as Uint8Array;
    const now = performance.now();
    const index = outages.findIndex(({ atMs, forMs }) => now >= atMs && now < atMs + forMs);
    const kind = outages[index]?.kind;
    if (kind) this.outageRequests[index] = (this.outageRequests[index] ?? 0) + 1;
    if (kind === 'silent') return never;
    const crosses = kind !== 'refused' && body.length <= link.proxyLimitBytes;
    if (crosses || kind === 'lost') await this.#link.carry(body.length, init.signal as AbortSignal);
    const isServed = kind === 'lost' || (crosses && !kind);
    const reply = isServed ? this.#serve(url, init) : undefined;
    await sleep(link.latencyMs);
    if (kind === 'refused' || kind === 'lost') throw new TypeError('fetch failed');
    if (kind !== 'retry-after') return reply ?? new Response(null, { status: Number(kind ?? 413) });
    return new Response(null, {
      status: 429,
      headers: { 'retry-after': `${RETRY_AFTER_SECONDS}` },
    });
  }

  #serve(url: string, { headers, body }: RequestInit): Response {
    const { pathname, searchParams } = new URL(url);
    const tenant = new Headers(headers).get('authorization')?.replace('Bearer ', '') ?? '';
    const customer = searchParams.get('customer_account_id') ?? '';
    const items: { event_key: string; span: Stored['span'] }[] = JSON.parse(
      new TextDecoder().decode(body as Uint8Array),
    ).items;
    const acknowledgements = items.map(({ event_key, span }) => {
      const name = `${tenant} ${pathname} ${event_key}`;
      const held = this.stored.get(name);
      if (held && JSON.stringify(held.span) !== JSON.stringify(span)) this.conflicts++;
      this.stored.set(name, held ?? { tenant, customer, span });
      return { event_key, accepted: !held, duplicate: held !== undefined };
    });
    const accepted = acknowledgements.filter((ack) => ack.accepted).length;
    const counts = { accepted_count: accepted, duplicate_count: items.length - accepted };
    return Response.json({ acknowledgements, ...counts });
  }
}
