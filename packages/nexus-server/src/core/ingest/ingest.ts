import { checkSpan } from '@rainlib/nexus-sdk/internal';
import type { OperationClaim } from '../../store/operations.js';
import { findNamedSpans, type StoredSpan } from '../../store/spans.js';
import type { Db } from '../../store/tables.js';
import type { Keyring } from '../encryption/keyring.js';
import { type SpanReply, spanReply } from '../query/replies.js';
import { Refusal, refusalOf } from '../refusal.js';
import type { Service } from '../service.js';
import { type Report, spanName } from './names.js';
import { enterOperation } from './operation.js';
import { planBatch } from './plan.js';
import { writePlan } from './write.js';

export function checkReport(value: unknown, key: string | undefined): Report | Refusal {
  try {
    const { span, replay, startedAt, endedAt } = checkSpan(value);
    return { span, replay, startedAt, endedAt, key };
  } catch (error) {
    return refusalOf(error);
  }
}

/** The one way in for spans, whichever transport brought them. Gives a verdict for each report. */
export async function ingest(tx: Db, keyring: Keyring, claim: OperationClaim, reports: Report[]) {
  const operation = await enterOperation(tx, claim);
  // Not the policy that came with the key: a slow upload may have outlasted that.
  const { capture, retention_days: retentionDays } = operation;
  const plan = await planBatch(tx, keyring, { operation: operation.id, retentionDays }, reports);
  await writePlan(tx, keyring, { operation, policy: capture, now: Date.now() }, plan);
  return { verdicts: plan.verdicts, operation: operation.id, retentionDays };
}

export async function reportSpan(
  { store, keyring }: Service,
  claim: OperationClaim,
  body: unknown,
): Promise<{ span: SpanReply; duplicate: boolean }> {
  const report = checkReport(body, undefined);
  if (report instanceof Refusal) throw report;
  return store.transaction(async (tx) => {
    const { verdicts, operation, retentionDays } = await ingest(tx, keyring, claim, [report]);
    if (verdicts[0] instanceof Refusal) throw verdicts[0];
    const name = spanName(operation, report.span.span_id);
    const row = (await findNamedSpans(tx, [name])).get(name) as StoredSpan;
    return { span: spanReply(row, retentionDays), duplicate: verdicts[0] === 'duplicate' };
  });
}
