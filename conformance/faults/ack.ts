import type { Step } from './script.js';

type Outcome = Exclude<Step['ack'], true | undefined>[number];

const FLAGS = {
  accepted: { accepted: true },
  duplicate: { duplicate: true },
  rejected: { error_code: 'IDEMPOTENCY_CONFLICT', error_message: 'Scripted.', retryable: false },
  retryable: { error_code: 'UNAVAILABLE', error_message: 'Scripted.', retryable: true },
} satisfies Record<Outcome, object>;

/** A valid ACK for the keys. Keys beyond the given outcomes are accepted. */
export function validAck(keys: string[], outcomes: Outcome[]) {
  const outcomeAt = (index: number) => outcomes[index] ?? 'accepted';
  const count = (...wanted: Outcome[]) =>
    keys.filter((_, index) => wanted.includes(outcomeAt(index))).length;
  return {
    acknowledgements: keys.map((key, index) => ({ event_key: key, ...FLAGS[outcomeAt(index)] })),
    accepted_count: count('accepted'),
    duplicate_count: count('duplicate'),
    rejected_count: count('rejected', 'retryable'),
    compacted: false,
  };
}

/** What a sound server would answer to a batch or a single report. */
export function validReply(segments: string[], body: string, outcomes: Outcome[]): object {
  const { items, output_preview, ...span } = JSON.parse(body);
  if (items) {
    return validAck(
      items.map((item: { event_key: string }) => item.event_key),
      outcomes,
    );
  }
  return {
    span: {
      ...span,
      id: '1',
      operation_id: segments.at(-2),
      customer_account_id: '',
      received_at: new Date().toISOString(),
      content_available: output_preview !== undefined,
    },
    duplicate: outcomes[0] === 'duplicate',
  };
}
