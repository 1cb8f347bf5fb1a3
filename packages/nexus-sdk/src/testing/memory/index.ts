// The test double. It is an entry of its own, so that it loads without MSW.

import type { Batch, BatchSender } from '../../client/batch-sender.js';
import { memorySpool } from '../../delivery/memory-spool.js';
import type { EvidenceAcknowledgement } from '../../protocol/ack.js';
import { NexusError } from '../../protocol/errors.js';
import { strictDecoder } from '../../protocol/utf8.js';
import { Recorder } from '../../recorder/recorder.js';
import type { RecorderOptions } from '../../recorder/types.js';
import { MockStore, type ReceivedEvent } from '../store.js';

export type { ReceivedEvent } from '../store.js';

/** A sender that keeps events in memory, and finds duplicates and conflicts as the server does. */
export class InMemorySender implements BatchSender {
  readonly #store = new MockStore();

  /** What it has been sent, once each, for one session or for all, in the order it occurred. */
  events(sessionId?: string): ReceivedEvent[] {
    return this.#store.session(sessionId);
  }

  destination(): string {
    return 'memory';
  }

  async sendBatch(batch: Batch): Promise<{ acknowledgements: EvidenceAcknowledgement[] }> {
    const { operationId, customerAccountId, rows } = batch;
    const acknowledgements = rows.map(({ eventKey, item }) => {
      const ack = { eventKey, accepted: false, duplicate: false, retryable: false };
      try {
        const { span } = JSON.parse(strictDecoder().decode(item));
        const { duplicate } = this.#store.add(operationId, customerAccountId, span, eventKey);
        return { ...ack, accepted: !duplicate, duplicate, errorCode: '', errorMessage: '' };
      } catch (error) {
        if (!(error instanceof NexusError)) throw error;
        return { ...ack, errorCode: error.code, errorMessage: error.message };
      }
    });
    return { acknowledgements };
  }
}

/** A real recorder whose events stay in memory, for your tests. It captures `FULL` unless told. */
export class InMemoryRecorder extends Recorder {
  readonly #sender: InMemorySender;

  constructor(options: Partial<Omit<RecorderOptions, 'client'>> = {}) {
    const client = new InMemorySender();
    const { contentCapture = 'FULL', spool = memorySpool() } = options;
    super({ ...options, contentCapture, spool, client });
    this.#sender = client;
  }

  /** Flushes, and gives the events of one session or of all, in the order they occurred. */
  async events(sessionId?: string): Promise<ReceivedEvent[]> {
    await this.flush();
    return this.#sender.events(sessionId);
  }
}
