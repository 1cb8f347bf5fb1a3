// The other end of `Scans`. The build makes it a file of its own.

import { Tinypool } from 'tinypool';
import { errorCode } from '../../store/engine.js';
import { openEngine } from '../../store/store.js';
import type { Db } from '../../store/tables.js';
import { Keyring } from '../encryption/keyring.js';
import { lazyPricing } from '../stats/prices.js';
import { JOBS, type JobName, type ScanReply, type ScanSetup } from './scans.js';

/** For PostgreSQL. One thread cannot decrypt faster than these can read. */
const SCAN_CONNECTIONS = 2;

const setup: ScanSetup = Tinypool.workerData;
const keyring = new Keyring(setup.keys, "the server's keys");
const pricing = lazyPricing(setup.prices);
let opening: Promise<Db> | undefined;

async function open(): Promise<Db> {
  try {
    return (await openEngine(setup, { create: false, connections: SCAN_CONNECTIONS })).db;
  } catch (error) {
    // The database may be back for the next scan.
    opening = undefined;
    throw error;
  }
}

export default async function scan(job: { name: JobName; request: never }): Promise<ScanReply> {
  try {
    opening ??= open();
    return { result: await JOBS[job.name]({ db: await opening, keyring, pricing }, job.request) };
  } catch (error) {
    // Only these fields: a driver's error also carries the values of the row.
    const failure = ((error as Error).cause ?? error) as Error;
    const { message, stack } = failure;
    return { error: Object.assign(new Error(message), { stack }), code: errorCode(failure) };
  }
}
