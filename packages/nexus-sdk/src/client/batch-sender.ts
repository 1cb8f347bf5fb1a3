import type { EvidenceAcknowledgement } from '../protocol/ack.js';

/** Frozen events of one operation and customer. */
export interface Batch {
  operationId: string;
  /** Empty when there is no customer. */
  customerAccountId: string;
  /** Each `item` is `{"event_key":...,"span":...}` as UTF-8 JSON, to be sent as it is. */
  rows: readonly { eventKey: string; item: Uint8Array }[];
}

/** The settings that a client had before. One that is not given is as it is today. */
export interface FormerSettings {
  baseUrl?: string | undefined;
  apiKey?: string | undefined;
}

/** Carries a recorder's batches. `NexusClient` is one, and so is `InMemorySender`. */
export interface BatchSender {
  /**
   * Makes one attempt, and gives one acknowledgement for each row, in order. The recorder retries.
   * `signal` aborts when the recorder closes.
   */
  sendBatch(
    batch: Batch,
    options: { signal: AbortSignal },
  ): Promise<{ acknowledgements: readonly EvidenceAcknowledgement[] }>;
  /** Names who the events are for, so that senders that share a spool keep theirs apart. */
  destination?(former?: FormerSettings): string | Promise<string>;
  /** How long an attempt may take, which batches are sized to fit. 30,000 unless given. */
  readonly totalTimeoutMs?: number;
}
