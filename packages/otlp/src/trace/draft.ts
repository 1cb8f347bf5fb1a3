import type { AiAttribute, JsonObject } from '@rainlib/nexus-sdk/internal';
import type { Gap, Part, ProviderBody } from '../part.js';
import { GAP_MESSAGES } from '../read/notes.js';
import type { PlacedSpan } from './span.js';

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
  lost?: Part['lost'];
  /** The event tells of a failure that a span's status tells of too. */
  repeatsFailure?: boolean | undefined;
}

export function agentOf({ context }: PlacedSpan): Pick<AiAttribute, 'agent' | 'parent_call'> {
  const agent = context.agent ?? context.workflow;
  return { agent, parent_call: context.parent_call };
}

export function speakerName(span: PlacedSpan): string {
  const { agent = '', parent_call } = agentOf(span);
  return parent_call === undefined ? agent : `${agent}\nin a tool`;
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
