import { z } from 'zod';
import { findBodies } from '../../store/bodies.js';
import { findOperation } from '../../store/operations.js';
import { findNamedSpans, type StoredSpan } from '../../store/spans.js';
import type { Db, MissingContent, Scope } from '../../store/tables.js';
import { type Caller, scopeOf } from '../access/caller.js';
import { contentState } from '../content-state.js';
import { operationId, shortString, spanId } from '../fields.js';
import { spanName } from '../ingest/names.js';
import { parseWith, Refusal } from '../refusal.js';
import type { Service } from '../service.js';
import { capture } from './replies.js';

export const contentTarget = z.object({
  operation_id: operationId,
  span_id: spanId,
  customer_account_id: shortString.optional(),
});

export const contentSchema = z.object({
  span_id: z.string(),
  content_capture: capture,
  output_preview: z.string(),
});

const WHY_MISSING: Record<MissingContent, string> = {
  not_captured: 'the span was reported without a body',
  discarded: "the environment's capture policy discarded the body",
  expired: "the body is older than the environment's retention",
  erased: "the session's bodies were erased",
};

async function findSpan(db: Db, scope: Scope, operationId: string, spanId: string) {
  const operation = await findOperation(db, scope, operationId);
  const found = operation && (await findNamedSpans(db, [spanName(operation.id, spanId)]));
  const [span] = found?.values() ?? [];
  if (span) return span;
  throw new Refusal('NOT_FOUND', 'no span has this operation ID and span ID');
}

export async function readContent(
  { store, keyring }: Service,
  caller: Caller,
  parameters: unknown,
): Promise<z.infer<typeof contentSchema>> {
  const { operation_id, span_id, customer_account_id } = parseWith(contentTarget, parameters);
  const scope = scopeOf(caller, customer_account_id);
  const findReadable = async (): Promise<StoredSpan> => {
    const span = await findSpan(store.db, scope, operation_id, span_id);
    const state = contentState(span, caller.retention_days);
    if (state === 'stored') return span;
    throw new Refusal('CONTENT_UNAVAILABLE', WHY_MISSING[state], state);
  };
  const span = await findReadable();
  const body = (await findBodies(store.db, [span.id])).get(span.id);
  if (!body) {
    // It went between the two reads, and the span now says why.
    await findReadable();
    throw new Error(`the body of span row ${span.id} is missing from the store`);
  }
  const { content_capture } = span;
  return { span_id, content_capture, output_preview: keyring.open(span, body) };
}
