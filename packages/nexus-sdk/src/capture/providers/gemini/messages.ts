import { isJsonObject, type JsonObject } from '../../../protocol/json-object.js';
import { givenFields, objectsIn } from '../assembler.js';
import {
  fieldsOf,
  isEmpty,
  type MappedEvent,
  mapBlocks,
  type ToolFields,
  toolEvent,
  withDetails,
} from '../events.js';

/** Older clients send results under a role of their own, and a request may leave the role out. */
const ROLES = new Map<unknown, string>([
  ['model', 'assistant'],
  ['function', 'user'],
  ['tool', 'user'],
  ['', 'user'],
]);

export function geminiRole(role: unknown): unknown {
  return ROLES.get(role ?? '') ?? role;
}

/** The API takes its names in camel case or snake case. Python writes the second, nulls and all. */
export function respelled(value: unknown): JsonObject {
  const camelCase = (name: string) => name.replace(/_(.)/g, (_, first) => first.toUpperCase());
  const given = Object.entries(givenFields(value));
  return Object.fromEntries(given.map(([name, member]) => [camelCase(name), member]));
}

function saysSomething(value: unknown): boolean {
  if (isJsonObject(value)) return Object.values(value).some(saysSomething);
  return value !== '' && !isEmpty(value);
}

type ToolPart = Required<ToolFields> & { type: 'tool.called' | 'tool.completed' | 'tool.failed' };

/** A part is a block, a tool's call or result, or neither. `rest` is what that leaves of it. */
export function readGeminiPart(part: unknown): {
  block?: JsonObject;
  tool?: ToolPart;
  rest: JsonObject;
} {
  if (typeof part === 'string') return { block: { type: 'text', text: part }, rest: {} };
  const { text, thought, functionCall, functionResponse, ...rest } = respelled(part);
  if (isJsonObject(functionCall)) {
    const { id, name, args: value, ...extra } = respelled(functionCall);
    return { tool: { type: 'tool.called', id, name, value, extra }, rest };
  }
  if (isJsonObject(functionResponse)) {
    const { id, name, response: value, ...extra } = respelled(functionResponse);
    // The API reserves the key `error` for a call that failed.
    const { error } = givenFields(value);
    const type = error !== false && saysSomething(error) ? 'tool.failed' : 'tool.completed';
    return { tool: { type, id, name, value, extra }, rest };
  }
  if (text === undefined) return { rest };
  return { block: thought ? { type: 'thinking', thinking: text } : { type: 'text', text }, rest };
}

/** A tool that Google runs itself, such as its search, has its type for a name. */
function mapHostedTool({ toolCall, toolResponse, ...rest }: JsonObject): MappedEvent | undefined {
  if (!isJsonObject(toolCall ?? toolResponse)) return undefined;
  const { id, toolType: name, args, response, ...extra } = respelled(toolCall ?? toolResponse);
  const tool = { id, name, value: args ?? response, extra: { ...extra, ...rest } };
  return toolEvent(toolCall ? 'tool.called' : 'tool.completed', tool);
}

/** Maps a `Content`. Unknown parts are kept, and so is what stands beside a known one. */
export function mapGeminiMessage(message: unknown): MappedEvent[] {
  const { role, parts } = fieldsOf(message, 'a message');
  const tools = new Map<unknown, MappedEvent | undefined>();
  const blocks = [parts ?? []].flat().map((part) => {
    const { block, tool, rest } = readGeminiPart(part);
    const whole = { ...block, ...rest };
    const fields = tool && { ...tool, id: tool.id || undefined, extra: { ...tool.extra, ...rest } };
    tools.set(whole, fields ? toolEvent(fields.type, fields) : mapHostedTool(rest));
    return whole;
  });
  // A reply often closes with an empty text, which is there only to carry a signature.
  const said = blocks.filter(({ text }) => text !== '' || role !== 'model');
  return said.length > 0 ? mapBlocks(geminiRole(role), said, (block) => tools.get(block)) : [];
}

/** Maps a whole reply. The first candidate carries the usage. A prompt that was blocked has none. */
export function mapGeminiReply(reply: JsonObject): MappedEvent[] {
  const { responseId: messageId, modelVersion: model, usageMetadata, promptFeedback } = reply;
  const [first = {}, ...others] = objectsIn(reply.candidates);
  return [first, ...others].flatMap((candidate, at) => {
    const { content, finishReason, finishMessage, groundingMetadata, citationMetadata } = candidate;
    const events = mapGeminiMessage({ role: 'model', parts: givenFields(content).parts });
    return withDetails('assistant', events, {
      messageId,
      model,
      usage: at === 0 ? usageMetadata : undefined,
      extra: {
        finish_reason: finishReason ?? givenFields(promptFeedback).blockReason,
        finishMessage,
        groundingMetadata,
        citationMetadata,
        promptFeedback,
      },
    });
  });
}

/** Whether a value is a `Content`. The parts of other formats have a `type`. */
export function isGeminiMessage({ parts, content }: JsonObject): boolean {
  const isUntyped = (part: unknown) => !isJsonObject(part) || !('type' in part);
  return content === undefined && Array.isArray(parts) && parts.some(isUntyped);
}
