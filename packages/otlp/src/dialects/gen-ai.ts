import { type MappedEvent, mapMessage } from '@rainlib/nexus-sdk/capture';
import {
  fieldsIn,
  isJsonObject,
  type JsonObject,
  readBedrockTool,
} from '@rainlib/nexus-sdk/internal';
import type { Content, Message, Role } from '../part.js';
import {
  blockEvent,
  callEvent,
  mappedMessages,
  messagesOf,
  plainContent,
  resultEvent,
  roleName,
  saidIn,
  toolDefinition,
} from '../read/messages.js';
import { type Dialect, isPlaceholder, type SpanReader } from '../read/span-reader.js';
import { below, countAt, nameAt, nameOf, textOf } from '../read/values.js';
import type { Attributes, OtlpRecord } from '../wire/records.js';

/** The older form of the conventions has one span event or log record for each message. */
const MESSAGE_EVENT = /^gen_ai\.(?:(system|developer|user|assistant|tool)\.message|choice)$/;
const BEDROCK_BLOCK =
  /^(text|toolUse|toolResult|image|document|video|reasoningContent|cachePoint)$/;

export function isMessageEvent(name: string): boolean {
  return MESSAGE_EVENT.test(name);
}

function isBedrockContent(content: unknown): content is JsonObject[] {
  const isBlock = (block: unknown) => {
    const keys = Object.keys(fieldsIn(block));
    return keys.length === 1 && BEDROCK_BLOCK.test(keys[0] as string);
  };
  return Array.isArray(content) && content.length > 0 && content.every(isBlock);
}

function readBedrockBlock(block: JsonObject): MappedEvent {
  const tool = readBedrockTool(block);
  if (!tool) return blockEvent(typeof block.text === 'string' ? block.text : block);
  const { id, name = tool.extra?.name, value, failed } = tool;
  return tool.isCall ? callEvent(id, name, value) : resultEvent(id, name, value, failed);
}

function readMessage(role: string, fields: JsonObject, reader: SpanReader): Message[] {
  const { id, tool_call_id: callId = id, name, tool_calls: calls } = fields;
  let { content } = fields;
  if (isPlaceholder(content)) content = reader.gap('hidden');
  // Gemini's own form, in which even the model's turns come as user messages.
  if (fieldsIn(content).parts) content = reader.gap('unread_dialect');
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
  const isWhole = isJsonObject(message) || fieldsIn(parsed).role === 'assistant';
  const reply = isWhole && !fieldsIn(parsed).parts ? fieldsIn(parsed) : { content: message };
  // The calls belong in the message, but an early version of the conventions put them beside it.
  const whole = { tool_calls: fields.tool_calls, ...reply };
  return { output: reader.attempt(() => readMessage('assistant', whole, reader)) };
}

function readPart(part: unknown): MappedEvent {
  const fields = fieldsIn(part);
  const { type, id, name, content } = fields;
  if (type === 'tool_call' || type === 'server_tool_call') {
    return callEvent(id, name, fields.arguments ?? fields.server_tool_call);
  }
  if (type === 'tool_call_response' || type === 'server_tool_call_response') {
    const key = ['response', 'result', 'server_tool_call_response'].find((key) => key in fields);
    return resultEvent(id, name, key && fields[key], fields.is_error === true);
  }
  if ((type === 'text' || type === 'reasoning') && typeof content === 'string') {
    return blockEvent({ type, text: content });
  }
  const mediaType = fields.mime_type ?? fields.media_type;
  if (typeof content === 'string' && textOf(mediaType)?.startsWith('image/')) {
    const url = content.startsWith('data:') ? content : `data:${mediaType};base64,${content}`;
    return blockEvent({ type: 'image_url', image_url: { url } });
  }
  return blockEvent(part);
}

/** With content off, some libraries still list each part, with its type alone. */
function isBareText(part: unknown): boolean {
  const { type, content, text } = fieldsIn(part);
  return type === 'text' && (content ?? text) === undefined;
}

