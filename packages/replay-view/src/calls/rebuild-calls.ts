import {
  type AiAttribute,
  aiAttribute,
  fieldsIn,
  type JsonObject,
  MODEL_COMPLETED,
  MODEL_REQUESTED,
} from '@rainlib/nexus-sdk/internal';
import { parseExactJson } from '../exact-json.js';
import { type BodyRow, CallReader, type MissingPart } from './call-reader.js';

export interface CallRow extends BodyRow {
  attributesJson: string;
  replay: { type: string };
}

/** One call with its `nexus.ai` fields, as `nexus show --requests --json` prints it. */
export interface RebuiltCall extends Omit<AiAttribute, 'agent'> {
  agent: string | null;
  api?: string;
  origin?: string;
  /** Null if another process made the request, or its event is gone. */
  request: JsonObject | null;
  /** Null if the call failed, or has not ended. */
  reply: JsonObject | null;
  /** Present if the call failed. Null if the failure has no body. */
  error?: unknown;
  missing: (MissingPart & { in: 'request' | 'reply' })[];
}

/** The first and the last event of a call. */
export interface CallEvents {
  ai: AiAttribute;
  requested?: CallRow;
  ended?: CallRow;
}

/** An event's `nexus.ai` as it was written, with the facts that a client does not name. */
export function factsOf({ attributesJson }: Pick<CallRow, 'attributesJson'>): AiAttribute {
  return aiAttribute(Object(JSON.parse(attributesJson)['nexus.ai']));
}

/** The calls of one session, in the order in which they began. */
export function gatherCalls(rows: readonly CallRow[]): CallEvents[] {
  const calls = new Map<string, CallEvents>();
  for (const row of rows) {
    const { type } = row.replay;
    const isEnd = type === MODEL_COMPLETED.type || type === 'model.failed';
    if (!isEnd && type !== MODEL_REQUESTED.type) continue;
    const ai = factsOf(row);
    if (ai.call === undefined) continue;
    const key = JSON.stringify([row.customerAccountId, ai.call]);
    const known = calls.get(key);
    calls.set(key, { ...known, ai: { ...known?.ai, ...ai }, [isEnd ? 'ended' : 'requested']: row });
  }
  return [...calls.values()];
}

/** The calls of one session in order, one at a time, since together they grow as the square. */
export async function* rebuildCalls(rows: readonly CallRow[]): AsyncGenerator<RebuiltCall> {
  const reader = new CallReader(rows);
  for (const { ai, requested, ended } of gatherCalls(rows)) {
    const hasFailed = ended && ended.replay.type !== MODEL_COMPLETED.type;
    const request = requested && (await reader.read(requested));
    const reply = ended && !hasFailed ? await reader.read(ended) : undefined;
    const api = request?.api ?? reply?.api;
    const origin = request?.origin ?? reply?.origin;
    yield {
      call: ai.call,
      ...ai,
      agent: ai.agent ?? null,
      ...(api && { api }),
      ...(origin && { origin }),
      request: request?.value ?? null,
      reply: reply?.value ?? null,
      ...(hasFailed && { error: fieldsIn(parseExactJson(ended.text ?? '{}')).error ?? null }),
      missing: [
        ...(request?.missing ?? []).map((part) => ({ in: 'request' as const, ...part })),
        ...(reply?.missing ?? []).map((part) => ({ in: 'reply' as const, ...part })),
      ],
    };
  }
}
