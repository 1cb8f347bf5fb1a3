import { type MappedEvent, mapMessage } from '@rainlib/nexus-sdk/capture';
import { isJsonObject, type JsonObject } from '@rainlib/nexus-sdk/internal';
import type { Content, Message } from '../part.js';
import {
  blockEvent,
  callEvent,
  mappedMessages,
  messagesOf,
  resultEvent,
  roleName,
  saidIn,
} from '../read/messages.js';
import { isPlaceholder, type SpanReader } from '../read/span-reader.js';
import { fieldsOrNone } from '../read/values.js';
import type { Attributes } from '../wire/records.js';

// The older form of the conventions: one span event or log record for each message.

const MESSAGE_EVENT = /^gen_ai\.(?:(system|developer|user|assistant|tool)\.message|choice)$/;
const BEDROCK_BLOCK =
  /^(text|toolUse|toolResult|image|document|video|reasoningContent|cachePoint)$/;

export function isMessageEvent(name: string): boolean {
  return MESSAGE_EVENT.test(name);
}

function isBedrockContent(content: unknown): content is JsonObject[] {
  const isBlock = (block: unknown) => {
    const keys = Object.keys(fieldsOrNone(block));
    return keys.length === 1 && BEDROCK_BLOCK.test(keys[0] as string);
  };
  return Array.isArray(content) && content.length > 0 && content.every(isBlock);
}

function readBedrockBlock(block: JsonObject): MappedEvent {
  if (typeof block.text === 'string') return blockEvent({ type: 'text', text: block.text });
  const {
    toolUseId: id,
    name,
    input,
    content,
    status,
  } = fieldsOrNone(block.toolUse ?? block.toolResult);
  if (block.toolUse) return callEvent(id, name, input);
  return block.toolResult ? resultEvent(id, name, content, status === 'error') : blockEvent(block);
}

function readMessage(role: string, fields: JsonObject, reader: SpanReader): Message[] {
  const { id, tool_call_id: callId = id, name, tool_calls: calls } = fields;
  let { content } = fields;
  if (isPlaceholder(content)) content = reader.gap('hidden');
  // Gemini's own form, in which even the model's turns come as user messages.
  if (fieldsOrNone(content).parts) content = reader.gap('unread_dialect');
  const blocks = reader.loose(content);
  const isBedrock = isBedrockContent(blocks);
  if (role === 'tool' && !(isBedrock && blocks.some((block) => block.toolResult))) {
    return messagesOf('tool', [resultEvent(callId, name, isBedrock ? blocks : content)]);
  }
  if (isBedrock) {
    const items = blocks.map(readBedrockBlock);
    // Where the blocks hold the calls, `tool_calls` repeats them.
    if (!calls || blocks.some((block) => block.toolUse)) return messagesOf(role, items);
    content = items.flatMap(saidIn);
  }
  const messages = mappedMessages(mapMessage({ role, content, tool_calls: reader.loose(calls) }));
  return messages.length > 0 ? messages : messagesOf(role, []);
}

/** Reads one such event, whose fields are its attributes, or its body if it is a log record. */
export function readMessageEvent(
  name: string,
  attributes: Attributes,
  body: unknown,
  reader: SpanReader,
): Pick<Content, 'input' | 'output'> {
  const given = reader.loose(body ?? attributes.get('gen_ai.event.content'));
  const fields = isJsonObject(given)
    ? given
    : { content: given, ...Object.fromEntries(attributes) };
  const role = MESSAGE_EVENT.exec(name)?.[1];
  if (role) {
    const own = role === 'tool' ? role : (fields.role ?? role);
    return { input: reader.attempt(() => readMessage(roleName(own), fields, reader)) };
  }
  const { message = fields.content } = fields;
  const parsed = reader.loose(message);
  const isWhole = isJsonObject(message) || fieldsOrNone(parsed).role === 'assistant';
  const reply =
    isWhole && !fieldsOrNone(parsed).parts ? fieldsOrNone(parsed) : { content: message };
  // The calls belong in the message, but an early version of the conventions put them beside it.
  return {
    output: reader.attempt(() =>
      readMessage('assistant', { tool_calls: fields.tool_calls, ...reply }, reader),
    ),
  };
}
