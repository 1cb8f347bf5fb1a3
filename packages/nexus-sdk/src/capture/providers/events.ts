import { CHAT_SCHEMA, TOOL_SCHEMA } from '../../protocol/ai-events.js';
import { blockText } from '../../protocol/block-text.js';
import { isJsonObject, type JsonObject } from '../../protocol/json-object.js';

/** An event without its IDs and time, ready for `session.record`. It shares the input's values. */
export interface MappedEvent {
  type: 'message.completed' | 'tool.called' | 'tool.completed' | 'tool.failed';
  schema: typeof CHAT_SCHEMA | typeof TOOL_SCHEMA;
  payload: JsonObject;
}

/** What a provider says about a reply as a whole. */
export interface MessageDetails {
  messageId?: unknown;
  model?: unknown;
  usage?: unknown;
  /** Fields for which our schemas have no name. They are kept under `extra`. */
  extra?: JsonObject;
}

export interface ToolFields {
  id: unknown;
  name?: unknown;
  /** The arguments, or the result. */
  value: unknown;
  extra?: JsonObject;
}

export function isEmpty(value: unknown): boolean {
  if (value === undefined || value === null) return true;
  if (Array.isArray(value)) return value.length === 0;
  return isJsonObject(value) && Object.values(value).every(isEmpty);
}

/** Providers pad their messages with nulls, empty lists and empty objects, which say nothing. */
function withoutEmpty(fields: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => !isEmpty(value)));
}

/** Reads the fields of a plain object or a class instance, or throws naming `what`. */
export function fieldsOf(value: unknown, what: string): JsonObject {
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) {
    return value as JsonObject;
  }
  throw new TypeError(`${what} must be an object`);
}

/** Reads an optional list, or throws naming the field. */
export function listOf(value: unknown, field: string): unknown[] {
  if (value === undefined || value === null) return [];
  if (Array.isArray(value)) return value;
  throw new TypeError(`"${field}" must be a list`);
}

export function chatEvent(role: unknown, content: unknown): MappedEvent {
  const payload = { role: roleOf(role), content };
  return { type: 'message.completed', schema: CHAT_SCHEMA, payload };
}

export function roleOf(role: unknown): string {
  if (typeof role !== 'string') throw new TypeError('a message must have a string "role"');
  return role;
}

const TOOL_VALUE_KEYS = {
  'tool.called': 'arguments',
  'tool.completed': 'result',
  'tool.failed': 'error',
} as const;

export function toolEvent(type: keyof typeof TOOL_VALUE_KEYS, tool: ToolFields): MappedEvent {
  return {
    type,
    schema: TOOL_SCHEMA,
    payload: {
      // Some providers give calls no ID. The name then joins a result to its call.
      call_id: tool.id ?? tool.name ?? '',
      ...withoutEmpty({ name: tool.name }),
      [TOOL_VALUE_KEYS[type]]: tool.value ?? null,
      ...withoutEmpty({ extra: withoutEmpty(tool.extra ?? {}) }),
    },
  };
}

/** Gives each tool block an event, and each run of other blocks one chat event, in their order. */
export function mapBlocks(
  role: unknown,
  content: unknown,
  mapTool: (block: unknown) => MappedEvent | undefined,
): MappedEvent[] {
  if (content === null || content === undefined) return [];
  if (!Array.isArray(content) || content.length === 0) return [chatEvent(role, content)];
  const events: MappedEvent[] = [];
  let run: unknown[] = [];
  for (const block of content) {
    const tool = mapTool(block);
    if (tool) {
      events.push(tool);
      run = [];
    } else {
      if (run.length === 0) events.push(chatEvent(role, run));
      run.push(block);
    }
  }
  return events;
}

/**
 * Adds a message's details to exactly one of its events, so that usage is counted once: its first
 * chat event, or else its first event. Details with no event to carry them get one of their own.
 */
export function withDetails(
  role: unknown,
  events: MappedEvent[],
  { messageId, model, usage, extra = {} }: MessageDetails,
): MappedEvent[] {
  const carrier =
    events.find(({ schema }) => schema === CHAT_SCHEMA) ?? events[0] ?? chatEvent(role, null);
  const details = withoutEmpty({
    message_id: messageId,
    model,
    usage,
    extra: { ...withoutEmpty(extra), ...(carrier.payload.extra as JsonObject | undefined) },
  });
  if (Object.keys(details).length === 0) return events;
  Object.assign(carrier.payload, details);
  return events.length > 0 ? events : [carrier];
}

/** The text of some events' messages, joined. */
export function plainText(events: MappedEvent[]): string {
  const blocks = events.flatMap(({ payload }) => payload.content ?? []);
  return blocks.map((block) => blockText(block) ?? '').join('');
}
