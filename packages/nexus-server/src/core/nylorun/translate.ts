import {
  decodePayload,
  type MessageView,
  SpelledNumber,
  stringifyExactJson,
  type ToolView,
} from '@rainlib/nexus-replay-view';
import type { ReplayMetadata } from '@rainlib/nexus-sdk';
import { isJsonObject, type JsonObject, readUsage } from '@rainlib/nexus-sdk/internal';

/** An event as a Nylorun client knows it. */
export interface Translated {
  type: string;
  payload: JsonObject;
}

/** For a name that Nylorun requires and the event lacks. */
const UNKNOWN = 'unknown';

/** The text of a message, and whether that is all there is to it. */
function textOf({ parts }: MessageView): { texts: string[]; complete: boolean } {
  const texts = parts.flatMap((part) => (part.kind === 'text' ? [part.text] : []));
  return { texts, complete: texts.length === parts.length };
}

function userMessage(id: string, view: MessageView, content: unknown): Translated {
  const { texts, complete } = textOf(view);
  const parts = texts.map((text) => ({ type: 'text', text }));
  const said = typeof content === 'string' ? { content } : complete ? { parts } : { data: content };
  const payload = { requestId: id, idempotencyKey: id, type: 'message', ...said };
  return { type: 'command.message', payload };
}

/** Their `usage` holds numbers only, where providers nest details and add nulls. */
function flatUsage(usage: unknown): JsonObject | undefined {
  if (!isJsonObject(usage)) return undefined;
  const numbers = Object.entries(usage).filter(
    ([, value]) => typeof value === 'number' || value instanceof SpelledNumber,
  );
  return numbers.length > 0 ? Object.fromEntries(numbers) : { ...readUsage(usage) };
}

function assistantMessage(id: string, view: MessageView, content: unknown): Translated {
  const { texts, complete } = textOf(view);
  const payload = {
    invocationId: id,
    text: texts.join(''),
    toolCalls: [],
    model: view.model ? { provider: UNKNOWN, model: view.model } : undefined,
    usage: flatUsage(view.usage),
    // Their shape has no place for other blocks, but allows more keys.
    content: complete ? undefined : content,
  };
  return { type: 'message.assistant', payload };
}

function toolError(error: unknown): JsonObject {
  const { code, message } = isJsonObject(error) ? error : { code: undefined, message: error };
  return {
    ...(isJsonObject(error) && error),
    code: typeof code === 'string' ? code : 'tool_failed',
    message: typeof message === 'string' ? message : stringifyExactJson(error),
  };
}

function toolEvent(id: string, { phase, callId, name: given, value }: ToolView): Translated {
  const name = given || UNKNOWN;
  if (phase === 'called') {
    const toolCalls = [{ callId, name, input: value }];
    return { type: 'message.assistant', payload: { invocationId: id, text: '', toolCalls } };
  }
  const outcome = phase === 'failed' ? { error: toolError(value) } : { output: value };
  const payload = { callId, invocationId: id, toolName: name, capabilityId: name, ...outcome };
  return { type: 'tool.completed', payload };
}

const TOOL_TYPES = ['tool.called', 'tool.completed', 'tool.failed'];

function counterpart({ eventId, type, schema }: ReplayMetadata, body: JsonObject) {
  const view = decodePayload(schema, body);
  if (view.kind === 'tool' && TOOL_TYPES.includes(type)) return toolEvent(eventId, view);
  if (view.kind !== 'message' || type !== 'message.completed') return undefined;
  if (view.role === 'user') return userMessage(eventId, view, body.content);
  return view.role === 'assistant' ? assistantMessage(eventId, view, body.content) : undefined;
}

/** Puts one of our events in Nylorun's terms. `body` is undefined when it cannot be read. */
export function translate(replay: ReplayMetadata, body: unknown): Translated {
  const type = `nexus.${replay.type}`;
  if (!isJsonObject(body)) return { type, payload: { value: body } };
  const known = counterpart(replay, body);
  if (known && isJsonObject(body.agent)) known.payload.agent = body.agent;
  return known ?? { type, payload: body };
}
