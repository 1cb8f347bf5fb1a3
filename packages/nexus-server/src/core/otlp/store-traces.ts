import { type Group, groupKey, groupOf, type Part } from '@rainlib/nexus-otlp';
import { readPolicy } from '../../store/environments.js';
import { insertGroups, lastSequences } from '../../store/otlp/groups.js';
import { readStates, writeStates } from '../../store/otlp/session-states.js';
import { findNamedSpans } from '../../store/spans.js';
import type { Db } from '../../store/tables.js';
import { expiryCutoff } from '../content-state.js';
import type { Keyring } from '../encryption/keyring.js';
import { ingest, MAX_REPORTS_PER_INGEST, type Submission } from '../ingest/ingest.js';
import { type Report, spanName } from '../ingest/names.js';
import type { Outcome } from '../ingest/plan.js';
import { Refusal } from '../refusal.js';
import { lockAndReadMarks, type Marks } from './governance.js';
import type { LoadedTrace } from './load-traces.js';
import { type MappedGroup, type MappedStep, type StepToMap, sourcesOf } from './map-step.js';
import { stateName } from './session-states.js';

/** The groups that may get events. Whether an agent's span does depends on its content. */
function groupsOf({ spans }: LoadedTrace): Group[] {
  const groups = spans
    .filter(
      ({ context, content, outline }) => context.role || content.gaps?.length || outline.ownLabels,
    )
    .map(groupOf);
  return [...new Map(groups.map((group) => [groupKey(group), group])).values()];
}

/** Applies the retention and the erasures of customers that passed while the spans waited. */
async function lossesOf(trace: LoadedTrace, marks: Marks, cutoff: number) {
  const sourceOf = sourcesOf(trace);
  const losses = new Map<string, Part['lost']>();
  for (const span of trace.spans) {
    const name = groupOf(span);
    const { received_at } = sourceOf(span);
    if (span.context.role && (await marks.applyErasure(name, received_at))) {
      losses.set(span.id, 'erased');
    } else if (received_at <= cutoff && !marks.has('held', name)) losses.set(span.id, 'expired');
  }
  return losses;
}

/** Locks the sessions of traces of one environment, and reads all that their events depend on. */
export async function prepareStep(
  tx: Db,
  loaded: LoadedTrace[],
): Promise<{ step: StepToMap; marks: Marks }> {
  const { environment } = (loaded[0] as LoadedTrace).row;
  const groups = loaded.flatMap(groupsOf);
  // Another server may be storing another trace of the same session, or erasing it.
  const marks = await lockAndReadMarks(tx, environment, groups);
  const cutoff = expiryCutoff((await readPolicy(tx, environment)).retention_days);
  const traces: StepToMap['traces'] = [];
  for (const trace of loaded) {
    const { spans, isKnown, ...parts } = trace;
    const { id, trace_id, key_customer } = trace.row;
    // Not the row's times, which each new part changes.
    const row = { id, environment, trace_id, key_customer };
    traces.push({ ...parts, row, losses: await lossesOf(trace, marks, cutoff) });
  }
  const known = loaded.filter((trace) => trace.isKnown).flatMap(groupsOf);
  const sequences = await lastSequences(tx, environment, known);
  const states = await readStates(tx, environment, groups.map(stateName));
  return { step: { environment, traces, states, sequences }, marks };
}

/** The groups' reports in order, in as few calls of `ingest` as will take them. */
function batchesOf(groups: MappedGroup[]): Submission[][] {
  const batches: Submission[][] = [];
  let room = 0;
  for (const { claim, reports } of groups) {
    for (let at = 0; at < reports.length; ) {
      if (room === 0) {
        batches.push([]);
        room = MAX_REPORTS_PER_INGEST;
      }
      const some = reports.slice(at, at + room);
      batches.at(-1)?.push({ claim, reports: some });
      at += some.length;
      room -= some.length;
    }
  }
  return batches;
}

/** Notes where each group's rows are and how far it has counted. `operations` has their row IDs. */
async function noteGroups(tx: Db, groups: MappedGroup[], operations: Map<string, number>) {
  const noted = groups.flatMap((group) => {
    const operation = operations.get(group.claim.operation_id);
    const [first, last] = [group.reports[0], group.reports.at(-1)] as [Report, Report];
    const sequence = last.replay?.sequence ?? 0;
    if (operation === undefined || !(sequence || group.name.awaits)) return [];
    // Only a group that may move needs its rows found again.
    const ends = group.name.awaits ? [first, last] : [];
    const names = ends.map(({ span }) => spanName(operation, span.span_id));
    return { group, operation, sequence, names };
  });
  const spans = await findNamedSpans(
    tx,
    noted.flatMap(({ names }) => names),
  );
  const rows = noted.map(({ group, operation, sequence, names }) => {
    const { name, key_customer, received_at, claim } = group;
    const [first_span = 0, last_span = 0] = names.map((each) => spans.get(each)?.id);
    const place = { environment: claim.environment, operation, first_span, last_span };
    return { ...name, ...place, key_customer, sequence, received_at };
  });
  await insertGroups(tx, rows);
}

export async function storeStep(
  tx: Db,
  keyring: Keyring,
  { groups, states }: MappedStep,
  marks: Marks,
): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  const operations = new Map<string, number>();
  for (const batch of batchesOf(groups)) {
    for (const result of await ingest(tx, keyring, batch)) {
      if (result instanceof Refusal) outcomes.push(result);
      else {
        outcomes.push(...result.outcomes);
        operations.set(result.operation.operation_id, result.operation.id);
      }
    }
  }
  await noteGroups(tx, groups, operations);
  const isErased = ({ session_id, customer }: MappedStep['states'][number]) =>
    marks.has('erased', { session_id, customer: customer.split('\n')[0] as string });
  await writeStates(
    tx,
    states.filter((state) => !isErased(state)),
  );
  return outcomes;
}
