import {
  isEventKey,
  MAX_BATCH_ITEMS,
  MAX_MESSAGE_BYTES,
  MAX_SHORT_STRING_BYTES,
  trimWhitespace,
} from '@rainlib/nexus-sdk/internal';
import * as z from 'zod';
import type { OperationClaim } from '../../store/operations.js';
import { findNamedSpans, type StoredSpan } from '../../store/spans.js';
import { can } from '../access/caller.js';
import { type SpanReply, spanFields, spanReply, spanReplySchema } from '../query/replies.js';
import { invalid, parseWith, Refusal } from '../refusal.js';
import type { Endpoint, Service } from '../service.js';
import { checkReport } from './ingest.js';
import { type Report, spanName } from './names.js';
import { claimOf, writeTarget } from './ownership.js';
import type { Outcome } from './plan.js';

const COUNT_RULE = `must hold 1 to ${MAX_BATCH_ITEMS} items`;
const KEY_RULE = `event_key must be 1 to ${MAX_SHORT_STRING_BYTES} bytes, not blank, with no control character`;

/** A fault here refuses the whole batch, since no valid acknowledgement could answer it. */
const envelope = z.strictObject({
  items: z
    .array(z.unknown())
    .min(1, COUNT_RULE)
    .max(MAX_BATCH_ITEMS, COUNT_RULE)
    // Counted first, or a million bad items would each be described.
    .pipe(z.array(z.object({ event_key: z.string(), span: z.unknown().optional() })))
    .refine(
      (items) => new Set(items.map((item) => item.event_key)).size === items.length,
      'must not repeat an event_key',
    ),
  compact_ack: z.boolean().nullish(),
});

const spanSchema = spanFields
  .partial({ attributes_json: true, content_capture: true })
  .extend({ output_preview: z.string().optional().describe('The body, as JSON text') })
  .strict();

const batchAck = z.object({
  acknowledgements: z.array(
    z.object({
      event_key: z.string(),
      accepted: z.boolean().optional(),
      duplicate: z.boolean().optional(),
      error_code: z.string().optional(),
      error_message: z.string().optional(),
      retryable: z.boolean().optional(),
    }),
  ),
  accepted_count: z.int(),
  duplicate_count: z.int(),
  rejected_count: z.int(),
  compacted: z.boolean(),
});

type BatchAck = z.infer<typeof batchAck>;

function stringBytes(value: unknown): number {
  if (typeof value === 'string') return Buffer.byteLength(value);
  let bytes = 0;
  if (typeof value === 'object' && value !== null) {
    for (const member of Object.values(value)) bytes += stringBytes(member);
  }
  return bytes;
}

function acknowledge(keys: string[], outcomes: Outcome[], compacted: boolean): BatchAck {
  const counts = { accepted_count: 0, duplicate_count: 0, rejected_count: 0 };
  const acknowledgements: BatchAck['acknowledgements'] = [];
  for (const [index, outcome] of outcomes.entries()) {
    const event_key = keys[index] as string;
    if (outcome === 'accepted') {
      counts.accepted_count++;
      if (!compacted) acknowledgements.push({ event_key, accepted: true });
    } else if (outcome === 'duplicate') {
      counts.duplicate_count++;
      acknowledgements.push({ event_key, duplicate: true });
    } else {
      counts.rejected_count++;
      const { code: error_code, message: error_message, retryable } = outcome;
      acknowledgements.push({ event_key, error_code, error_message, retryable });
    }
  }
  return { acknowledgements, ...counts, compacted };
}

/** Stores the good items together, and answers for each item under its key as sent. */
export async function reportBatch(
  { commits, metrics }: Service,
  claim: OperationClaim,
  body: unknown,
): Promise<BatchAck> {
  const { items, compact_ack } = parseWith(envelope, body);
  const checked = items.map(({ event_key: key, span }) =>
    isEventKey(key) ? checkReport(span, trimWhitespace(key)) : invalid(KEY_RULE),
  );
  const reports = checked.filter((item): item is Report => !(item instanceof Refusal));
  // A batch with nothing to store does not bring its operation into being.
  const { outcomes } =
    reports.length === 0 ? { outcomes: [] } : await commits.submit({ claim, reports });
  let next = 0;
  const answers = checked.map((item) =>
    item instanceof Refusal ? item : (outcomes[next++] as Outcome),
  );
  metrics?.countOutcomes(answers);
  const keys = items.map((item) => item.event_key);
  return acknowledge(keys, answers, compact_ack ?? false);
}

export const batchReport: Endpoint = {
  parameters: writeTarget,
  body: z.strictObject({
    items: z
      .array(z.object({ event_key: z.string(), span: spanSchema }))
      .min(1)
      .max(MAX_BATCH_ITEMS),
    compact_ack: z.boolean().optional(),
  }),
  reply: batchAck,
  handle(service, caller, parameters, body) {
    const claim = claimOf(caller, parameters);
    // Held to the size of a gRPC message, so that either transport takes the same.
    if (stringBytes(body) <= MAX_MESSAGE_BYTES) return reportBatch(service, claim, body);
    const message = `the batch's strings are over ${MAX_MESSAGE_BYTES} bytes; split it, keeping its event keys`;
    throw new Refusal('EVIDENCE_BATCH_TOO_LARGE', message);
  },
};

/** A key that may not read gets back what it sent, and not a later snapshot or another's naming. */
function echo(stored: SpanReply, { span }: Report, claim: OperationClaim): SpanReply {
  const own = { ...stored, customer_account_id: claim.customer };
  if (stored.sequence_no === span.sequence_no) return own;
  const { output_preview: _, ...sent } = span;
  const unsent = { parent_span_id: undefined, ended_at: undefined, output_digest: undefined };
  return { ...own, ...unsent, ...sent, content_available: false };
}

export const spanReport: Endpoint = {
  parameters: writeTarget,
  body: spanSchema,
  reply: z.object({ span: spanReplySchema, duplicate: z.boolean() }),
  async handle({ store, commits, metrics }, caller, parameters, body) {
    const claim = claimOf(caller, parameters);
    const report = checkReport(body, undefined);
    if (report instanceof Refusal) throw report;
    const { operation, outcomes } = await commits.submit({ claim, reports: [report] });
    if (outcomes[0] instanceof Refusal) throw outcomes[0];
    metrics?.countOutcomes(outcomes);
    const name = spanName(operation.id, report.span.span_id);
    const row = (await findNamedSpans(store.db, [name])).get(name) as StoredSpan;
    const stored = spanReply(row, caller.retention_days);
    const span = can(caller, 'metering.view') ? stored : echo(stored, report, claim);
    return { span, duplicate: outcomes[0] === 'duplicate' };
  },
};
