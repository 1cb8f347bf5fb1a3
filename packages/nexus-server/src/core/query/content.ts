import { z } from 'zod';
import { findOperation } from '../../store/operations.js';
import { findNamedSpans } from '../../store/spans.js';
import type { Db, MissingContent, Scope } from '../../store/tables.js';
import { type Caller, readingScope } from '../access/caller.js';
import { customerChoice, operationId, spanId } from '../fields.js';
import { spanName } from '../ingest/names.js';
import { parseWith, Refusal } from '../refusal.js';
import type { Service } from '../service.js';
import { type WithBody, withBodies } from './bodies.js';
import { capture } from './replies.js';

export const contentTarget = z.object({
  operation_id: operationId,
  span_id: spanId,
  ...customerChoice.shape,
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
  erased: 'the body was erased',
};

async function findSpan(db: Db, scope: Scope, operationId: string, spanId: string) {
  const operation = await findOperation(db, scope, operationId);
  const found = operation && (await findNamedSpans(db, [spanName(operation.id, spanId)]));
  const [span] = found?.values() ?? [];
  if (span) return span;
  throw new Refusal('NOT_FOUND', 'no span has this operation ID and span ID');
}

export async function readContent(
  service: Service,
  caller: Caller,
  parameters: unknown,
): Promise<z.infer<typeof contentSchema>> {
  const { operation_id, span_id, ...customer } = parseWith(contentTarget, parameters);
  const scope = readingScope(caller, customer);
  const span = await findSpan(service.store.db, scope, operation_id, span_id);
  const [{ text, missing }] = (await withBodies(service, caller, [span], 0)) as [WithBody];
  if (missing) throw new Refusal('CONTENT_UNAVAILABLE', WHY_MISSING[missing], missing);
  return { span_id, content_capture: span.content_capture, output_preview: text };
}
