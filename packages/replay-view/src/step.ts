import type { SessionContent, SessionEvent } from '@rainlib/nexus-sdk';
import {
  entryOf,
  REPLY_SCHEMA,
  readLabels,
  readScore,
  SESSION_LABELED,
  SESSION_SCORED,
} from '@rainlib/nexus-sdk/internal';
import { decodePayload } from './decode.js';
import { parseExactJson } from './exact-json.js';
import { decodeNylorun, NYLORUN_SCHEMA } from './nylorun.js';
import type { AboutSession, ReplayStep, ReplayView, ToolView } from './view.js';

/** The labels or the score of an event, in words. They are attributes, so this needs no body. */
export function aboutSession({ replay, attributesJson }: SessionEvent): AboutSession | undefined {
  const { type } = replay;
  if (type !== SESSION_LABELED.type && type !== SESSION_SCORED.type) return undefined;
  const attributes = JSON.parse(attributesJson);
  const score = readScore(type, attributes);
  if (score) return { kind: 'score', lines: [`${score.name} = ${score.value}`] };
  const labels = readLabels(type, attributes);
  const lines = Object.entries(labels ?? {}).map(([name, value]) => `${name} = ${value}`);
  return labels && { kind: 'labels', lines };
}

/** A listed event as the viewing rules take it, with its decoded body if there is one. */
export function stepOf(event: SessionEvent, view?: ReplayView): ReplayStep {
  const { type, schema, sequence } = event.replay;
  const { customerAccountId: customer, operationId, traceId, spanId, ai = {} } = event;
  const about = aboutSession(event);
  return { type, schema, sequence, customer, operationId, traceId, spanId, ai, about, view };
}

/** Names one agent's run for one customer. Its steps never mix with those of another. */
export function threadOf({ customer, ai }: ReplayStep): string {
  const { agent = '', parentCall = '', parent = '', run = '' } = ai;
  return `${customer}\n${agent}\n${parentCall}\n${parent}\n${run}`;
}

/** Names one agent for one customer, in all its runs. */
export function agentOf({ customer, ai }: ReplayStep): string {
  return `${customer}\n${ai.agent ?? ''}`;
}

/** The list that `lists` has under `key`, which is made if need be. */
export function listAt<Key, Value>(lists: Map<Key, Value[]>, key: Key): Value[] {
  return entryOf(lists, key, () => []);
}

export function toolsOf(view: ReplayView | undefined): ToolView[] {
  if (view?.kind === 'tool') return [view];
  return view?.kind === 'message' ? view.parts.filter((part) => part.kind === 'tool') : [];
}

/** A `*.failed` event whose body does not deny it, or any event whose body reports an error. */
export function isFailure({ type, view }: Pick<ReplayStep, 'type' | 'view'>): boolean {
  if (type.endsWith('.failed')) return !(view?.kind === 'tool' && view.deniesError);
  if (view?.kind === 'message' && view.error !== undefined) return true;
  return toolsOf(view).some((tool) => tool.phase === 'failed');
}

function decode(schema: string, payload: unknown): ReplayView {
  try {
    return schema === NYLORUN_SCHEMA ? decodeNylorun(payload) : decodePayload(schema, payload);
  } catch {
    return { kind: 'json', value: payload };
  }
}

/** An event that was listed with its body, as a step. A whole reply only repeats its messages. */
export function readStep(event: SessionContent): ReplayStep {
  const { text, replay } = event;
  const isShown = text !== undefined && replay.schema !== REPLY_SCHEMA;
  return stepOf(event, isShown ? decode(replay.schema, parseExactJson(text)) : undefined);
}
