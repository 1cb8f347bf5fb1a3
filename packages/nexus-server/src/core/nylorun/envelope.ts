import {
  decodePayload,
  type MessageView,
  NYLORUN_SCHEMA,
  parseExactJson,
  SpelledNumber,
  stringifyExactJson,
  type ToolView,
} from '@rainlib/nexus-replay-view';
import type { ReplayMetadata } from '@rainlib/nexus-sdk';
import {
  isJsonObject,
  type JsonObject,
  readReplayMetadata,
  readUsage,
} from '@rainlib/nexus-sdk/internal';
import type { StoredSpan } from '../../store/spans.js';

/** An event as a Nylorun client knows it. */
interface Translated {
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
function translate(replay: ReplayMetadata, body: unknown): Translated {
  const type = `nexus.${replay.type}`;
  if (!isJsonObject(body)) return { type, payload: { value: body } };
  const known = counterpart(replay, body);
  if (known && isJsonObject(body.agent)) known.payload.agent = body.agent;
  return known ?? { type, payload: body };
}

type Envelope = JsonObject & Translated;

/** We keep no manifest, and so do not know the root agent's real name. */
const ROOT_AGENT = 'root';

/** Where an event stands in our log. These replace an imported envelope's own. */
interface Place {
  tenantId: string;
  cursor: string;
  sessionId: string;
}

/** Types under `nylorun.` are the stream's own signals, which no event may pose as. */
function isImported({ schema, type }: ReplayMetadata): boolean {
  return schema === NYLORUN_SCHEMA && !type.startsWith('nylorun.');
}

/** `text` is the event's body, if there is one and the caller may read it. */
export function envelopeOf(row: StoredSpan, text: string | undefined, place: Place): Envelope {
  const replay = readReplayMetadata(JSON.parse(row.attributes_json)) as ReplayMetadata;
  const body = text === undefined ? undefined : parseExactJson(text);
  const original = isImported(replay) && isJsonObject(body) ? body : {};
  const { type, payload } = isImported(replay)
    ? { type: replay.type, payload: isJsonObject(original.payload) ? original.payload : {} }
    : translate(replay, body);
  return {
    schema: NYLORUN_SCHEMA,
    eventId: replay.eventId,
    runId: null,
    turnId: null,
    incarnation: 0,
    epoch: 0,
    time: new Date(row.started_at).toISOString(),
    schemaVersion: 1,
    source: { kind: 'api', id: 'nexus' },
    // A reporter told us. We did not see it happen.
    evidence: 'claimed',
    trace: { traceId: row.trace_id, spanId: row.span_id },
    visibility: 'public',
    retention: text === undefined ? 'metadata' : 'full',
    ...original,
    ...place,
    seq: row.arrival,
    type,
    payload,
  };
}

export function isByAgent({ payload: { agent } }: Envelope, name: string): boolean {
  if (!isJsonObject(agent)) return name === ROOT_AGENT;
  return [agent.path, agent.delegationId, agent.id].includes(name);
}
