import * as z from 'zod';
import { findBodies, measureBodies } from '../../store/bodies.js';
import { findOperation } from '../../store/operations.js';
import { findContentState, findNamedSpans, type StoredSpan } from '../../store/spans.js';
import type { MissingContent } from '../../store/tables.js';
import { type Caller, readingScope } from '../access/caller.js';
import { contentState } from '../content-state.js';
import { customerChoice, operationId, spanId } from '../fields.js';
import { spanName } from '../ingest/names.js';
import { parseWith, Refusal } from '../refusal.js';
import type { Endpoint, Service } from '../service.js';
import { capture } from './replies.js';

/** An event with its body, or with the reason that it has none. */
export type WithBody = { row: StoredSpan } & (
  | { text: string; missing?: undefined }
  | { text?: undefined; missing: MissingContent }
);

/** As many of the first rows as have `maxBytes` of bodies between them, and at least one. */
export async function withBodies(
  { store, keyring }: Service,
  { retention_days }: Caller,
  rows: StoredSpan[],
  maxBytes: number,
): Promise<WithBody[]> {
  const readable = rows.filter((row) => contentState(row, retention_days) === 'stored');
  const ids = readable.map((row) => row.id);
  const measured = await measureBodies(store.db, ids);
  let bytes = 0;
  const taken = rows.filter((row, index) => {
    bytes += measured.get(row.id) ?? 0;
    return index === 0 || bytes <= maxBytes;
  });
  const wanted = taken.map((row) => row.id).filter((id) => measured.has(id));
  const bodies = await findBodies(store.db, wanted);

  const events: WithBody[] = [];
  for (const row of taken) {
    const body = bodies.get(row.id);
    if (body) {
      events.push({ row, text: keyring.open(row, body) });
      continue;
    }
    let missing = contentState(row, retention_days);
    // It went between the two reads, and the span now says why.
    if (missing === 'stored') missing = await findContentState(store.db, row.id);
    if (missing === 'stored') throw new Error(`the body of span row ${row.id} is missing`);
    events.push({ row, missing });
  }
  return events;
}

const contentTarget = z.object({
  operation_id: operationId,
  span_id: spanId,
  ...customerChoice.shape,
});

const WHY_MISSING: Record<MissingContent, string> = {
  not_captured: 'the span was reported without a body',
  discarded: "the environment's capture policy discarded the body",
  expired: "the body is older than the environment's retention",
  erased: 'the body was erased',
};

export const spanContent: Endpoint = {
  parameters: contentTarget,
  reply: z.object({ span_id: z.string(), content_capture: capture, output_preview: z.string() }),
  async handle(service, caller, parameters) {
    const { db } = service.store;
    const { operation_id, span_id, ...customer } = parseWith(contentTarget, parameters);
    const operation = await findOperation(db, readingScope(caller, customer), operation_id);
    const names = operation ? [spanName(operation.id, span_id)] : [];
    const [span] = (await findNamedSpans(db, names)).values();
    if (!span) throw new Refusal('NOT_FOUND', 'no span has this operation ID and span ID');
    const [{ text, missing }] = (await withBodies(service, caller, [span], 0)) as [WithBody];
    if (missing) throw new Refusal('CONTENT_UNAVAILABLE', WHY_MISSING[missing], missing);
    return { span_id, content_capture: span.content_capture, output_preview: text };
  },
};
