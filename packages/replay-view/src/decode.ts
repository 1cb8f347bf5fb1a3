import type { MappedEvent } from '@rainlib/nexus-sdk/capture';
import {
  fieldsIn,
  isJsonObject,
  type JsonObject,
  SESSION_SCORED,
} from '@rainlib/nexus-sdk/internal';
import { aside, contentParts } from './content.js';
import type { AsidePart, ReplayView, ReplyDetails, ToolView } from './view.js';

/** A producer with a fixed record type writes one of these where there was no error. */
const NO_ERROR: readonly unknown[] = [undefined, null, '', false];

/** The provider's own fields, wherever the mappers or the producer left them. */
function providerFields(payload: JsonObject): JsonObject {
  const extra = fieldsIn(payload.extra);
  const { additional_kwargs: kwargs, response_metadata: metadata } = extra;
  return { ...fieldsIn(metadata), ...fieldsIn(kwargs), ...extra, ...payload };
}

function asidesOf(fields: JsonObject): AsidePart[] {
  return [
    ...aside('reasoning', fields.reasoning_content || fields.reasoning),
    ...aside('transcript', fieldsIn(fields.audio).transcript),
    ...aside('refusal', fields.refusal),
  ];
}

function replyDetails(payload: JsonObject, fields: JsonObject): ReplyDetails {
  const { model, usage } = payload;
  return {
    ...(typeof model === 'string' && { model }),
    ...(usage !== undefined && { usage }),
    ...(Boolean(fields.finish_reason || fields.stop_reason) && { ending: 'finished' }),
    ...(fields.incomplete === true && { ending: 'cut' }),
  };
}

/** Decodes an `ai.chat.v1` payload. One of another shape comes back as a JSON view. */
export function decodeChat(payload: unknown): ReplayView {
  if (!isJsonObject(payload)) return { kind: 'json', value: payload };
  const { role, content, message_id: messageId, error } = payload;
  const failed = content === undefined ? error !== undefined : !NO_ERROR.includes(error);
  if (!failed && (typeof role !== 'string' || content === undefined)) {
    return { kind: 'json', value: payload };
  }
  const fields = providerFields(payload);
  return {
    kind: 'message',
    role: typeof role === 'string' ? role : 'assistant',
    parts: [...asidesOf(fields), ...contentParts(content, fields)],
    ...(typeof messageId === 'string' && { messageId }),
    ...replyDetails(payload, fields),
    ...(failed && { error }),
  };
}

type Outcome = Pick<ToolView, 'phase' | 'value' | 'partialResult' | 'deniesError'>;

function outcomeOf({ arguments: args, result, error, reason }: JsonObject): Outcome | undefined {
  const hasResult = result !== undefined && result !== null;
  if (!NO_ERROR.includes(error)) {
    return { phase: 'failed', value: error, ...(hasResult && { partialResult: result }) };
  }
  const isBlank = error === '' || error === false;
  if (hasResult)
    return { phase: 'completed', value: result, ...(isBlank && { deniesError: true }) };
  if (args !== undefined) return { phase: 'called', value: args };
  if (result === null) return { phase: 'completed', value: null };
  if (error !== undefined) return { phase: 'failed', value: error };
  return reason === undefined ? undefined : { phase: 'paused', value: reason };
}

/** Decodes an `ai.tool.v1` payload. One of another shape comes back as a JSON view. */
export function decodeTool(payload: unknown): ReplayView {
  const body = fieldsIn(payload);
  const { call_id: callId, name } = body;
  const outcome = outcomeOf(body);
  if (typeof callId !== 'string' || !outcome) return { kind: 'json', value: payload };
  const fields = providerFields(body);
  const asides = asidesOf(fields);
  return {
    kind: 'tool',
    callId,
    ...outcome,
    ...(typeof name === 'string' && { name }),
    ...replyDetails(body, fields),
    ...(asides.length > 0 && { asides }),
  };
}

/** Decodes a `nexus.notice.v1` payload, in which Nexus says what a recording lacks. */
function decodeNotice(payload: unknown): ReplayView {
  const { message } = fieldsIn(payload);
  if (typeof message !== 'string') return { kind: 'json', value: payload };
  return { kind: 'message', role: 'notice', parts: [{ kind: 'text', text: message }] };
}

/** Decodes a `nexus.score.v1` payload to its comment. */
export function decodeComment(payload: unknown): ReplayView {
  const isComment = isJsonObject(payload) && Object.keys(payload).join() === 'comment';
  return { kind: 'json', value: isComment ? payload.comment : payload };
}

/** Decodes a payload of one of our own schemas, and any other as JSON. */
export function decodePayload(schema: string, payload: unknown): ReplayView {
  if (schema === 'ai.chat.v1') return decodeChat(payload);
  if (schema === 'ai.tool.v1') return decodeTool(payload);
  if (schema === 'nexus.notice.v1') return decodeNotice(payload);
  if (schema === SESSION_SCORED.schema) return decodeComment(payload);
  return { kind: 'json', value: payload };
}

/** The decoders answer a malformed payload with JSON. Throwing lets a viewer say why. */
export function wellFormed(view: ReplayView): Exclude<ReplayView, { kind: 'json' }> {
  if (view.kind === 'json') throw new TypeError('the payload does not fit its schema');
  return view;
}

/** A provider's message maps to several of our events, which here become the parts of one view. */
export function asOneView(events: readonly MappedEvent[]): ReplayView {
  const views = events.map(({ schema, payload }) => wellFormed(decodePayload(schema, payload)));
  const [first] = views;
  if (!first) throw new TypeError('the message is empty');
  const isCall = first.kind === 'tool' && first.phase === 'called';
  if (views.length === 1 && !isCall) return first;
  // With no text in the message, the mapper leaves its model and usage on the first tool event.
  const { model, usage } = events[0]?.payload ?? {};
  return {
    kind: 'message',
    role: isCall ? 'assistant' : 'tool',
    ...(typeof model === 'string' && { model }),
    ...(usage !== undefined && { usage }),
    ...views.find((view) => view.kind === 'message'),
    parts: views.flatMap((view) =>
      view.kind === 'message' ? view.parts : [...(view.asides ?? []), view],
    ),
  };
}
