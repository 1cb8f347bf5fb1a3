import { blockText, isJsonObject } from '@rainlib/nexus-sdk/internal';
import type { MessagePart, ReplayView, ToolView } from './view.js';

const TOOL_PHASES = [
  ['error', 'failed'],
  ['result', 'completed'],
  ['arguments', 'called'],
] as const;

function blockPart(block: unknown): MessagePart {
  const text = blockText(block);
  return text === undefined ? { kind: 'json', value: block } : { kind: 'text', text };
}

/** Splits a message's content, a string or a list of blocks, into what a viewer draws. */
export function contentParts(content: unknown): MessagePart[] {
  if (content === null || content === undefined) return [];
  return Array.isArray(content) ? content.map(blockPart) : [blockPart(content)];
}

/** Decodes an `ai.chat.v1` payload. One of another shape comes back as a JSON view. */
export function decodeChat(payload: unknown): ReplayView {
  if (!isJsonObject(payload)) return { kind: 'json', value: payload };
  const { role, content, message_id: messageId, model, usage, error } = payload;
  const failed = error !== undefined && content === undefined;
  if (!failed && (typeof role !== 'string' || content === undefined)) {
    return { kind: 'json', value: payload };
  }
  return {
    kind: 'message',
    role: typeof role === 'string' ? role : 'assistant',
    parts: contentParts(content),
    ...(typeof messageId === 'string' && { messageId }),
    ...(typeof model === 'string' && { model }),
    ...(usage !== undefined && { usage }),
    ...(failed && { error }),
  };
}

/** Decodes an `ai.tool.v1` payload. One of another shape comes back as a JSON view. */
export function decodeTool(payload: unknown): ReplayView {
  if (!isJsonObject(payload) || typeof payload.call_id !== 'string') {
    return { kind: 'json', value: payload };
  }
  const present = TOOL_PHASES.filter(([key]) => payload[key] !== undefined);
  // A producer with a fixed record type writes `"error": null` beside a result.
  const match = present.find(([key]) => payload[key] !== null) ?? present.at(-1);
  if (!match) return { kind: 'json', value: payload };
  const [key, phase] = match;
  const view: ToolView = { kind: 'tool', phase, callId: payload.call_id, value: payload[key] };
  return typeof payload.name === 'string' ? { ...view, name: payload.name } : view;
}

/** Decodes a payload of one of our own schemas, and any other as JSON. */
export function decodePayload(schema: string, payload: unknown): ReplayView {
  if (schema === 'ai.chat.v1') return decodeChat(payload);
  if (schema === 'ai.tool.v1') return decodeTool(payload);
  return { kind: 'json', value: payload };
}
