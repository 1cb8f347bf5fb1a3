import {
  type Part,
  type PlacedSpan,
  placeSpans,
  type StoredSpan,
  storedContext,
} from '@rainlib/nexus-otlp';
import { storedExtents, storedNeighbours } from '../../store/otlp/stored-traces.js';
import { listParts, readParts, type WaitingPart } from '../../store/otlp/waiting-parts.js';
import type { WaitingTrace } from '../../store/otlp/waiting-traces.js';
import type { Db } from '../../store/tables.js';
import type { Keyring } from '../encryption/keyring.js';
import { MAX_STEP_WEIGHT } from './limits.js';
import { partOwner } from './sealing.js';

/** Far more parts than fit a step, so that the logs of its last spans are among them. */
const MAX_LISTED_PARTS = 20_000;

/** A trace whose waiting parts, or the earliest of them, are in memory. */
export interface LoadedTrace {
  row: WaitingTrace;
  spans: PlacedSpan[];
  /** The rows that the spans were read from, which go when those are stored. */
  partIds: number[];
  /** Who sent each span ID, and when. */
  sources: Map<string, Pick<WaitingPart, 'reporter' | 'received_at'>>;
  /** What the trace has in the store already. */
  extents: Awaited<ReturnType<typeof storedExtents>>;
}

/**
 * Chooses whole spans, each with its logs, up to a step's weight. One span's logs can be any number,
 * so those that would take the step to twice its weight are cut.
 */
async function chooseParts(tx: Db, traces: WaitingTrace[]) {
  const listed = await listParts(
    tx,
    traces.map(({ id }) => id),
    MAX_LISTED_PARTS,
  );
  const spans = new Map<string, typeof listed>();
  for (const part of listed) {
    const key = `${part.trace} ${part.span_id}`;
    if (!spans.get(key)?.push(part)) spans.set(key, [part]);
  }
  const chosen: typeof listed = [];
  const cut: typeof listed = [];
  let weight = 0;
  for (const parts of spans.values()) {
    if (weight >= MAX_STEP_WEIGHT) break;
    for (const [at, part] of parts.entries()) {
      weight += part.weight;
      (at > 0 && weight > 2 * MAX_STEP_WEIGHT ? cut : chosen).push(part);
    }
  }
  return { chosen, cut };
}

function openPart(keyring: Keyring, trace: WaitingTrace, row: WaitingPart): Part {
  const { span_id, log_id, key_id, sealed } = row;
  const owner = partOwner({ ...trace, span_id, log_id });
  const content = sealed && key_id ? keyring.open(owner, { key_id, sealed }) : row.skeleton;
  return {
    traceId: trace.trace_id,
    spanId: span_id,
    logId: log_id,
    outline: JSON.parse(row.outline),
    content: JSON.parse(content),
    lost: row.lost ?? undefined,
  };
}

async function neighboursOf(tx: Db, trace: WaitingTrace, parts: Part[]) {
  const ids = new Set(parts.map((part) => part.spanId));
  const parentIds = new Set(parts.flatMap(({ outline }) => outline.parentId ?? []));
  const stored = new Map<string, StoredSpan>();
  for (const row of await storedNeighbours(tx, trace, [...ids], [...parentIds])) {
    const context = storedContext(row.attributes_json);
    if (!context) continue;
    context.customer = row.customer || undefined;
    stored.set(row.span_id, { parentId: row.parent_span_id ?? undefined, context });
  }
  return stored;
}

/** Reads and places the parts of locked traces. A trace that does not fit the step is left out. */
export async function loadTraces(
  tx: Db,
  keyring: Keyring,
  traces: WaitingTrace[],
): Promise<LoadedTrace[]> {
  const { chosen, cut } = await chooseParts(tx, traces);
  if (chosen.length === 0) return [];
  const rows = await readParts(
    tx,
    chosen.map(({ id }) => id),
  );
  const { environment } = traces[0] as WaitingTrace;
  const allExtents = await storedExtents(
    tx,
    environment,
    traces.map((trace) => trace.trace_id),
  );
  const loaded: LoadedTrace[] = [];
  for (const row of traces) {
    const own = rows.filter((part) => part.trace === row.id);
    if (own.length === 0) continue;
    const ownCut = cut.filter((part) => part.trace === row.id);
    const parts = own.map((part) => openPart(keyring, row, part));
    const cutShort = parts.find((part) => part.spanId === ownCut[0]?.span_id)?.content;
    if (cutShort) cutShort.gaps = [...(cutShort.gaps ?? []), 'too_large'];
    const extents = allExtents.filter(
      ({ trace_id, customer }) =>
        trace_id === row.trace_id && customer === (row.key_customer || customer),
    );
    const stored = extents.length > 0 ? await neighboursOf(tx, row, parts) : new Map();
    loaded.push({
      row,
      spans: placeSpans(parts, stored),
      partIds: [...own, ...ownCut].map(({ id }) => id),
      sources: new Map(
        own.map(({ span_id, reporter, received_at }) => [span_id, { reporter, received_at }]),
      ),
      extents,
    });
  }
  return loaded;
}
