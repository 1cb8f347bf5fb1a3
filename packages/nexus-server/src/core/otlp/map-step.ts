// The part of settling that needs no database, and so can run on another thread.

import { hash } from 'node:crypto';
import {
  type Group,
  groupKey,
  groupOf,
  type MappedSpan,
  mapTrace,
  type Part,
  type PlacedSpan,
  parseContent,
  placeSpans,
  type StoredSpan,
  snapshotOf,
} from '@rainlib/nexus-otlp';
import { checkSpan, entryOf } from '@rainlib/nexus-sdk/internal';
import type { OperationClaim } from '../../store/operations.js';
import type { StoredState } from '../../store/otlp/session-states.js';
import type { WaitingPart } from '../../store/otlp/waiting-parts.js';
import type { WaitingTrace } from '../../store/otlp/waiting-traces.js';
import type { Keyring } from '../encryption/keyring.js';
import type { Report } from '../ingest/names.js';
import { partOwner } from './sealing.js';
import { SessionStates } from './session-states.js';

/** A trace's waiting parts, or the earliest of them, with all that decides their place. */
export interface TraceParts {
  row: Pick<WaitingTrace, 'id' | 'environment' | 'trace_id' | 'key_customer'>;
  parts: WaitingPart[];
  /** The span ID whose logs were too many to keep, if there is one. */
  cutShort: string | undefined;
  stored: Map<string, StoredSpan>;
  /** What the parts that are left for later steps name. */
  elsewhere: Parameters<typeof placeSpans>[2];
}

export interface StepToMap {
  environment: number;
  /** In order of time. `losses` says, by span ID, whose content went while it waited. */
  traces: (TraceParts & { losses: Map<string, Part['lost']> })[];
  states: StoredState[];
  sequences: (Group & { sequence: number | null })[];
}

/** The snapshots and events that one reporter's spans add to one group. */
export interface MappedGroup {
  name: Group;
  key_customer: string;
  claim: OperationClaim;
  reports: Report[];
  /** When the first of its parts came. */
  received_at: number;
}

export interface MappedStep {
  groups: MappedGroup[];
  states: StoredState[];
}

/** Without a keyring it places the skeletons, which gives each span the same session and customer. */
export function placeParts(trace: TraceParts, keyring?: Keyring): PlacedSpan[] {
  const { environment, trace_id } = trace.row;
  const parts = trace.parts.map((row): Part => {
    const { span_id, log_id, key_id, sealed } = row;
    const owner = partOwner({ environment, trace_id, span_id, log_id });
    const opened = sealed && key_id && keyring?.open(owner, { key_id, sealed });
    return {
      traceId: trace_id,
      spanId: span_id,
      logId: log_id,
      outline: JSON.parse(row.outline),
      content: parseContent(opened || row.skeleton),
      lost: row.lost ?? undefined,
    };
  });
  const cut = parts.find((part) => part.spanId === trace.cutShort)?.content;
  if (cut) cut.gaps = [...(cut.gaps ?? []), 'too_large'];
  return placeSpans(parts, trace.stored, trace.elsewhere);
}

/** Who first sent each span ID, and when. */
export function sourcesOf({ parts }: TraceParts): (span: PlacedSpan) => WaitingPart {
  const first = new Map(parts.toReversed().map((part) => [part.span_id, part]));
  return ({ partsId }) => first.get(partsId) as WaitingPart;
}

/**
 * An operation has one reporter and one customer, and a trace may have several of each. Spans that
 * may yet get a customer have an operation to themselves, which can then move with them.
 */
function claimOf(row: TraceParts['row'], reporter: string, group: Group): OperationClaim {
  const { environment, trace_id, key_customer } = row;
  const { customer, awaits } = group;
  const made_by_customer = key_customer ? 1 : 0;
  const name = ['nexus:otlp:v1', reporter, customer, made_by_customer, trace_id];
  if (!customer) name.push(awaits);
  const operation_id = `otlp-${hash('sha256', name.join('\n')).slice(0, 32)}`;
  return { environment, operation_id, customer, made_by_customer, reporter };
}

/** Turns a step's parts into checked reports, and gives the sessions' states as they are after. */
export function mapStep(keyring: Keyring, step: StepToMap): MappedStep {
  const states = new SessionStates(keyring, step.environment, step.states);
  const sequences = new Map(step.sequences.map((row) => [groupKey(row), row.sequence]));
  const mapped = step.traces.flatMap((trace) => {
    const sourceOf = sourcesOf(trace);
    const groups = new Map<string, MappedGroup>();
    const groupFor = new Map<PlacedSpan, MappedGroup>();
    const spans = placeParts(trace, keyring);
    for (const span of spans) {
      span.lost ??= trace.losses.get(span.id);
      const { reporter, received_at } = sourceOf(span);
      const name = groupOf(span);
      const known = entryOf(groups, `${groupKey(name)}\n${reporter}`, () => ({
        name,
        key_customer: trace.row.key_customer,
        claim: claimOf(trace.row, reporter, name),
        reports: [],
        received_at,
      }));
      known.received_at = Math.min(known.received_at, received_at);
      groupFor.set(span, known);
    }
    const events = mapTrace(spans, {
      stateOf: (group) => states.of(group),
      lastSequence: (group) => sequences.get(groupKey(group)) ?? 0,
      operationOf: (span) => (groupFor.get(span) as MappedGroup).claim.operation_id,
    });
    // After the events, which find each tool's call ID.
    const snapshots = spans.map((from): MappedSpan => ({ span: snapshotOf(from), from }));
    for (const { span, from, lost, repeatsFailure } of [...snapshots, ...events]) {
      const report = Object.assign(checkSpan(span), { key: undefined, lost, repeatsFailure });
      groupFor.get(from)?.reports.push(report);
    }
    return [...groups.values()];
  });
  return { groups: mapped, states: states.sealed() };
}
