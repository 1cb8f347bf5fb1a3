import { NexusError } from './errors.js';
import { isJsonObject } from './json-object.js';
import { parseStrictJson } from './strict-json.js';

/** The server's answer for one item: accepted, a duplicate, or rejected with an `errorCode`. */
export interface EvidenceAcknowledgement {
  eventKey: string;
  accepted: boolean;
  duplicate: boolean;
  /** Empty unless the item was rejected. */
  errorCode: string;
  errorMessage: string;
  retryable: boolean;
}

export interface EvidenceBatchResult {
  /** One for each item, in the order of the request. */
  acknowledgements: EvidenceAcknowledgement[];
  acceptedCount: number;
  duplicateCount: number;
  rejectedCount: number;
}

export function invalidAck(problem: string): NexusError {
  return new NexusError('EVIDENCE_ACK_INVALID', `the acknowledgement ${problem}`, {
    retryable: true,
  });
}

/** An absent or null field reads as `zero`, whose type any other value must have. */
function field<T>(from: Record<string, unknown>, name: string, zero: T): T {
  const value = from[name] ?? zero;
  if (typeof value !== typeof zero) throw invalidAck(`has the wrong type for ${name}`);
  return value as T;
}

function readItem(item: unknown): EvidenceAcknowledgement {
  if (!isJsonObject(item)) throw invalidAck('has an item that is not an object');
  const ack = {
    eventKey: field(item, 'event_key', ''),
    accepted: field(item, 'accepted', false),
    duplicate: field(item, 'duplicate', false),
    errorCode: field(item, 'error_code', ''),
    errorMessage: field(item, 'error_message', ''),
    retryable: field(item, 'retryable', false),
  };
  const rejected = ack.errorCode !== '';
  const outcomes = Number(ack.accepted) + Number(ack.duplicate) + Number(rejected);
  if (outcomes !== 1 || (!rejected && (ack.errorMessage !== '' || ack.retryable))) {
    throw invalidAck('has an item that is not exactly one of accepted, duplicate and rejected');
  }
  return ack;
}

function readReply(text: string): Record<string, unknown> {
  let reply: unknown;
  try {
    reply = parseStrictJson(text);
  } catch (error) {
    throw invalidAck((error as Error).message);
  }
  if (!isJsonObject(reply)) throw invalidAck('is not a JSON object');
  return reply;
}

/**
 * Checks that a reply answers exactly the items that were sent. Pass `compact` only if the request
 * asked for a compact acknowledgement.
 * @throws NexusError `EVIDENCE_ACK_INVALID`: it proves nothing either way, so send the batch again.
 */
export function validateEvidenceAck(
  eventKeys: readonly string[],
  text: string,
  options: { compact?: boolean } = {},
): EvidenceBatchResult {
  const reply = readReply(text);
  const compacted = field(reply, 'compacted', false);
  if (compacted && !options.compact) throw invalidAck('is compact, which was not asked for');
  const items = reply.acknowledgements ?? [];
  if (!Array.isArray(items)) throw invalidAck('has the wrong type for acknowledgements');

  const unmatched = new Map<string, EvidenceAcknowledgement>();
  for (const item of items) {
    const ack = readItem(item);
    unmatched.set(ack.eventKey, ack);
  }
  if (unmatched.size < items.length) throw invalidAck('repeats an event key');

  const result: EvidenceBatchResult = {
    acknowledgements: [],
    acceptedCount: 0,
    duplicateCount: 0,
    rejectedCount: 0,
  };
  for (const key of eventKeys) {
    const ack = unmatched.get(key) ?? (compacted && readItem({ event_key: key, accepted: true }));
    if (!ack) throw invalidAck('leaves out an event key');
    unmatched.delete(key);
    result.acknowledgements.push(ack);
    if (ack.accepted) result.acceptedCount++;
    else if (ack.duplicate) result.duplicateCount++;
    else result.rejectedCount++;
  }
  if (unmatched.size > 0) throw invalidAck('names an event key that was not sent');
  if (
    field(reply, 'accepted_count', 0) !== result.acceptedCount ||
    field(reply, 'duplicate_count', 0) !== result.duplicateCount ||
    field(reply, 'rejected_count', 0) !== result.rejectedCount
  ) {
    throw invalidAck('has counts that disagree with its items');
  }
  return result;
}
