import { createHash } from 'node:crypto';
import { stringifyExactJson } from '@rainlib/nexus-replay-view';
import type { MappedEvent } from '@rainlib/nexus-sdk/capture';
import {
  deriveSpanId,
  deriveTraceId,
  fieldsIn,
  hashParts,
  isIdentifier,
  type JsonObject,
  MAX_IDENTIFIER_BYTES,
  textRule,
  toolEvent,
} from '@rainlib/nexus-sdk/internal';
import type { Conversation } from './format.js';
import { messageTimes } from './message-times.js';
import { Notes } from './notes.js';
import { isNumber } from './values.js';

// A second import must arrive at the same IDs, in any later release.

export interface ImportTarget {
  sessionId: string;
  customerAccountId: string;
}

export interface ImportIds extends ImportTarget {
  operationId: string;
  traceId: string;
  spanIdOf(eventId: string): string;
}

/** An operation belongs to one customer and one reporter for good, so each session has its own. */
export function importIds(
  source: 'import' | 'labels' | 'nylorun',
  target: ImportTarget,
  agent?: string,
): ImportIds {
  const { sessionId, customerAccountId } = target;
  const hash = hashParts(['nexus:import:v1', customerAccountId, sessionId]);
  const operationId = `${source}-${hash.slice(0, 32)}`;
  return {
    sessionId,
    customerAccountId,
    operationId,
    // A sub-agent counts its own sequence, so it has its own trace.
    traceId: deriveTraceId(agent ? `${operationId}/${agent}` : operationId, sessionId),
    spanIdOf: (eventId) => deriveSpanId(operationId, sessionId, eventId),
  };
}

/** Capture's reading of the Responses API's calls follows that API, so a name has a fixed one. */
function fixedPayloads(message: unknown): JsonObject[] | undefined {
  const { type, status, call_id: callId, name, ...rest } = fieldsIn(message);
  if ('role' in rest || typeof type !== 'string' || !/_call(_output)?$/.test(type))
    return undefined;
  const kind = type.startsWith('function_call') ? undefined : type;
  const id = callId || (rest.id ?? callId);
  const tool = (...event: Parameters<typeof toolEvent>) => toolEvent(...event).payload;
  if (type.endsWith('_output')) {
    if (callId === undefined) return [{ role: 'user', content: [message] }];
    const { output: value, ...extra } = rest;
    const ending = status === 'failed' ? 'tool.failed' : 'tool.completed';
    return [tool(ending, { id, name, value, extra: { type: kind, ...extra } })];
  }
  if (callId !== undefined) {
    const { arguments: args, input, action, operation, ...extra } = rest;
    const value = args ?? input ?? action ?? operation;
    return [
      tool('tool.called', { id, name: name ?? type, value, extra: { type: kind, ...extra } }),
    ];
  }
  const { id: _, arguments: args, action, queries, code, error, ...others } = rest;
  const { output, outputs, result, results, ...extra } = others;
  const own = { id, name: name === undefined ? type : name };
  const value = args ?? action ?? queries ?? code;
  const call = tool('tool.called', { ...own, value, extra: { type, ...extra } });
  if (error || status === 'failed')
    return [call, tool('tool.failed', { ...own, value: error ?? status })];
  if (status !== undefined && status !== 'completed') return [call];
  return [call, tool('tool.completed', { ...own, value: output ?? outputs ?? result ?? results })];
}

/**
 * The name of a conversation without an ID. `groups` has the events of the system prompt, and then
 * those of each turn.
 */
export function contentName(conversation: Conversation, groups: MappedEvent[][]): string {
  const turns = conversation.turns.filter(({ isAdded }) => !isAdded);
  const times = messageTimes({ ...conversation, turns }, new Notes());
  const hash = createHash('sha256').update(JSON.stringify(times));
  for (const [at, events] of groups.entries()) {
    const turn = conversation.turns[at - 1];
    if (turn?.isAdded) continue;
    const payloads = fixedPayloads(turn?.message) ?? events.map(({ payload }) => payload);
    for (const payload of payloads) hash.update(stringifyExactJson(payload));
  }
  return `chat-${hash.digest('hex').slice(0, 16)}`;
}

/** The name that a conversation gives itself, if it gives one. @throws TypeError if it is unfit. */
export function ownName(id: unknown): string | undefined {
  if (id === undefined || id === null || id === '') return undefined;
  const text = isNumber(id) ? String(id) : id;
  if (isIdentifier(text)) return text;
  throw new TypeError(`"id" ${textRule(MAX_IDENTIFIER_BYTES)}`);
}