/** Reads a `{role, parts}` message. Some libraries put the provider's own message there instead. */
function readPartsMessage(message: unknown): Message[] {
  if (!isJsonObject(message) || !Array.isArray(message.parts)) {
    return mappedMessages(mapMessage(message));
  }
  const items = message.parts.filter((part) => !isBareText(part)).map(readPart);
  return messagesOf(roleName(message.role), items);
}

/** The span event or log record that carries a call's attributes, content included. */
export const CALL_EVENT = 'gen_ai.client.inference.operation.details';

const ROLES = new Map<unknown, Role>([
  ['chat', 'model'],
  ['text_completion', 'model'],
  ['generate_content', 'model'],
  ['execute_tool', 'tool'],
  ['invoke_agent', 'agent'],
  ['invoke_workflow', 'agent'],
]);
/** OpenLLMetry marks the functions that an application decorates with these. */
const TRACELOOP_ROLES = new Map<unknown, Role>([
  ['tool', 'tool'],
  ['agent', 'agent'],
]);
/** Google's ADK adds a span that sums up the tools of one step, and is no tool. */
const MERGED_TOOLS = '(merged tools)';
/** With content off, ADK writes an empty object here. */
const ADK_RESULT = 'gcp.vertex.agent.tool_response';

/** A span's attributes, with those that it put on events instead. */
function allAttributes({ attributes, events }: OtlpRecord): Attributes {
  const details = events.filter(({ name }) => name === CALL_EVENT);
  if (details.length === 0) return attributes;
  return new Map([...details.flatMap((event) => [...event.attributes]), ...attributes]);
}

function roleOf(span: OtlpRecord, attributes: Attributes): Role | undefined {
  if (attributes.get('gen_ai.tool.name') === MERGED_TOOLS) return undefined;
  const operation = attributes.get('gen_ai.operation.name');
  const named = ROLES.get(operation) ?? TRACELOOP_ROLES.get(attributes.get('traceloop.span.kind'));
  if (named) return named;
  // The list of operations is open, so one that is not known is judged by what it carries.
  const hasMessages =
    attributes.has('gen_ai.input.messages') ||
    attributes.has('gen_ai.output.messages') ||
    span.events.some(({ name }) => isMessageEvent(name));
  if (!hasMessages || /^(embed|retriev)/.test(textOf(operation) ?? '')) return undefined;
  return operation === undefined || attributes.has('gen_ai.request.model') ? 'model' : undefined;
}

