import { randomBytes } from 'node:crypto';
import type { Logger } from 'pino';
import { diskAdvice, errorCode, ScrubBlockedError } from '../store/engine.js';
import { ping, type Store, settleSetting } from '../store/store.js';
import { KeyFinder } from './access/caller.js';
import type { Keyring } from './encryption/keyring.js';
import { SharedCommits } from './ingest/shared-commits.js';
import { ByteBudget } from './load/byte-budget.js';
import { EnvironmentQueues } from './load/environment-queues.js';
import { Followers } from './load/followers.js';
import { Writes } from './load/writes.js';
import type { Metrics } from './metrics.js';
import { OtlpWork } from './otlp/work.js';
import { Cursors } from './query/cursors.js';
import { Refusal } from './refusal.js';
import { type Scans, type ScanTools, scansWith } from './scans/scans.js';
import { lazyPricing, type PriceList } from './stats/prices.js';

/** Bounds the pages that one environment has half built in memory, and its share of connections. */
const READS_PER_ENVIRONMENT = 3;

/** What the use cases share for the life of a server. */
export interface Service {
  store: Store;
  keyring: Keyring;
  keys: KeyFinder;
  cursors: Cursors;
  /** For request bodies. */
  budget: ByteBudget;
  /** For replies that their readers have not taken yet. */
  replyBudget: ByteBudget;
  reads: EnvironmentQueues;
  /** For pages in Nylorun's format, which parse every body. */
  envelopeReads: EnvironmentQueues;
  writes: Writes;
  commits: SharedCommits;
  followers: Followers;
  otlp: OtlpWork;
  scans: Scans;
  pricing: ScanTools['pricing'];
  /** Present if they were asked for. */
  metrics?: Metrics;
  log: Logger;
  /** Aborted when the server starts to shut down. */
  stopping: AbortSignal;
}

export async function createService(
  parts: Pick<Service, 'store' | 'keyring' | 'log' | 'stopping'>,
  maxInflightBytes: number,
  { otlpWorker, prices }: { otlpWorker?: URL; prices?: PriceList } = {},
): Promise<Service> {
  // In the database, so that every server of a fleet accepts the others' cursors.
  const secret = await settleSetting(parts.store.db, 'cursor', randomBytes(32).toString('hex'));
  const writes = new Writes(parts.store);
  const pricing = lazyPricing(prices);
  return {
    ...parts,
    pricing,
    scans: scansWith({ db: parts.store.db, keyring: parts.keyring, pricing }),
    keys: new KeyFinder(parts.store.db),
    cursors: new Cursors(secret),
    budget: new ByteBudget(maxInflightBytes),
    replyBudget: new ByteBudget(maxInflightBytes),
    reads: new EnvironmentQueues(READS_PER_ENVIRONMENT),
    envelopeReads: new EnvironmentQueues(1),
    followers: new Followers(),
    otlp: new OtlpWork(parts.keyring, parts.store.concurrentWrites, otlpWorker),
    writes,
    commits: new SharedCommits(writes, parts.keyring),
  };
}

export async function checkHealth({ store }: Service): Promise<void> {
  await ping(store.db);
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
