import type { EvidenceItem } from '../protocol/batch.js';
import { numberSetting } from '../transport/settings.js';
import {
  appendOne,
  type BuiltInSpool,
  compareHeld,
  deferMs,
  type EnqueueOptions,
  handBuiltRow,
  isDue,
  NO_DESTINATION,
  type SettledElsewhere,
  type SpoolCounts,
  type SpoolLease,
  type SpoolRow,
  type SpoolVerdict,
  spoolFull,
} from './spool.js';

/** Holds a burst of a hundred thousand chat events without endangering a small container. */
const DEFAULT_MAX_BYTES = 268_435_456;

interface Row {
  id: number;
  eventKey: string;
  item: Uint8Array;
  recordedAt: number;
  availableAt: number;
  deferrals: number;
  leased: boolean;
}

/** Rows that may share a batch. */
interface Lane {
  destination: string;
  operationId: string;
  customerAccountId: string;
  /** Pending rows by event key, in turn. */
  rows: Map<string, Row>;
  /** Rows that the server rejected. */
  aside: Map<string, Row>;
  /** Set once a row has gone behind newer ones, so that the first may not be the oldest. */
  reordered?: boolean;
}

function takeRows(lane: Lane, limit: number, maxBytes: number, now: number): Row[] {
  const taken: Row[] = [];
  let bytes = 0;
  for (const row of lane.rows.values()) {
    if (taken.length >= limit) break;
    if (row.leased || !isDue(row.availableAt, now)) continue;
    bytes += row.item.length;
    if (bytes > maxBytes && taken.length > 0) break;
    row.leased = true;
    taken.push(row);
  }
  return taken;
}

// Leases never expire here: a sender cannot die without taking this memory with it.
class MemorySpool implements BuiltInSpool {
  readonly durable = false;
  /** In the order that they will be served. */
  readonly #lanes = new Set<Lane>();
  /** An operation has one customer, so it has several lanes only for several destinations. */
  readonly #lanesByOperation = new Map<string, Lane[]>();
  readonly #leases = new Map<string, { lane: Lane; rows: Row[] }>();
  /** The destinations of recorders that have not closed. */
  readonly #live = new Set<string>();
  readonly #maxBytes: number;
  #bytes = 0;
  #lastId = 0;
  #lastToken = 0;
  #destination = NO_DESTINATION;

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
  }

  attach(destination: string, adopt: boolean): void {
    this.#destination = destination;
    this.#live.add(destination);
    this.#take(destination, (from) => from === NO_DESTINATION || (adopt && !this.#live.has(from)));
  }

  adoptFrom(destination: string, former: string): void {
    this.#take(destination, (from) => from === former);
  }

  #take(destination: string, takes: (from: string) => boolean): void {
    for (const lane of this.#lanes) if (takes(lane.destination)) lane.destination = destination;
  }

  async enqueue(operationId: string, item: EvidenceItem, options?: EnqueueOptions): Promise<void> {
    return appendOne(this, this.#destination, handBuiltRow(operationId, item, options));
  }

  append(destination: string, rows: readonly SpoolRow[]): (Error | undefined)[] {
    this.#live.add(destination);
    const recordedAt = Date.now();
    return rows.map(({ operationId, customerAccountId, eventKey, item }) => {
      let lane = this.#lanesByOperation
        .get(operationId)
        ?.find(
          (its) => its.destination === destination && its.customerAccountId === customerAccountId,
        );
      const held = lane?.rows.get(eventKey) ?? lane?.aside.get(eventKey);
      if (held) return compareHeld(held.item, item);
      if (this.#bytes + item.length > this.#maxBytes) return spoolFull(this.#maxBytes);
      if (!lane) {
        lane = { destination, operationId, customerAccountId, rows: new Map(), aside: new Map() };
        this.#lanes.add(lane);
        this.#lanesByOperation.set(operationId, [...this.#othersOf(lane), lane]);
      }
      this.#bytes += item.length;
      const id = ++this.#lastId;
      const row = { id, eventKey, item, recordedAt, availableAt: 0, deferrals: 0, leased: false };
      lane.rows.set(eventKey, row);
      return undefined;
    });
  }

  #othersOf(lane: Lane): Lane[] {
    return this.#lanesByOperation.get(lane.operationId)?.filter((other) => other !== lane) ?? [];
  }

  #drop(lane: Lane): void {
    this.#lanes.delete(lane);
    const others = this.#othersOf(lane);
    if (others.length > 0) this.#lanesByOperation.set(lane.operationId, others);
    else this.#lanesByOperation.delete(lane.operationId);
  }

  claim(
    destination: string,
    limitFor: (operationId: string) => number,
    maxBytes: number,
  ): SpoolLease | undefined {
    const now = Date.now();
    for (const lane of this.#lanes) {
      if (lane.destination !== destination) continue;
      const { operationId, customerAccountId } = lane;
      const rows = takeRows(lane, limitFor(operationId), maxBytes, now);
      if (rows.length === 0) continue;
      // To the back, so that a busy operation cannot starve the others.
      this.#lanes.delete(lane);
      this.#lanes.add(lane);
      const token = String(++this.#lastToken);
      this.#leases.set(token, { lane, rows });
      return { token, operationId, customerAccountId, rows };
    }
    return undefined;
  }

  renew(): void {}

  settle(token: string, verdicts: readonly SpoolVerdict[]): boolean {
    const lease = this.#leases.get(token);
    if (!lease) return false;
    this.#leases.delete(token);
    const { lane, rows } = lease;
    for (const [index, row] of rows.entries()) {
      const verdict = verdicts[index]?.verdict ?? 'release';
      row.leased = false;
      if (verdict === 'release') continue;
      lane.rows.delete(row.eventKey);
      if (verdict === 'retire') {
        this.#bytes -= row.item.length;
        continue;
      }
      // A copy, so that a row that stays does not pin the buffer it shared with delivered ones.
      row.item = row.item.slice();
      if (verdict === 'reject') lane.aside.set(row.eventKey, row);
      else {
        row.availableAt = Date.now() + deferMs(row.deferrals++);
        lane.reordered = true;
        lane.rows.set(row.eventKey, row);
      }
    }
    if (lane.rows.size + lane.aside.size === 0) this.#drop(lane);
    return true;
  }

  mark(): number {
    return this.#lastId;
  }

  hasPending(destination: string, mark: number): boolean {
    for (const lane of this.#lanes) {
      if (lane.destination !== destination) continue;
      for (const row of lane.rows.values()) if (row.id <= mark) return true;
    }
    return false;
  }

  counts(destination: string): SpoolCounts {
    const counts: SpoolCounts = { pending: 0, foreign: 0 };
    for (const lane of this.#lanes) {
      counts[lane.destination === destination ? 'pending' : 'foreign'] += lane.rows.size;
      if (lane.destination !== destination) continue;
      for (const { recordedAt } of lane.rows.values()) {
        counts.oldestAt = Math.min(counts.oldestAt ?? recordedAt, recordedAt);
        if (!lane.reordered) break;
      }
    }
    return counts;
  }

  collect(): SettledElsewhere {
    return { accepted: 0, duplicate: 0, rejected: [] };
  }

  upkeep(): Error[] {
    return [];
  }

  close(): void {
    this.#live.clear();
  }
}

/** A spool that ends with the process. `maxBytes` is 256 MiB unless given. */
export function memorySpool(options: { maxBytes?: number | undefined } = {}): BuiltInSpool {
  const { maxBytes = DEFAULT_MAX_BYTES } = options;
  return new MemorySpool(numberSetting('maxBytes', maxBytes, 1, Infinity));
}
