import { type MappedEvent, mapMessage } from '@rainlib/nexus-sdk/capture';
import {
  entryOf,
  fieldsIn,
  isJsonObject,
  type JsonObject,
  readUsage,
  storedApi,
} from '@rainlib/nexus-sdk/internal';
import type { Content, Message, ProviderBody, Role } from '../part.js';
import {
  blockEvent,
  callEvent,
  mappedMessages,
  messagesOf,
  messageWith,
  plainContent,
  resultEvent,
  roleName,
  saidIn,
  toolDefinition,
} from '../read/messages.js';
import {
  type Dialect,
  type Findings,
  isPlaceholder,
  type SpanReader,
} from '../read/span-reader.js';
import { countAt, nameAt, nameOf, textOf } from '../read/values.js';
import type { Attributes, OtlpRecord } from '../wire/records.js';

/** Gathers the attributes `PREFIX.0.x`, `PREFIX.1.x` and so on into a list of `x`. */
function numbered(attributes: Attributes, prefix: string): Attributes[] {
  const items = new Map<number, Map<string, unknown>>();
  for (const [key, value] of attributes) {
    if (!key.startsWith(prefix)) continue;
    const dot = key.indexOf('.', prefix.length);
    const index = Number(key.slice(prefix.length, dot));
    if (dot === -1 || !Number.isInteger(index)) continue;
    entryOf(items, index, () => new Map()).set(key.slice(dot + 1), value);
  }
  return [...items].sort(([a], [b]) => a - b).map(([, item]) => item);
}

function readToolCall(call: Attributes): MappedEvent {
  const field = (name: string) => call.get(`tool_call.${name}`);
  return callEvent(field('id'), field('function.name'), field('function.arguments'));
}

function readBlocks(content: Attributes): MappedEvent[] {
  const field = (name: string) => content.get(`message_content.${name}`);
  const type = field('type') ?? 'text';
  // Such a block only marks the place of a call that `tool_calls` lists too.
  if (type === 'tool_use') return [];
  const url = field('image.image.url') ?? field('image.url');
  if (url !== undefined) return [blockEvent({ type: 'image_url', image_url: { url } })];
  const fields = [...content].map(([key, value]) => [key.replace('message_content.', ''), value]);
  return [blockEvent({ type, ...Object.fromEntries(fields) })];
}

function readMessage(message: Attributes, fallbackRole: string): Message[] {
  const field = (name: string) => message.get(`message.${name}`);
  const role = roleName(field('role') ?? fallbackRole);
  const text = field('content');
  // Where there are both, the text repeats the blocks.
  let blocks = numbered(message, 'message.contents.').flatMap(readBlocks);
  if (blocks.length === 0 && text !== undefined && text !== '') blocks = [blockEvent(text)];
  // Anthropic's results come under the user's role.
  if (role === 'tool' || role === 'function' || (role === 'user' && field('tool_call_id'))) {
    const value = text ?? (blocks.length > 0 ? blocks.flatMap(saidIn) : undefined);
    return messagesOf('tool', [resultEvent(field('tool_call_id'), field('name'), value)]);
  }
  const calls = numbered(message, 'message.tool_calls.').map(readToolCall);
  const legacyName = field('function_call_name');
  if (legacyName) {
    calls.push(callEvent(undefined, legacyName, field('function_call_arguments_json')));
  }
  return messagesOf(role, [...blocks, ...calls]);
}

/** Reads `llm.input_messages.*` or `llm.output_messages.*`. */
function readFlatMessages(
  attributes: Attributes,
  side: 'input' | 'output',
  reader: SpanReader,
): Message[] | undefined {
  const messages = numbered(attributes, `llm.${side}_messages.`);
  if (messages.length === 0) return undefined;
  if (messages.some((message) => [...message.values()].some(isPlaceholder))) reader.gap('hidden');
  const fallbackRole = side === 'input' ? 'user' : 'assistant';
  return reader.attempt(() => messages.flatMap((message) => readMessage(message, fallbackRole)));
}

// OpenInference keeps the library's own request and reply, as JSON, beside the flattened messages.

/** What a response has beside the settings that it echoes. Its instructions are the first message. */
const REPLY_FIELDS =
  /^(id|object|created_at|completed_at|status|error|incomplete_details|output|usage|billing|instructions)$/;

function listOf(value: unknown): unknown[] {
  return value === undefined || value === null ? [] : [value].flat(2);
}

function readAll(messages: unknown): Message[] {
  return listOf(messages).flatMap((message) =>
    typeof message === 'string'
      ? [messageWith('user', message)]
      : mappedMessages(mapMessage(message)),
  );
}

