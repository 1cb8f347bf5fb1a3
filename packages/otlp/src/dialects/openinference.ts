import { readUsage } from '@rainlib/nexus-sdk/internal';
import type { Content, Message, Role } from '../part.js';
import { toolDefinition } from '../read/messages.js';
import { isPlaceholder, type SpanReader } from '../read/span-reader.js';
import { countAt, fieldsOrNone, nameAt, nameOf, textOf } from '../read/values.js';
import type { Attributes, OtlpRecord } from '../wire/records.js';
import type { Dialect, Findings } from './dialect.js';
import { numbered, readFlatMessages } from './openinference-messages.js';
import {
  providerReply,
  providerRequest,
  replyMessages,
  requestMessages,
  requestOfResponse,
  withoutReplyFields,
} from './provider-bodies.js';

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
  const output = fieldsOrNone(reader.loose(attributes.get('output.value')));
  const fields = fieldsOrNone(output.data ?? output.kwargs ?? output);
  return fields.tool_call_id === undefined ? undefined : fields;
}

/** The Agents SDK's span of a tool that awaits approval looks like that of one that returned nothing. */
function mayAwaitApproval({ scope, attributes, failed }: OtlpRecord): boolean {
  return scope.endsWith('.openai_agents') && !failed && !attributes.has('output.value');
}

/** The provider's own usage comes first, since it has every pass of the model. */
function callFacts({ attributes }: OtlpRecord, reader: SpanReader): Findings {
  const reply = fieldsOrNone(reader.loose(attributes.get('output.value')));
  const { id, model, usage, choices, stop_reason, llm_output, generations } = reply;
  const { message } = fieldsOrNone([generations].flat(2)[0]);
  const inLangChain = fieldsOrNone(fieldsOrNone(message).kwargs).response_metadata ?? llm_output;
  const counts = readUsage(usage);
  const tokens = (name: string) => countAt(attributes, [`llm.token_count.${name}`]);
  return {
    response_id: nameOf(id ?? fieldsOrNone(inLangChain).id),
    model: nameAt(attributes, 'llm.model_name') ?? nameOf(model),
    finish:
      nameAt(attributes, 'llm.finish_reason') ??
      nameOf(stop_reason ?? fieldsOrNone([choices].flat()[0]).finish_reason),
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
    fieldsOrNone(reader.json(attributes.get('llm.invocation_parameters'))),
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
    const metadata = fieldsOrNone(reader.loose(attributes.get('metadata')));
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
