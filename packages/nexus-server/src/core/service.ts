import { randomBytes } from 'node:crypto';
import type { Logger } from 'pino';
import type * as z from 'zod';
import { diskAdvice, errorCode, ScrubBlockedError } from '../store/engine.js';
import { type Store, type StoreLocation, settleSetting } from '../store/store.js';
import { type Caller, KeyFinder } from './access/caller.js';
import type { Keyring } from './encryption/keyring.js';
import { SharedCommits } from './ingest/shared-commits.js';
import { ByteBudget } from './load/byte-budget.js';
import { EnvironmentQueues } from './load/environment-queues.js';
import { Followers } from './load/followers.js';
import { Writes } from './load/writes.js';
import { OtlpWork } from './otlp/work.js';
import { Cursors } from './query/cursors.js';
import { Refusal } from './refusal.js';
import { Scans } from './scans/scans.js';
import { lazyPricing, type PriceList } from './stats/prices.js';

/** Bounds the pages that one environment has half built in memory, and its share of connections. */
const READS_PER_ENVIRONMENT = 3;

export interface ServiceOptions extends StoreLocation {
  maxInflightBytes: number;
  /** The built `scan-worker.ts`. A server that runs from source has none. */
  scanWorker?: URL;
  /** The same for OTLP's `worker.ts`. */
  otlpWorker?: URL;
  prices?: PriceList;
  metrics?: boolean;
  log: Logger;
}

export async function createService(
  store: Store,
  keyring: Keyring,
  stopping: AbortSignal,
  options: ServiceOptions,
) {
  const { db } = store;
  const { data, databaseUrl, prices } = options;
  const writes = new Writes(store);
  const pricing = lazyPricing(prices);
  const scanSetup = { data, databaseUrl, prices, keys: keyring.exportKeys() };
  const load = {
    /** For request bodies. */
    budget: new ByteBudget(options.maxInflightBytes),
    /** For replies that their readers have not taken yet. */
    replyBudget: new ByteBudget(options.maxInflightBytes),
    followers: new Followers(),
  };
  return {
    store,
    keyring,
    /** Aborted when the server starts to shut down. */
    stopping,
    log: options.log,
    keys: new KeyFinder(db),
    // The secret is in the database, so that every server of a fleet accepts the others' cursors.
    cursors: new Cursors(await settleSetting(db, 'cursor', randomBytes(32).toString('hex'))),
    ...load,
    reads: new EnvironmentQueues(READS_PER_ENVIRONMENT),
    /** For pages in Nylorun's format, which parse every body. */
    envelopeReads: new EnvironmentQueues(1),
    writes,
    commits: new SharedCommits(writes, keyring),
    otlp: new OtlpWork(keyring, store.concurrentWrites, options.otlpWorker),
    pricing,
    scans: new Scans({ db, keyring, pricing }, scanSetup, options.scanWorker),
    metrics: options.metrics ? new (await import('./metrics.js')).Metrics(load) : undefined,
  };
}

/** What the use cases share for the life of a server. */
export type Service = Awaited<ReturnType<typeof createService>>;

/** A use case as a route serves it. The schemas describe it, and checking is `handle`'s own job. */
export interface Endpoint {
  parameters: z.ZodObject;
  body?: z.ZodType;
  reply: z.ZodType;
  /** Gives the reply, or its JSON text. */
  handle(
    service: Service,
    caller: Caller,
    parameters: unknown,
    body: unknown,
  ): Promise<object | string>;
}

/** What the caller is told of an error. One that is ours is logged, and not described. */
export function explain({ store, log }: Service, error: unknown, requestId: string): Refusal {
  if (error instanceof Refusal) return error;
  // Only these fields: a driver's error also carries the values of the row.
  const stack = error instanceof Error ? error.stack : typeof error;
  const advice = diskAdvice(error);
  const diskProblem = advice && `the database's ${advice}`;
  log.error({ request_id: requestId, code: errorCode(error), stack }, diskProblem ?? 'failed');
  if (diskProblem) return new Refusal('UNAVAILABLE', diskProblem);
  if (error instanceof ScrubBlockedError) return new Refusal('UNAVAILABLE', error.message);
  return store.isTransient(error)
    ? new Refusal('UNAVAILABLE', 'the database is unavailable; try again')
    : new Refusal('INTERNAL', 'the server failed; its log has the cause under this request ID');
}
