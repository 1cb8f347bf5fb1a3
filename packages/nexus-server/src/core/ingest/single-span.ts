import type { OperationClaim } from '../../store/operations.js';
import { findNamedSpans, type StoredSpan } from '../../store/spans.js';
import { type Caller, can } from '../access/caller.js';
import { type SpanReply, spanReply } from '../query/replies.js';
import { Refusal } from '../refusal.js';
import type { Service } from '../service.js';
import { checkReport } from './ingest.js';
import { type Report, spanName } from './names.js';

/** A key that may not read gets back what it sent, and not a later snapshot or another's naming. */
function echo(stored: SpanReply, { span }: Report, claim: OperationClaim): SpanReply {
  const own = { ...stored, customer_account_id: claim.customer };
  if (stored.sequence_no === span.sequence_no) return own;
  const { output_preview: _, ...sent } = span;
  const unsent = { parent_span_id: undefined, ended_at: undefined, output_digest: undefined };
  return { ...own, ...unsent, ...sent, content_available: false };
}

export async function reportSpan(
  { store, commits, metrics }: Service,
  claim: OperationClaim,
  body: unknown,
  caller: Caller,
): Promise<{ span: SpanReply; duplicate: boolean }> {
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
}
