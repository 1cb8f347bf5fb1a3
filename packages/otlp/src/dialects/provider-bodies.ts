import { mapMessage } from '@rainlib/nexus-sdk/capture';
import {
  isJsonObject,
  type JsonObject,
  mapCompletion,
  mapResponse,
} from '@rainlib/nexus-sdk/internal';
import type { Message, ProviderBody } from '../part.js';
import { mappedMessages, messageWith, plainContent } from '../read/messages.js';
import { fieldsOrNone } from '../read/values.js';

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
export function providerRequest(body: unknown, system: unknown): ProviderBody | undefined {
  if (!isJsonObject(body) || typeof body.model !== 'string') return undefined;
  if (Array.isArray(body.messages)) {
    if (system === 'anthropic') return { api: 'anthropic.messages', body };
    return system === 'openai' ? { api: 'openai.chat', body } : undefined;
  }
  return system === 'openai' && body.input ? { api: 'openai.responses', body } : undefined;
}

/** For the Agents SDK, what the library calls the settings is the response without its output. */
export function withoutReplyFields(settings: JsonObject): JsonObject {
  if (settings.id === undefined || settings.created_at === undefined) return settings;
  return Object.fromEntries(Object.entries(settings).filter(([name]) => !REPLY_FIELDS.test(name)));
}

/** The Agents SDK exports a request's input alone. The response echoes the rest, padded with nulls. */
export function requestOfResponse(
  input: unknown,
  settings: JsonObject,
  reply: unknown,
): ProviderBody | undefined {
  const { object, model, instructions, tools } = fieldsOrNone(reply);
  if (!Array.isArray(input) || object !== 'response') return undefined;
  const given = (fields: unknown) =>
    Object.fromEntries(Object.entries(fieldsOrNone(fields)).filter(([, value]) => value !== null));
  const body = given({ model, ...settings, instructions, input, tools: listOf(tools).map(given) });
  return { api: 'openai.responses', body };
}

export function providerReply(body: unknown): ProviderBody | undefined {
  if (!isJsonObject(body)) return undefined;
  if (fieldsOrNone(listOf(body.choices)[0]).message) return { api: 'openai.chat', body };
  if (body.object === 'response') return { api: 'openai.responses', body };
  const isAnthropic = body.type === 'message' && Array.isArray(body.content);
  return isAnthropic ? { api: 'anthropic.messages', body } : undefined;
}

/** The messages of a provider's request, of LangChain's, or of a bare list. */
export function requestMessages(value: unknown): Message[] | undefined {
  const { system, instructions, messages, input } = fieldsOrNone(value);
  const list = Array.isArray(value) ? value : (messages ?? input);
  if (list === undefined) return undefined;
  const prompt = plainContent(system ?? instructions);
  return [...(prompt ? [messageWith('system', prompt)] : []), ...readAll(list)];
}

/** The messages of a provider's reply, or of LangChain's. */
export function replyMessages(value: unknown): Message[] | undefined {
  const reply = providerReply(value);
  if (reply?.api === 'openai.chat') return mappedMessages(mapCompletion(value));
  if (reply?.api === 'openai.responses') return mappedMessages(mapResponse(value));
  if (reply) return readAll(value);
  const generations = listOf(fieldsOrNone(value).generations);
  if (generations.length === 0) return undefined;
  return readAll(generations.map((generation) => fieldsOrNone(generation).message));
}