/** Reads `gen_ai.system_instructions`: a list of parts or of messages, or a library's plain text. */
function readSystem(value: unknown, reader: SpanReader): Message[] | undefined {
  const isList = typeof value === 'string' && /^\[\s*[{"\]]/.test(value);
  const parts = [(isList ? reader.json(value) : value) ?? []].flat();
  if (value === '' || parts.length === 0) return undefined;
  const areMessages = parts.every((part) => fieldsIn(part).role !== undefined);
  return reader.list(areMessages ? parts : { role: 'system', parts }, readPartsMessage);
}

function readCall(span: OtlpRecord, attributes: Attributes, reader: SpanReader): Content {
  const messages = (key: string) => reader.list(attributes.get(key), readPartsMessage);
  const events = span.events
    .filter(({ name }) => isMessageEvent(name))
    .map(({ name, attributes }) => readMessageEvent(name, attributes, undefined, reader));
  const onEvents = (side: 'input' | 'output') =>
    events.some((event) => event[side]) ? events.flatMap((event) => event[side] ?? []) : undefined;
  return {
    system: readSystem(attributes.get('gen_ai.system_instructions'), reader),
    input: messages('gen_ai.input.messages') ?? onEvents('input'),
    output: messages('gen_ai.output.messages') ?? onEvents('output'),
    tools: reader.list(attributes.get('gen_ai.tool.definitions'), (tool) => [
      toolDefinition(reader.loose(tool)),
    ]),
    settings: Object.fromEntries(below(attributes, 'gen_ai.request.')),
    history: span.failed ? messages('pydantic_ai.all_messages') : undefined,
  };
}

function readTool(span: OtlpRecord, attributes: Attributes, reader: SpanReader): Content {
  const first = (...keys: string[]) =>
    reader.loose(keys.map((key) => attributes.get(key)).find((value) => value !== undefined));
  // Strands tells of a tool as of a model: the arguments go in, and the result comes out.
  const onEvent = (name: string, key: string) =>
    reader.loose(span.events.find((event) => event.name === name)?.attributes.get(key));
  const inPart = (key: string, field: string) => {
    const [message] = [first(key)].flat();
    return fieldsIn([fieldsIn(message).parts].flat()[0])[field];
  };
  return {
    arguments:
      first(
        'gen_ai.tool.call.arguments',
        'tool_arguments',
        'traceloop.entity.input',
        'gcp.vertex.agent.tool_call_args',
      ) ??
      onEvent('gen_ai.tool.message', 'content') ??
      inPart('gen_ai.input.messages', 'arguments'),
    result: plainContent(
      first(
        'gen_ai.tool.call.result',
        'tool_response',
        'traceloop.entity.output',
        'anthropic.tool_result.content',
      ) ??
        (attributes.get(ADK_RESULT) === '{}' ? undefined : first(ADK_RESULT)) ??
        onEvent('gen_ai.choice', 'message') ??
        inPart('gen_ai.output.messages', 'response'),
    ),
  };
}

/** OpenTelemetry's own conventions for generative AI. */
export const genAi: Dialect = {
  sessionKeys: ['gen_ai.conversation.id', 'traceloop.association.properties.session_id'],
  facts(span, reader) {
    const attributes = allAttributes(span);
    const role = roleOf(span, attributes);
    const entity = nameAt(attributes, 'traceloop.entity.name');
    const usage = below(attributes, 'gen_ai.usage.');
    // Anthropic's client counts the passes that compact a conversation apart.
    const withCompaction = (side: string, count: number | undefined) =>
      count === undefined
        ? undefined
        : count + (countAt(attributes, [`anthropic.usage.compaction.${side}_tokens`]) ?? 0);
    const deferral = nameAt(attributes, 'pydantic_ai.tool.deferral.name');
    const firstChunk = ['response', 'client.operation'].map(
      (of) => `gen_ai.${of}.time_to_first_chunk`,
    );
    return {
      role,
      agent: nameAt(attributes, 'gen_ai.agent.name') ?? (role === 'agent' ? entity : undefined),
      workflow: nameAt(attributes, 'gen_ai.workflow.name'),
      tool: nameAt(attributes, 'gen_ai.tool.name') ?? entity,
      call_id: nameAt(attributes, 'gen_ai.tool.call.id'),
      model: nameAt(attributes, 'gen_ai.response.model', 'gen_ai.request.model'),
      response_id: nameAt(attributes, 'gen_ai.response.id'),
      finish: nameOf([reader.loose(attributes.get('gen_ai.response.finish_reasons'))].flat()[0]),
      first_token_ms: countAt(attributes, firstChunk, 1000),
      input_tokens: withCompaction('input', countAt(usage, ['input_tokens', 'prompt_tokens'])),
      cached_tokens: countAt(usage, ['cache_read.input_tokens', 'cache_read_input_tokens']),
      cache_write_tokens: countAt(usage, [
        'cache_write.input_tokens',
        'cache_creation.input_tokens',
        'cache_write_input_tokens',
        'cache_creation_input_tokens',
      ]),
      output_tokens: withCompaction(
        'output',
        countAt(usage, ['output_tokens', 'completion_tokens']),
      ),
      reasoning_tokens: countAt(usage, ['reasoning.output_tokens', 'reasoning_tokens']),
      total_tokens: countAt(attributes, ['gen_ai.usage.total_tokens', 'llm.usage.total_tokens']),
      thrown: deferral
        ? { name: deferral, message: textOf(attributes.get('pydantic_ai.tool.deferral.metadata')) }
        : undefined,
      isCut: attributes.get('anthropic.content.truncated') === true || undefined,
      failed: attributes.get('gen_ai.tool.status') === 'error' || undefined,
    };
  },
  content(span, role, reader) {
    return (role === 'tool' ? readTool : readCall)(span, allAttributes(span), reader);
  },
};
