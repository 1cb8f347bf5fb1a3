import { fieldsIn, mapVercelMessage } from '@rainlib/nexus-sdk/internal';
import type { Content, Message, Role } from '../part.js';
import {
  blockEvent,
  callEvent,
  mappedMessages,
  messagesOf,
  toolDefinition,
} from '../read/messages.js';
import type { Dialect, SpanReader } from '../read/span-reader.js';
import { below, countAt, nameAt, textOf } from '../read/values.js';
import type { Attributes } from '../wire/records.js';

/** The SDK's own settings, which no provider is sent. */
const NOT_SENT = /^(maxRetries|maxSteps|timeout|(runtimeC|c)ontext\b)/;
const SETTING_NAMES = new Map([
  ['maxOutputTokens', 'max_tokens'],
  ['stopSequences', 'stop'],
]);

function roleOf(operation: unknown): Role | undefined {
  if (operation === 'ai.toolCall') return 'tool';
  const match = /^ai\.(?:generate|stream)(?:Text|Object)(\.do\w+)?$/.exec(textOf(operation) ?? '');
  if (!match) return undefined;
  return match[1] ? 'model' : 'agent';
}

function readOutput(attributes: Attributes, reader: SpanReader): Message[] | undefined {
  const reasoning = textOf(attributes.get('ai.response.reasoning'));
  const text = textOf(attributes.get('ai.response.text') ?? attributes.get('ai.response.object'));
  const calls = reader.list(attributes.get('ai.response.toolCalls'), (call) => {
    const { toolCallId, toolName, input, args } = fieldsIn(call);
    return [callEvent(toolCallId, toolName, input ?? args)];
  });
  const items = [
    ...(reasoning ? [blockEvent({ type: 'reasoning', text: reasoning })] : []),
    ...(text ? [blockEvent(text)] : []),
    ...(calls ?? []),
  ];
  return items.length > 0 ? messagesOf('assistant', items) : undefined;
}

function readCall(attributes: Attributes, reader: SpanReader): Content {
  const settings = [...below(attributes, 'ai.settings.')]
    .filter(([name]) => !NOT_SENT.test(name))
    .map(([name, value]) => [
      SETTING_NAMES.get(name) ?? name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
      value,
    ]);
  return {
    input: reader.list(attributes.get('ai.prompt.messages'), (message) =>
      mappedMessages(mapVercelMessage(message)),
    ),
    output: readOutput(attributes, reader),
    tools: reader.list(attributes.get('ai.prompt.tools'), (tool) => {
      const definition = reader.json(tool);
      return definition ? [toolDefinition(definition)] : [];
    }),
    settings: {
      model: attributes.get('ai.model.id'),
      ...Object.fromEntries(settings),
      tool_choice: reader.loose(attributes.get('ai.prompt.toolChoice')),
    },
  };
}

/** The `ai.*` attributes of the Vercel AI SDK, up to version 6. Version 7 follows `gen_ai`. */
export const aiSdk: Dialect = {
  sessionKeys: [
    'ai.telemetry.metadata.sessionId',
    'ai.telemetry.metadata.session_id',
    'ai.settings.context.sessionId',
    'ai.settings.context.session_id',
  ],
  facts({ attributes }) {
    const role = roleOf(attributes.get('ai.operationId'));
    if (!role) return {};
    const usage = below(attributes, 'ai.usage.');
    return {
      role,
      agent: nameAt(attributes, 'ai.telemetry.functionId'),
      tool: nameAt(attributes, 'ai.toolCall.name'),
      call_id: nameAt(attributes, 'ai.toolCall.id'),
      model: nameAt(attributes, 'ai.response.model', 'ai.model.id'),
      response_id: nameAt(attributes, 'ai.response.id'),
      finish: nameAt(attributes, 'ai.response.finishReason'),
      first_token_ms: countAt(attributes, [
        'ai.response.msToFirstChunk',
        'ai.stream.msToFirstChunk',
      ]),
      input_tokens: countAt(usage, ['inputTokens', 'promptTokens']),
      cached_tokens: countAt(usage, ['inputTokenDetails.cacheReadTokens', 'cachedInputTokens']),
      cache_write_tokens: countAt(usage, ['inputTokenDetails.cacheWriteTokens']),
      total_tokens: countAt(usage, ['totalTokens']),
      output_tokens: countAt(usage, ['outputTokens', 'completionTokens']),
      reasoning_tokens: countAt(usage, ['outputTokenDetails.reasoningTokens', 'reasoningTokens']),
    };
  },
  content({ attributes }, role, reader) {
    if (role === 'agent') return {};
    if (role === 'model') return readCall(attributes, reader);
    return {
      arguments: reader.loose(attributes.get('ai.toolCall.args')),
      result: reader.loose(attributes.get('ai.toolCall.result')),
    };
  },
};
