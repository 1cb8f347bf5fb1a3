import type { Batch, BatchSender } from '../../client/batch-sender.js';
import type { EvidenceAcknowledgement } from '../../protocol/ack.js';
import { NexusError } from '../../protocol/errors.js';
import { strictDecoder } from '../../protocol/utf8.js';
import { MockStore, type ReceivedEvent } from '../store.js';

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
