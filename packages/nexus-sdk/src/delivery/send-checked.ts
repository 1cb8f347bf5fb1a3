import type { Batch, BatchSender } from '../client/batch-sender.js';
import { invalidAck } from '../protocol/ack.js';
import { NexusError } from '../protocol/errors.js';
import { unlessAborted } from '../transport/abort.js';
import { networkError } from '../transport/exchange.js';
import type { Reply } from './pace.js';

/** Sends a batch. A sender may be the user's own, so its word on each row is checked. */
export async function sendChecked(
  sender: BatchSender,
  batch: Batch,
  signal: AbortSignal,
): Promise<Reply> {
  try {
    const result = await unlessAborted(
      Promise.resolve(sender.sendBatch(batch, { signal })),
      signal,
    );
    const acknowledgements = result?.acknowledgements;
    const answersAll =
      acknowledgements?.length === batch.rows.length &&
      batch.rows.every(({ eventKey }, at) => {
        const ack = acknowledgements[at];
        const outcomes = [ack?.accepted, ack?.duplicate, ack?.errorCode].filter(Boolean);
        return ack?.eventKey === eventKey && outcomes.length === 1;
      });
    if (!answersAll) throw invalidAck('does not answer each row in order');
    return { acknowledgements };
  } catch (error) {
    return {
      acknowledgements: [],
      error: error instanceof NexusError ? error : networkError(error),
    };
  }
}
