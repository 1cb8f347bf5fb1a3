import type { MappedEvent } from '@rainlib/nexus-sdk/capture';
import { blockText, isJsonObject, type JsonObject } from '@rainlib/nexus-sdk/internal';
import type { Message, ToolCall } from '../part.js';
import { fieldsOrNone, nameOf } from './values.js';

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
  const [block] = content;
  // Bedrock's blocks have no type.
  const untyped = isJsonObject(block) && Object.keys(block).length === 1 ? block.text : undefined;
  return blockText(block) ?? (typeof untyped === 'string' ? untyped : content);
}

export function toolCall(id: unknown, name: unknown, args: unknown): ToolCall {
  return { id: nameOf(id), type: 'function', function: { name: nameOf(name), arguments: args } };
}

export function toolResult(id: unknown, name: unknown, value: unknown, failed = false): Message {
  return {
    role: 'tool',
    tool_call_id: nameOf(id),
    name: nameOf(name),
    content: plainContent(value),
    is_error: failed || undefined,
  };
}

/** One item of a message in a dialect that mixes content, calls and results in one list. */
export type Item = { block: unknown } | { call: ToolCall } | { result: Message };

/** Splits such a message where OpenAI's shape needs it: each result is a message of its own. */
export function messagesOf(role: string, items: Item[]): Message[] {
  const messages: Message[] = [];
  let open: (Message & { content?: unknown[] }) | undefined;
  for (const item of items) {
    if ('result' in item) {
      messages.push(item.result);
      open = undefined;
      continue;
    }
    if (!open || ('block' in item && open.tool_calls)) {
      open = { role };
      messages.push(open);
    }
    if ('call' in item) {
      open.tool_calls ??= [];
      open.tool_calls.push(item.call);
    } else {
      open.content ??= [];
      open.content.push(item.block);
    }
  }
  for (const message of messages) {
    if (message.role === role && message.content) message.content = plainContent(message.content);
  }
  // An empty turn of the model still ends what came before it.
  return messages.length > 0 ? messages : [{ role }];
}

function itemsOf({ type, payload }: MappedEvent): Item[] {
  const { call_id: id, name, content } = payload;
  if (type === 'tool.called') return [{ call: toolCall(id, name, payload.arguments) }];
  if (type === 'tool.completed') return [{ result: toolResult(id, name, payload.result) }];
  if (type === 'tool.failed') return [{ result: toolResult(id, name, payload.error, true) }];
  if (content === null || content === undefined) return [];
  return (Array.isArray(content) ? content : [content]).map((block) => ({
    block: typeof block === 'string' ? { type: 'text', text: block } : block,
  }));
}

/** What one of capture's mappers made of a provider's or a framework's message. */
export function fromEvents(events: MappedEvent[]): Message[] {
  const role = events.find(({ payload }) => payload.role)?.payload.role ?? 'assistant';
  return events.length === 0 ? [] : messagesOf(roleName(role), events.flatMap(itemsOf));
}

/** Puts a function's definition in OpenAI's shape. Any other kind of tool stays as it is. */
export function toolDefinition(tool: unknown): unknown {
  if (!isJsonObject(tool) || tool.name === undefined) return tool;
  const { type = 'function', inputSchema, input_schema, parameters, ...rest } = tool;
  if (type !== 'function') return tool;
  const schema = parameters ?? input_schema ?? fieldsOrNone(inputSchema).json ?? inputSchema;
  const definition: JsonObject = { ...rest, parameters: schema };
  return { type, function: definition };
}
