import {
  type AiAttribute,
  type Finish,
  finishOf,
  isResult,
  MODEL_COMPLETED,
  MODEL_REQUESTED,
  modelFailedEvent,
} from '@rainlib/nexus-sdk/internal';
import type { Content, Message, ProviderBody } from '../part.js';
import { maskModelError, maskSettings } from '../read/credentials.js';
import { callsOf, contentOf, hasMessages, wholeInput } from '../read/messages.js';
import { type Draft, millisecondsOf } from './draft.js';
import { type PlacedSpan, tokensOf } from './span.js';

function finishOfSpan({ outline, content }: PlacedSpan): Finish | undefined {
  const asksForTools = content.output?.at(-1)?.events.at(-1)?.type === 'tool.called';
  // `tool_call` is the conventions' own word, and Gemini's are in capitals.
  const word = outline.facts.finish?.toLowerCase().replace(/^tool_call$/, 'tool_calls');
  if (word === undefined) return asksForTools ? 'tool_calls' : undefined;
  return finishOf(word, asksForTools);
}

/** The span's token counts as OpenAI spells them, if it has any. */
export function usageOf(span: PlacedSpan): object | undefined {
  const { input_tokens, output_tokens, reasoning_tokens, ...cache } = tokensOf(span);
  if (input_tokens === undefined && output_tokens === undefined) return undefined;
  return {
    input_tokens,
    output_tokens,
    ...((cache.cached_tokens || cache.cache_write_tokens) && { input_tokens_details: cache }),
    ...(reasoning_tokens && { output_tokens_details: { reasoning_tokens } }),
  };
}

/** A call that came without the provider's own bodies is shown in the shape of OpenAI's. */
function inOpenAiShape(message: Message): object {
  const [first] = message.events;
  const result = first && isResult(first) ? first : undefined;
  const calls = callsOf(message).map(({ payload: { call_id: id, name, arguments: args } }) => {
    return { id, type: 'function', function: { name, arguments: args } };
  });
  return {
    role: message.role,
    tool_call_id: result?.payload.call_id,
    name: result?.payload.name,
    content: contentOf(message),
    is_error: result?.type === 'tool.failed' || undefined,
    tool_calls: calls.length > 0 ? calls : undefined,
  };
}

function requestOf(content: Content): ProviderBody | undefined {
  const { request, input, tools } = content;
  if (request || !input || !hasMessages({ input })) return request;
  const messages = wholeInput(content).map(inOpenAiShape);
  const settings = maskSettings(content.settings, []);
  return { api: 'openai.chat', body: { model: settings.model, ...settings, messages, tools } };
}

function replyOf(span: PlacedSpan): ProviderBody | undefined {
  const { reply, output } = span.content;
  const isBlank = (message: Message) =>
    contentOf(message) === undefined && callsOf(message).length === 0;
  if (reply || !output || output.every(isBlank)) return reply;
  const { response_id: id, model, finish: finish_reason } = span.outline.facts;
  const choices = output.map((message, index) => ({
    index,
    message: inOpenAiShape(message),
    finish_reason,
  }));
  return { api: 'openai.chat', body: { id, model, choices, usage: usageOf(span) } };
}

export function requestEvent(span: PlacedSpan, at: bigint, ai: AiAttribute): Draft {
  return {
    from: span,
    at,
    ...MODEL_REQUESTED,
    whole: requestOf(span.content),
    ai,
    lost: span.lost,
  };
}

/** `model.completed` or `model.failed`, with the call's numbers. */
export function lastEvent(span: PlacedSpan, at: bigint, ai: AiAttribute): Draft {
  const { outline, content, lost } = span;
  const { provider, model, first_token_ms } = outline.facts;
  const numbers: AiAttribute = {
    ...ai,
    provider,
    model,
    duration_ms: outline.source === 'span' ? millisecondsOf(span) : undefined,
    first_token_ms,
    finish: outline.failed ? undefined : finishOfSpan(span),
    ...tokensOf(span),
  };
  const { name, message = name ?? 'the span has an error status, and no message' } = outline.failed
    ? maskModelError(content, span.parts)
    : {};
  const error = { ...(name && { name }), message };
  const event = outline.failed
    ? modelFailedEvent({ error, model })
    : { ...MODEL_COMPLETED, whole: replyOf(span) };
  return { from: span, at, ...event, ai: numbers, lost, repeatsFailure: outline.failed };
}
