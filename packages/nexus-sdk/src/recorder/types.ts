import type { BatchSender } from '../client/batch-sender.js';
import type { NexusClient } from '../client/client.js';
import type { AdoptOptions } from '../delivery/attach.js';
import type { Spool } from '../delivery/spool.js';
import type { NexusError } from '../protocol/errors.js';
import type { HostOptions } from '../session/host.js';

export interface RecorderOptions<Client extends BatchSender = NexusClient>
  extends HostOptions,
    AdoptOptions {
  /** A `NexusClient`, or any other `BatchSender`. */
  client: Client;
  /** Where events wait: `openSpool(path)` survives a crash, `memorySpool()` does not. */
  spool: Spool;
}

export interface FlushOptions {
  /** 30,000 unless given. What is not delivered by then stays in the spool, as `pending`. */
  timeoutMs?: number | undefined;
}

/**
 * The first three count since the recorder was made. All are about its own events and those that
 * ended recorders left behind, whichever process sent them.
 */
export interface FlushResult {
  accepted: number;
  duplicate: number;
  /** Refused by the server for good, and set aside in the spool. */
  rejected: number;
  pending: number;
  /** Events of model calls and tools that never reached the spool. Absent when there is none. */
  dropped?: number;
}

export interface RecorderStats extends FlushResult {
  /** Calls that threw, so that their events were never spooled. */
  refused: number;
  /** Rows in the spool that are meant for another key or base URL. */
  foreign: number;
  /** How long the oldest pending event has waited. Absent when none is pending. */
  oldestPendingAgeMs?: number;
  /** The last error that `onError` was given. It stays after a recovery. */
  lastError?: NexusError;
}
