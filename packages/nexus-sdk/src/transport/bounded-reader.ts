import { NexusError } from '../protocol/errors.js';
import { MAX_REPLY_BYTES } from '../protocol/limits.js';
import { strictDecoder } from '../protocol/utf8.js';
import { unlessAborted } from './abort.js';
import type { ChunkSource } from './http.js';

type UnreadableReason = 'too_large' | 'unicode' | 'incomplete';

function unreadable(reason: UnreadableReason, problem: string): NexusError {
  // Only a broken connection may go better next time.
  return new NexusError('RESPONSE_INVALID', `the reply ${problem}`, {
    reason,
    retryable: reason === 'incomplete',
  });
}

/**
 * Reads a body as strict UTF-8, up to 4 MiB. A stream that is not read to its end is cancelled.
 * @throws NexusError `RESPONSE_INVALID`, with the `reason` `too_large`, `unicode` or `incomplete`.
 */
export async function readBoundedText(
  stream: ChunkSource | null,
  options: { maxBytes?: number; signal?: AbortSignal } = {},
): Promise<string> {
  if (!stream) return '';
  const { maxBytes = MAX_REPLY_BYTES, signal } = options;
  const reader = stream.getReader();
  const decoder = strictDecoder();
  let text = '';
  let size = 0;
  try {
    for (;;) {
      const { done, value } = await unlessAborted(reader.read(), signal).catch(() => {
        throw unreadable('incomplete', 'was cut short or stalled');
      });
      size += value?.byteLength ?? 0;
      if (size > maxBytes) throw unreadable('too_large', `is over ${maxBytes} bytes`);
      text += decoder.decode(value, { stream: !done });
      if (done) return text;
    }
  } catch (error) {
    // Not awaited: a stalled peer can stall its cancellation too.
    reader.cancel().catch(() => {});
    throw error instanceof NexusError ? error : unreadable('unicode', 'is not valid UTF-8');
  }
}