/** A provider's request, if that is what the value is. `system` is the span's `llm.system`. */
function providerRequest(body: unknown, system: unknown): ProviderBody | undefined {
  if (!isJsonObject(body) || typeof body.model !== 'string') return undefined;
  if (Array.isArray(body.messages)) {
    if (system === 'anthropic') return { api: 'anthropic.messages', body };
    return system === 'openai' ? { api: 'openai.chat', body } : undefined;
  }
  return system === 'openai' && body.input ? { api: 'openai.responses', body } : undefined;
}

/** For the Agents SDK, what the library calls the settings is the response without its output. */
function withoutReplyFields(settings: JsonObject): JsonObject {
  if (settings.id === undefined || settings.created_at === undefined) return settings;
  return Object.fromEntries(Object.entries(settings).filter(([name]) => !REPLY_FIELDS.test(name)));
}

/** The Agents SDK exports a request's input alone. The response echoes the rest, padded with nulls. */
function requestOfResponse(
  input: unknown,
  settings: JsonObject,
  reply: unknown,
): ProviderBody | undefined {
  const { object, model, instructions, tools } = fieldsIn(reply);
  if (!Array.isArray(input) || object !== 'response') return undefined;
  const given = (fields: unknown) =>
    Object.fromEntries(Object.entries(fieldsIn(fields)).filter(([, value]) => value !== null));
  const body = given({ model, ...settings, instructions, input, tools: listOf(tools).map(given) });
  return { api: 'openai.responses', body };
}

function providerReply(body: unknown): ProviderBody | undefined {
  if (!isJsonObject(body)) return undefined;
  if (fieldsIn(listOf(body.choices)[0]).message) return { api: 'openai.chat', body };
  if (body.object === 'response') return { api: 'openai.responses', body };
  const isAnthropic = body.type === 'message' && Array.isArray(body.content);
  return isAnthropic ? { api: 'anthropic.messages', body } : undefined;
}

/** The messages of a provider's request, of LangChain's, or of a bare list. */
function requestMessages(value: unknown): Message[] | undefined {
  const { system, instructions, messages, input } = fieldsIn(value);
  const list = Array.isArray(value) ? value : (messages ?? input);
  if (list === undefined) return undefined;
  const prompt = plainContent(system ?? instructions);
  return [...(prompt ? [messageWith('system', prompt)] : []), ...readAll(list)];
}

/** The messages of a provider's reply, or of LangChain's. */
function replyMessages(value: unknown): Message[] | undefined {
  const reply = providerReply(value);
  if (reply) return mappedMessages(storedApi(reply.api)?.mapReply(reply.body) ?? []);
  const generations = listOf(fieldsIn(value).generations);
  if (generations.length === 0) return undefined;
  return readAll(generations.map((generation) => fieldsIn(generation).message));
}

const ROLES = new Map<unknown, Role>([
  ['LLM', 'model'],
  ['TOOL', 'tool'],
  ['AGENT', 'agent'],
]);

function roleOf({ attributes, dropped }: OtlpRecord): Role | undefined {
  const kind = attributes.get('openinference.span.kind');
  if (kind !== undefined || !dropped) return ROLES.get(textOf(kind)?.toUpperCase());
  // The kind itself may be among the attributes that were dropped.
  return [...attributes.keys()].some((key) => key.startsWith('llm.')) ? 'model' : undefined;
}

