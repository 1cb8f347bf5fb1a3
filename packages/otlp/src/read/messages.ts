import type { MappedEvent } from '@rainlib/nexus-sdk/capture';
import {
  blockText,
  CHAT_SCHEMA,
  fieldsIn,
  isJsonObject,
  isResult,
  type JsonObject,
  OMITTED_MARKER,
  TOOL_SCHEMA,
  textDigest,
} from '@rainlib/nexus-sdk/internal';
import type { Content, Message } from '../part.js';
import { nameOf } from './values.js';

const ROLES = new Map([
  ['model', 'assistant'],
  ['ai', 'assistant'],
  ['human', 'user'],
]);

export function roleName(role: unknown): string {
  const name = nameOf(role)?.toLowerCase();
  if (name === undefined) throw new TypeError('a message must have a role');
  return ROLES.get(name) ?? name;
}

/** One block of text is written as a string, as an application would have given it. */
export function plainContent(content: unknown): unknown {
  if (!Array.isArray(content) || content.length !== 1) return content;
  return blockText(content[0]) ?? content;
}

/** A string stands for a block of text. */
export function blockEvent(block: unknown): MappedEvent {
  return { type: 'message.completed', schema: CHAT_SCHEMA, payload: { content: [block] } };
}

export function callEvent(id: unknown, name: unknown, args: unknown): MappedEvent {
  const payload = { call_id: nameOf(id), name: nameOf(name), arguments: args };
  return { type: 'tool.called', schema: TOOL_SCHEMA, payload };
}

export function resultEvent(
  id: unknown,
  name: unknown,
  value: unknown,
  failed = false,
): MappedEvent {
  const payload = { call_id: nameOf(id), name: nameOf(name), [failed ? 'error' : 'result']: value };
  return { type: failed ? 'tool.failed' : 'tool.completed', schema: TOOL_SCHEMA, payload };
}

/** What an event says: its content, its arguments or its result. */
export function saidIn({ type, payload }: MappedEvent): unknown {
  if (type === 'message.completed') return payload.content;
  return payload[
    type === 'tool.called' ? 'arguments' : type === 'tool.failed' ? 'error' : 'result'
  ];
}

export function contentOf({ events: [first] }: Message): unknown {
  return first && first.type !== 'tool.called' ? saidIn(first) : undefined;
}

export function callsOf({ events }: Message): MappedEvent[] {
  return events.filter(({ type }) => type === 'tool.called');
}

export function hasMessages({ input = [], output = [] }: Content): boolean {
  return [...input, ...output].some((message) => contentOf(message) !== undefined);
}

/** Stands for arguments or a result that the library left out, where null would be a claim. */
export const NOT_EXPORTED = { [OMITTED_MARKER]: { reason: 'not_exported' } };

export function digestOfMessages(messages: Message[]): string {
  return textDigest(JSON.stringify(messages.map((message) => [message.role, contentOf(message)])));
}

/** The messages of a request, opening with its system prompt wherever the dialect put that. */
export function wholeInput({ system = [], input = [] }: Content): Message[] {
  const isRepeated = digestOfMessages(system) === digestOfMessages(input.slice(0, system.length));
  return isRepeated ? input : [...system, ...input];
}

/** What a tool says is a result, even with no call ID. */
export function messageWith(role: string, content: unknown, calls: MappedEvent[] = []): Message {
  if (role === 'tool' || role === 'function') {
    return { role, events: [resultEvent(undefined, undefined, content), ...calls] };
  }
  const said = { ...blockEvent(content), payload: { role, content } };
  return { role, events: content === undefined ? calls : [said, ...calls] };
}

/**
 * Sorts the events of a dialect's or a provider's message into messages of ours, so that every
 * library's call gives the same ones. Content after a call starts another, and so does each result.
 */
export function messagesOf(role: string, events: MappedEvent[]): Message[] {
  const messages: Message[] = [];
  let [blocks, calls]: [unknown[], MappedEvent[]] = [[], []];
  function close(): void {
    const content = blocks.length > 0 ? plainContent(blocks) : undefined;
    if (blocks.length + calls.length > 0) messages.push(messageWith(role, content, calls));
    [blocks, calls] = [[], []];
  }
  for (const event of events) {
    const { call_id: id, name } = event.payload;
    const value = saidIn(event);
    if (event.type === 'tool.called') calls.push(callEvent(id, name, value));
    else if (isResult(event)) {
      close();
      const result = resultEvent(id, name, plainContent(value), event.type === 'tool.failed');
      messages.push({ role: 'tool', events: [result] });
    } else {
      for (const block of [value ?? []].flat()) {
        if (calls.length > 0) close();
        blocks.push(typeof block === 'string' ? { type: 'text', text: block } : block);
      }
    }
  }
  close();
  // An empty turn of the model still ends what came before it.
  return messages.length > 0 ? messages : [messageWith(role, undefined)];
}

/** The same for what one of capture's mappers gave, which has the role in it. */
export function mappedMessages(events: MappedEvent[]): Message[] {
  const role = events.find(({ payload }) => payload.role)?.payload.role ?? 'assistant';
  return events.length === 0 ? [] : messagesOf(roleName(role), events);
}

/** Reads content that waited in a store. An earlier server left messages in OpenAI's shape. */
export function parseContent(json: string): Content {
  const content = JSON.parse(json);
  for (const side of ['system', 'input', 'output', 'history']) {
    content[side] &&= content[side].map((stored: JsonObject) => {
      const { role, content, name, tool_call_id: id, tool_calls, is_error, events } = stored;
      if (events) return stored;
      if (role === 'tool') return { role, events: [resultEvent(id, name, content, !!is_error)] };
      const calls = ((tool_calls ?? []) as JsonObject[]).map((call) => {
        const { name, arguments: args } = fieldsIn(call.function);
        return callEvent(call.id, name, args);
      });
      return messageWith(role as string, content, calls);
    });
  }
  return content;
}

/** Puts a function's definition in OpenAI's shape. Any other kind of tool stays as it is. */
export function toolDefinition(tool: unknown): unknown {
  if (!isJsonObject(tool) || tool.name === undefined) return tool;
  const { type = 'function', inputSchema, input_schema, parameters, ...rest } = tool;
  if (type !== 'function') return tool;
  const schema = parameters ?? input_schema ?? fieldsIn(inputSchema).json ?? inputSchema;
  const definition: JsonObject = { ...rest, parameters: schema };
  return { type, function: definition };
}
