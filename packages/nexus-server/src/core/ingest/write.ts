import { insertBodies } from '../../store/bodies.js';
import type { Operation } from '../../store/operations.js';
import { addToSessions, type SessionSlot } from '../../store/sessions.js';
import { insertNames, insertSpans, type NewSpan, replaceSpan } from '../../store/spans.js';
import type { CapturePolicy, Db } from '../../store/tables.js';
import { addToTraces } from '../../store/traces.js';
import { applyPolicy } from '../content-state.js';
import type { Keyring } from '../encryption/keyring.js';
import type { Report } from './names.js';
import type { Entry, Plan } from './plan.js';
import { sessionChanges, sortable, traceChanges } from './totals.js';

interface Destination {
  operation: Operation;
  policy: CapturePolicy;
  now: number;
}

function spanRow(to: Destination, report: Report, slot: SessionSlot | undefined): NewSpan {
  const { span } = report;
  const { content_capture, content_state } = applyPolicy(span, to.policy, slot?.erased ?? false);
  return {
    environment: to.operation.environment,
    operation: to.operation.id,
    customer: to.operation.customer,
    trace_id: span.trace_id,
    span_id: span.span_id,
    parent_span_id: span.parent_span_id ?? null,
    span_key: span.span_key,
    name: span.name,
    kind: span.kind,
    status: span.status,
    sequence_no: span.sequence_no,
    started_at: span.started_at,
    ended_at: span.ended_at ?? null,
    attributes_json: span.attributes_json,
    output_digest: span.output_digest ?? null,
    reported_capture: span.content_capture,
    content_capture,
    content_state,
    received_at: to.now,
    instant: sortable(report.startedAt),
    sequence: report.replay?.sequence ?? 0,
    session: slot?.session ?? null,
    part: slot?.part ?? null,
    arrival: slot ? slot.nextArrival++ : null,
  };
}

/** Does `work` here while the database runs `statement`. A tick later, that has been sent. */
function meanwhile<A, B>(statement: Promise<A>, work: () => B): Promise<[A, B]> {
  return Promise.all([statement, new Promise(process.nextTick).then(work)]);
}

/** Carries out a plan, with one statement for each table however many spans it adds. */
export async function writePlan(
  tx: Db,
  keyring: Keyring,
  to: Destination,
  { writes, newNames }: Plan,
): Promise<void> {
  const slots = await addToSessions(tx, to.operation, sessionChanges(writes));
  const rows = writes.map((write) => {
    const slot = write.report.replay && slots.get(write.report.replay.sessionId);
    return { write, row: spanRow(to, write.report, slot) };
  });
  for (const { write, row } of rows) {
    if (write.stored) await replaceSpan(tx, write.stored.id, row);
  }

  const added = rows.filter(({ write }) => !write.stored).map(({ row }) => row);
  const [newIds, kept] = await meanwhile(insertSpans(tx, added), () =>
    rows
      .filter(({ row }) => row.content_state === 'stored')
      .map(({ write, row }) => ({
        write,
        ...keyring.seal(row, write.span.output_preview as string),
      })),
  );
  const idOf = (entry: Entry) => entry.stored?.id ?? (newIds.get(entry.span.span_id) as number);

  const { environment } = to.operation;
  const names = [...newNames].map(([name, entry]) => ({ name, span: idOf(entry) }));
  const bodies = kept.map(({ write, key_id, sealed }) => ({
    span: idOf(write),
    environment,
    received_at: to.now,
    key_id,
    sealed,
  }));
  await insertBodies(tx, bodies);
  const [, traces] = await meanwhile(insertNames(tx, names), () => traceChanges(writes));
  if (traces.length > 0) await addToTraces(tx, to.operation, traces);
}
