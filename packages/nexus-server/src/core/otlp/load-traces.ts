import { type PlacedSpan, type StoredSpan, storedSpanOf } from '@rainlib/nexus-otlp';
import { storedNeighbours, storedTraceIds } from '../../store/otlp/groups.js';
import {
  type ListedPart,
  listLogs,
  listParts,
  namesWaiting,
  readParts,
  type WaitingPart,
} from '../../store/otlp/waiting-parts.js';
import type { WaitingTrace } from '../../store/otlp/waiting-traces.js';
import type { Db } from '../../store/tables.js';
import { placeParts, type TraceParts } from './map-step.js';

/** What one transaction stores, in bytes of content: some tens of milliseconds. */
const MAX_STEP_COST = 6_291_456;
/** A snapshot or an event takes about as long to store as this many bytes. */
const ROW_COST = 20_480;
/** A skeleton has about this much for each event that its span gives. */
const SKELETON_LENGTH_PER_EVENT = 80;
/** More than fit a step. */
const MAX_LISTED_PARTS = Math.ceil(MAX_STEP_COST / ROW_COST) + 1;
/** One model span's logs make one call, so they share a step. Those past either limit are cut. */
const MAX_CALL_LOGS = 3000;
const MAX_CALL_LOG_BYTES = 8_388_608;

export interface LoadedTrace extends TraceParts {
  row: WaitingTrace;
  /** Placed without their content. */
  spans: PlacedSpan[];
  /** Whether the trace has spans in the store already. */
  isKnown: boolean;
}

interface Choice {
  trace: WaitingTrace;
  ids: number[];
  isSplit?: true;
  cutShort?: string;
}

function costOf(parts: ListedPart[]): number {
  const rows = (part: ListedPart) => 1 + part.skeleton_length / SKELETON_LENGTH_PER_EVENT;
  return parts.reduce((sum, part) => sum + part.bytes + ROW_COST * rows(part), 0);
}

/** The earliest parts of a trace that is too large for one step, and with a model's span all its logs. */
async function earliestParts(tx: Db, trace: WaitingTrace, listed: ListedPart[]): Promise<Choice> {
  const chosen = new Set<number>();
  let cost = 0;
  for (const part of listed) {
    if (chosen.has(part.id)) continue;
    const logs = part.has_call_logs ? await listLogs(tx, part, MAX_CALL_LOGS + 1) : [];
    const together = [part, ...logs.filter(({ id }) => id !== part.id)];
    const own = costOf(together);
    if (chosen.size > 0 && cost + own > MAX_STEP_COST) break;
    cost += own;
    let bytes = 0;
    const kept = together.filter((each, at) => {
      bytes += each.bytes;
      return at === 0 || (at <= MAX_CALL_LOGS && bytes <= MAX_CALL_LOG_BYTES);
    });
    for (const each of kept) chosen.add(each.id);
    if (kept.length < together.length)
      return { trace, ids: [...chosen], isSplit: true, cutShort: part.span_id };
  }
  return { trace, ids: [...chosen], isSplit: true };
}

/** As many of the first traces as fit a step. One is split only if it needs more than a step alone. */
async function chooseParts(tx: Db, traces: WaitingTrace[]): Promise<Choice[]> {
  const all = await listParts(
    tx,
    traces.map(({ id }) => id),
    MAX_LISTED_PARTS,
  );
  const cutAt = all[MAX_LISTED_PARTS - 1]?.trace ?? Number.POSITIVE_INFINITY;
  const choices: Choice[] = [];
  let room = MAX_STEP_COST;
  for (const trace of traces) {
    const listed =
      trace.id < cutAt
        ? all.filter((part) => part.trace === trace.id)
        : await listParts(tx, [trace.id], MAX_LISTED_PARTS);
    room -= costOf(listed);
    if (room < 0) return choices.length > 0 ? choices : [await earliestParts(tx, trace, listed)];
    choices.push({ trace, ids: listed.map(({ id }) => id) });
  }
  return choices;
}

async function neighboursOf(tx: Db, trace: WaitingTrace, parts: WaitingPart[]) {
  const ids = new Set(parts.map((part) => part.span_id));
  const parentIds = new Set(parts.flatMap(({ outline }) => JSON.parse(outline).parentId ?? []));
  const stored = new Map<string, StoredSpan>();
  for (const row of await storedNeighbours(tx, trace, [...ids], [...parentIds])) {
    const span = storedSpanOf(row);
    if (!span) continue;
    const { context } = span;
    context.customer = row.customer || undefined;
    context.awaits = row.awaits || undefined;
    if (row.session_id && row.session_id !== trace.trace_id) context.session ??= row.session_id;
    stored.set(row.span_id, span);
  }
  return stored;
}

/** Reads and places a step's parts of locked traces. */
export async function loadTraces(tx: Db, traces: WaitingTrace[]): Promise<LoadedTrace[]> {
  const choices = await chooseParts(tx, traces);
  const ids = choices.flatMap((choice) => choice.ids);
  if (ids.length === 0) return [];
  const rows = await readParts(tx, ids);
  const { environment } = traces[0] as WaitingTrace;
  const traceIds = traces.map((trace) => trace.trace_id);
  const known = await storedTraceIds(tx, environment, traceIds);
  const loaded: LoadedTrace[] = [];
  for (const { trace: row, cutShort, isSplit } of choices) {
    const parts = rows.filter((part) => part.trace === row.id);
    const isKnown = known.has(row.trace_id);
    const stored = isKnown && parts.length > 0 ? await neighboursOf(tx, row, parts) : new Map();
    // In a later step the rest of the trace is unknown, and then no span takes another's session.
    const elsewhere = isKnown ? 'unknown' : isSplit ? await namesWaiting(tx, row.id) : [];
    const trace: TraceParts = { row, parts, cutShort, stored, elsewhere };
    loaded.push({ ...trace, row, isKnown, spans: placeParts(trace) });
  }
  return loaded;
}
