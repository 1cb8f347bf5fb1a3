// The `ai.*` events: their types, schemas and payloads. conformance/capture/README.md has the rules.

import { isShortString } from './identifiers.js';
import type { JsonObject } from './json-object.js';
import { addAttribute, type Span } from './span.js';

export const CHAT_SCHEMA = 'ai.chat.v1';
export const TOOL_SCHEMA = 'ai.tool.v1';
export const REQUEST_SCHEMA = 'ai.request.v1';
export const REPLY_SCHEMA = 'ai.reply.v1';
const PIECE_SCHEMA = 'ai.piece.v1';

export const MODEL_REQUESTED = { type: 'model.requested', schema: REQUEST_SCHEMA } as const;
export const MODEL_COMPLETED = { type: 'model.completed', schema: REPLY_SCHEMA } as const;
export const MODEL_PIECE = { type: 'model.piece', schema: PIECE_SCHEMA } as const;

/** The only key of an object that stands where a value was too large, or could not be JSON. */
export const OMITTED_MARKER = 'nexus.omitted';

/** Whether events of this schema hold a call as it was sent, which repeats the conversation. */
export function isCallBookkeeping(schema: string): boolean {
  return schema === REQUEST_SCHEMA || schema === REPLY_SCHEMA || schema === PIECE_SCHEMA;
}

export function isResult({ type }: { type: string }): boolean {
  return type === 'tool.completed' || type === 'tool.failed';
}

export type Finish = 'stop' | 'tool_calls' | 'length' | 'filtered' | 'abandoned' | 'other';

/** The `nexus.ai` attribute, in the order of the wire. It holds names and numbers only. */
export interface AiAttribute {
  agent?: string | undefined;
  parent_call?: string | undefined;
  /** One run of the agent. */
  run?: string | undefined;
  /** The span ID of the `tool.called` that started the agent. */
  parent?: string | undefined;
  call?: string | undefined;
  tool?: string | undefined;
  /** The span ID of the `tool.called` that this outcome belongs to. */
  answers?: string | undefined;
  /** Nobody saw how the tool ended. */
  outcome?: 'unknown' | undefined;
  /** What a tool's function gave, if that was no promise. */
  returns?: 'value' | 'generator' | 'async_generator' | undefined;
  /** Found among a request's earlier messages, so another process may have recorded it too. */
  source?: 'history' | undefined;
  /** The span ID of the `model.failed` whose request this one repeats. */
  retries?: string | undefined;
  /** The end of a request's path, if that names its model. */
  endpoint?: string | undefined;
  /** Of a call of which no conversation is made: the path of its URL, and its HTTP status. */
  path?: string | undefined;
  status?: number | undefined;
  provider?: string | undefined;
  model?: string | undefined;
  duration_ms?: number | undefined;
  first_token_ms?: number | undefined;
  finish?: Finish | undefined;
  input_tokens?: number | undefined;
  cached_tokens?: number | undefined;
  cache_write_tokens?: number | undefined;
  output_tokens?: number | undefined;
  reasoning_tokens?: number | undefined;
}

export function isCount(value: unknown): value is number {
  return Number.isSafeInteger(value) && (value as number) >= 0;
}

const AI_FIELDS: Record<keyof AiAttribute, (value: unknown) => boolean> = {
  agent: isShortString,
  parent_call: isShortString,
  run: isShortString,
  parent: isShortString,
  call: isShortString,
  tool: isShortString,
  answers: isShortString,
  outcome: isShortString,
  returns: isShortString,
  source: isShortString,
  retries: isShortString,
  endpoint: isShortString,
  path: isShortString,
  status: isCount,
  provider: isShortString,
  model: isShortString,
  duration_ms: isCount,
  first_token_ms: isCount,
  finish: isShortString,
  input_tokens: isCount,
  cached_tokens: isCount,
  cache_write_tokens: isCount,
  output_tokens: isCount,
  reasoning_tokens: isCount,
};

const AI_NAMES = /* @__PURE__ */ Object.keys(AI_FIELDS) as (keyof AiAttribute)[];

/** Puts the fields in the order of the wire, and leaves out any that is not a fit name or count. */
export function aiAttribute(fields: { [Name in keyof AiAttribute]?: unknown }): AiAttribute {
  const fit: JsonObject = {};
  for (const name of AI_NAMES) {
    const value = fields[name];
    if (value !== undefined && AI_FIELDS[name](value)) fit[name] = value;
  }
  return fit;
}

/** Adds `nexus.ai`, as it is given, to a span from the builder. */
export function addAiAttribute(span: Span, ai: AiAttribute): Span {
  const text = JSON.stringify(ai);
  return text === '{}' ? span : addAttribute(span, 'nexus.ai', text);
}

/** An event without its IDs and time. */
export interface AiEvent {
  type: string;
  schema: string;
  payload: JsonObject;
}

/** Leaves out the optional fields that were not given. */
function given(fields: JsonObject): JsonObject {
  const payload: JsonObject = {};
  for (const name in fields) if (fields[name] !== undefined) payload[name] = fields[name];
  return payload;
}

export function messageEvent(
  type: 'message.completed' | 'message.delta',
  message: {
    role: string;
    content: unknown;
    messageId?: unknown;
    model?: unknown;
    usage?: unknown;
  },
): AiEvent {
  const { role, content = null, messageId, model, usage } = message;
  const payload = given({ role, content, message_id: messageId, model, usage: usage ?? undefined });
  return { type, schema: CHAT_SCHEMA, payload };
}

export function modelFailedEvent({ error, model }: { error: unknown; model?: unknown }): AiEvent {
  const payload = given({ error: error ?? null, model });
  return { type: 'model.failed', schema: CHAT_SCHEMA, payload };
}

export function toolCalledEvent(call: {
  callId: string;
  name: string;
  arguments: unknown;
}): AiEvent {
  const payload = { call_id: call.callId, name: call.name, arguments: call.arguments ?? null };
  return { type: 'tool.called', schema: TOOL_SCHEMA, payload };
}

export function toolPausedEvent(
  call: { callId: string; name?: unknown },
  reason: unknown,
): AiEvent {
  const payload = given({ call_id: call.callId, name: call.name, reason });
  return { type: 'tool.paused', schema: TOOL_SCHEMA, payload };
}

export function toolResultEvent(
  outcome: { callId: string; name?: unknown; result?: unknown; error?: unknown },
  failed = outcome.error !== undefined && outcome.error !== null,
): AiEvent {
  const { callId, name, result, error = null } = outcome;
  const values = failed ? { result: result ?? undefined, error } : { result: result ?? null };
  const payload = given({ call_id: callId, name, ...values });
  return { type: failed ? 'tool.failed' : 'tool.completed', schema: TOOL_SCHEMA, payload };
}
