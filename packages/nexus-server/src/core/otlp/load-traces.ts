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

/** What one transaction turns into events, as `costOf` counts it: some tens of milliseconds. */
const MAX_STEP_COST = 6_291_456;
/** The cheapest part is a span with no content, and a step takes fewer of those than this. */
const MAX_STEP_PARTS = 260;
/** A byte of weight that stands for rows and values takes this many times longer than one of text. */
const STRUCTURE_COST = 4;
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

function costOf({ weight, bytes }: ListedPart): number {
  return Math.max(weight, bytes + STRUCTURE_COST * (weight - bytes));
}

/** The earliest parts of a trace that is too large for one step, and with a model's span all its logs. */
async function earliestParts(tx: Db, trace: WaitingTrace, listed: ListedPart[]) {
  const chosen = new Map<number, ListedPart>();
  let cost = 0;
  for (const part of listed) {
    if (chosen.has(part.id)) continue;
    const logs = part.is_model ? await listLogs(tx, part, MAX_CALL_LOGS + 1) : [];
    const together = [part, ...logs.filter(({ id }) => id !== part.id)];
    const own = together.reduce((sum, each) => sum + costOf(each), 0);
    if (chosen.size > 0 && cost + own > MAX_STEP_COST) break;
    cost += own;
    let bytes = 0;
    const kept = together.filter((each, at) => {
      bytes += each.bytes;
      return at === 0 || (at <= MAX_CALL_LOGS && bytes <= MAX_CALL_LOG_BYTES);
    });
    for (const each of kept) chosen.set(each.id, each);
    if (kept.length < together.length)
      return { trace, ids: [...chosen.keys()], cutShort: part.span_id };
  }
  return { trace, ids: [...chosen.keys()], cutShort: undefined };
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

/**
 * Reads and places the parts of locked traces, as many of the first as fit a step. A trace is split
 * only if it is too large for a step of its own.
 */
export async function loadTraces(tx: Db, traces: WaitingTrace[]): Promise<LoadedTrace[]> {
  const choices: (Awaited<ReturnType<typeof earliestParts>> & { isSplit?: true })[] = [];
  let room = MAX_STEP_COST;
  for (const trace of traces) {
    const listed = await listParts(tx, trace.id, MAX_STEP_PARTS);
    room -= listed.reduce((sum, part) => sum + costOf(part), 0);
    if (room < 0) {
      if (choices.length === 0)
        choices.push({ ...(await earliestParts(tx, trace, listed)), isSplit: true });
      break;
    }
    choices.push({ trace, ids: listed.map(({ id }) => id), cutShort: undefined });
  }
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