/** `input.value` or `output.value`, if it is JSON. */
function jsonValue(attributes: Attributes, side: 'input' | 'output', reader: SpanReader): unknown {
  const value = attributes.get(`${side}.value`);
  if (isPlaceholder(value)) return reader.gap('hidden');
  const isJson = attributes.get(`${side}.mime_type`) === 'application/json';
  return isJson && /^\s*[[{]/.test(textOf(value) ?? '') ? reader.json(value) : reader.loose(value);
}

/** LangChain gives a tool's outcome as a whole message, and may report a failure there alone. */
function toolMessage(attributes: Attributes, reader: SpanReader) {
  const output = fieldsIn(reader.loose(attributes.get('output.value')));
  const fields = fieldsIn(output.data ?? output.kwargs ?? output);
  return fields.tool_call_id === undefined ? undefined : fields;
}

/** The Agents SDK's span of a tool that awaits approval looks like that of one that returned nothing. */
function mayAwaitApproval({ scope, attributes, failed }: OtlpRecord): boolean {
  return scope.endsWith('.openai_agents') && !failed && !attributes.has('output.value');
}

/** The provider's own usage comes first, since it has every pass of the model. */
function callFacts({ attributes }: OtlpRecord, reader: SpanReader): Findings {
  const reply = fieldsIn(reader.loose(attributes.get('output.value')));
  const { id, model, usage, choices, stop_reason, llm_output, generations } = reply;
  const { message } = fieldsIn([generations].flat(2)[0]);
  const inLangChain = fieldsIn(fieldsIn(message).kwargs).response_metadata ?? llm_output;
  const counts = readUsage(usage);
  const tokens = (name: string) => countAt(attributes, [`llm.token_count.${name}`]);
  return {
    response_id: nameOf(id ?? fieldsIn(inLangChain).id),
    model: nameAt(attributes, 'llm.model_name') ?? nameOf(model),
    finish:
      nameAt(attributes, 'llm.finish_reason') ??
      nameOf(stop_reason ?? fieldsIn([choices].flat()[0]).finish_reason),
    input_tokens: counts.inputTokens ?? tokens('prompt'),
    cached_tokens: counts.cachedTokens ?? tokens('prompt_details.cache_read'),
    cache_write_tokens: counts.cacheWriteTokens ?? tokens('prompt_details.cache_write'),
    output_tokens: counts.outputTokens ?? tokens('completion'),
    reasoning_tokens: counts.reasoningTokens ?? tokens('completion_details.reasoning'),
    total_tokens: tokens('total'),
  };
}

/** The Agents SDK's `input.value` is a bare list, without the instructions that open the request. */
function withInstructions(whole: Message[], flat: Message[] | undefined): Message[] {
  const [first] = flat ?? [];
  return first?.role === 'system' && whole[0]?.role !== 'system' ? [first, ...whole] : whole;
}

function readCall({ attributes, dropped }: OtlpRecord, reader: SpanReader): Content {
  const request = jsonValue(attributes, 'input', reader);
  const reply = jsonValue(attributes, 'output', reader);
  const system = attributes.get('llm.system') ?? attributes.get('llm.provider');
  let input = readFlatMessages(attributes, 'input', reader);
  let output = readFlatMessages(attributes, 'output', reader);
  const own = providerRequest(request, system);
  // Past the SDK's limit on attributes, the flattened messages may lack any part, even the newest.
  // They also lose Anthropic's mark on a tool result that is an error.
  if (dropped || !input || own?.api === 'anthropic.messages') {
    const whole = reader.attempt(() => requestMessages(request));
    if (whole) input = withInstructions(whole, input);
    else if (dropped) input = reader.gap('truncated');
  }
  if (dropped || !output) output = reader.attempt(() => replyMessages(reply)) ?? output;
  const { tools: toolsInSettings, ...settings } = withoutReplyFields(
    fieldsIn(reader.json(attributes.get('llm.invocation_parameters'))),
  );
  const schemas = numbered(attributes, 'llm.tools.').flatMap(
    (tool) => reader.json(tool.get('tool.json_schema')) ?? [],
  );
  return {
    input,
    output,
    tools: reader.list(schemas.length > 0 ? schemas : toolsInSettings, (tool) => [
      toolDefinition(tool),
    ]),
    settings,
    request: own ?? requestOfResponse(request, settings, reply),
    reply: providerReply(reply),
  };
}

/** OpenInference, which Arize's instrumentations write. */
export const openInference: Dialect = {
  sessionKeys: ['session.id'],
  facts(span, reader) {
    const { attributes } = span;
    const role = roleOf(span);
    if (!role) return {};
    const metadata = fieldsIn(reader.loose(attributes.get('metadata')));
    const message = role === 'tool' ? toolMessage(attributes, reader) : undefined;
    return {
      role,
      session: nameOf(metadata.session_id ?? metadata.thread_id),
      agent: nameAt(attributes, 'agent.name') ?? nameOf(metadata.lc_agent_name),
      tool: nameAt(attributes, 'tool.name'),
      call_id:
        nameAt(attributes, 'tool_call.id', 'tool.id') ??
        nameOf(message?.tool_call_id ?? metadata.lc_tool_call_id),
      ending: role === 'tool' && mayAwaitApproval(span) ? 'unsure' : undefined,
      failed: message?.status === 'error' || undefined,
      ...(role === 'model' && callFacts(span, reader)),
    };
  },
  content(span, role, reader) {
    const { attributes } = span;
    if (role === 'agent') return {};
    if (role === 'model') return readCall(span, reader);
    return {
      arguments: reader.loose(attributes.get('input.value')),
      result:
        toolMessage(attributes, reader)?.content ?? reader.loose(attributes.get('output.value')),
    };
  },
};
