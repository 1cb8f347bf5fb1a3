import type { AiAttribute, JsonObject, Labels } from '@rainlib/nexus-sdk/internal';
import { GAP_MESSAGES, type Gap, type Part, type ProviderBody } from '../part.js';
import { idFrom, type Link, type PlacedSpan } from './span.js';

export const GAP_NOTICE = { type: 'telemetry.gap', schema: 'nexus.notice.v1' } as const;

/** An event that has its time, and not yet its number or its bytes. */
export interface Draft {
  /** The span that it was read from. */
  from: PlacedSpan;
  at: bigint;
  type: string;
  schema: string;
  payload?: JsonObject | undefined;
  /** In place of a payload, on `model.requested` and `model.completed`. */
  whole?: ProviderBody | undefined;
  ai: AiAttribute;
  labels?: Labels | undefined;
  /** The link by which other events refer to this one. */
  is?: Link | undefined;
  answers?: Link | undefined;
  retries?: Link | undefined;
  lost?: Part['lost'];
  /** The event tells of a failure that a span's status tells of too. */
  repeatsFailure?: boolean | undefined;
}

/** An event's source and time, and what its `nexus.ai` has from there. */
export type Place = Pick<Draft, 'from' | 'at' | 'ai'>;

function agentName({ context }: PlacedSpan): string | undefined {
  return context.agent ?? context.workflow;
}

export function agentOf(span: PlacedSpan): Pick<AiAttribute, 'agent' | 'parent_call' | 'run'> {
  const agent = agentName(span);
  const { parent_call, run } = span.context;
  // Several agents may speak below one span, each in a run of its own.
  const isNamed = run && (agent ?? parent_call);
  return { agent, parent_call, run: isNamed && idFrom(`${run} ${agent ?? ''}`) };
}

export function speakerName(span: PlacedSpan): string {
  const agent = agentName(span) ?? '';
  return span.context.parent_call === undefined ? agent : `${agent}\nin a tool`;
}

export function gapNotice(from: PlacedSpan, at: bigint, reason: Gap): Draft {
  const payload = { reason, message: GAP_MESSAGES[reason] };
  return { from, at, ...GAP_NOTICE, payload, ai: agentOf(from) };
}

export function later(a: bigint, b: bigint): bigint {
  return a > b ? a : b;
}

export function millisecondsOf({ start, end }: PlacedSpan): number {
  return Math.round(Number(end - start) / 1e6);
}
