import { isJsonObject, type JsonObject } from '../../../protocol/json-object.js';
import { bodyFromValue, type CallBody } from '../../parts/call-body.js';
import { type Assembler, givenFields, objectsIn } from '../assembler.js';
import { chatEvent, type MappedEvent, toolEvent } from '../events.js';
import { isResponseItem, mapResponseItem } from '../openai/responses.js';
import { byRole, type ModelApi, type Provider } from '../provider.js';
import { mapLangChainFields, readLangChainMessage } from './messages.js';

const MESSAGE_FIELDS = [
  'content',
  'name',
  'id',
  'tool_calls',
  'invalid_tool_calls',
  'tool_call_id',
  'status',
  'additional_kwargs',
  'response_metadata',
  'usage_metadata',
];

function plainMessage(message: unknown): JsonObject {
  const read = readLangChainMessage(message);
  const known = Object.fromEntries(MESSAGE_FIELDS.map((name) => [name, read?.fields[name]]));
  // A stream from a server that names no role gives messages with none.
  return { role: read && (read.role ?? 'assistant'), ...known };
}

function mapPlainMessage(message: unknown): MappedEvent[] {
  const fields = message as JsonObject;
  return mapLangChainFields(fields.role, fields);
}

/** A tool that the provider ran, in OpenAI's form or in LangChain's standard blocks. */
function mapProviderTool(block: JsonObject): MappedEvent[] {
  const { type, id, name, args, toolCallId: callId, status, output } = block;
  if (type === 'server_tool_call') return [toolEvent('tool.called', { id, name, value: args })];
  if (type === 'server_tool_call_result') {
    const outcome = status === 'error' ? 'tool.failed' : 'tool.completed';
    return [toolEvent(outcome, { id: callId, name, value: output })];
  }
  // An item with a `call_id` is for the application to run, and is among the message's own calls.
  const isBuiltIn = isResponseItem(block) && type !== 'reasoning' && !('call_id' in block);
  return isBuiltIn && type !== 'tool_call' && type !== 'invalid_tool_call'
    ? mapResponseItem(block)
    : [];
}

function mapGeneration({ ...fields }: JsonObject): MappedEvent[] {
  const inContent = objectsIn(fields.content).filter((block) => mapProviderTool(block).length > 0);
  const beside = objectsIn(givenFields(fields.additional_kwargs).tool_outputs);
  if (Array.isArray(fields.content)) {
    fields.content = fields.content.filter((block) => !inContent.includes(block));
  }
  const tools = inContent.length > 0 ? inContent : beside;
  return [...tools.flatMap(mapProviderTool), ...mapPlainMessage(fields)];
}

function mapReply({ generations }: JsonObject): MappedEvent[] {
  return objectsIn(generations).flatMap((generation, at) => {
    if (!('role' in generation)) return [chatEvent('assistant', generation.text)];
    // With several choices, LangChain gives each the usage of the whole call.
    return mapGeneration(at === 0 ? generation : { ...generation, usage_metadata: undefined });
  });
}

/** A handler is told only a stream's text, and gets the whole reply at its end. */
function assembleTokens(): Assembler {
  let content = '';
  let messageId: unknown;
  return {
    add({ token, id }) {
      content += token;
      messageId ??= id;
      return token !== '';
    },
    reply: () => ({ generations: content ? [{ role: 'assistant', content, id: messageId }] : [] }),
    isComplete: () => false,
  };
}

/** LangChain's own form of a call, as a callback handler sees it. */
export const langChainApi: ModelApi = {
  name: 'langchain',
  readPrompt: ({ messages }) => byRole(messages, mapPlainMessage),
  mapReply,
  summarize({ generations }) {
    const [first] = objectsIn(generations);
    const about = givenFields(first?.response_metadata);
    return {
      model: about.model_name ?? about.model,
      finish: about.finish_reason ?? about.stop_reason ?? about.status,
      usage: first?.usage_metadata,
    };
  },
  assemble: assembleTokens,
};

export const langChain: Provider = {
  apis: [langChainApi],
  usage: {
    cachedTokens: ['input_token_details.cache_read'],
    cacheWriteTokens: ['input_token_details.cache_creation'],
    reasoningTokens: ['output_token_details.reasoning'],
  },
};

export function langChainRequest(messages: unknown[], extra: JsonObject | undefined): CallBody {
  const settings = isJsonObject(extra?.invocation_params) ? extra.invocation_params : {};
  return bodyFromValue({ ...settings, messages: messages.map(plainMessage) });
}

export interface Generation {
  text: string;
  message?: unknown;
}

export function langChainReply(given: (Generation | undefined)[]): CallBody {
  const generations = given.flatMap((generation) => {
    if (!generation) return [];
    return generation.message ? plainMessage(generation.message) : { text: generation.text };
  });
  return bodyFromValue({ generations });
}
