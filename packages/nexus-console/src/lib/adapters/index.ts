import {
  asOneView,
  decodeComment,
  decodeNylorun,
  decodePayload,
  NYLORUN_SCHEMA,
  type ReplayView,
  wellFormed,
} from '@rainlib/nexus-replay-view';
import {
  mapAnthropicMessage,
  mapLangChainMessage,
  mapOpenAIMessage,
} from '@rainlib/nexus-sdk/capture';
import { isJsonObject, SESSION_SCORED } from '@rainlib/nexus-sdk/internal';
import { type Decoder, type ReplayAdapter, registerAdapters } from './registry.js';

/** A Chat Completions message, a whole completion, or a chunk of a streamed one. */
function decodeOpenAI(payload: unknown): ReplayView {
  if (!isJsonObject(payload) || !Array.isArray(payload.choices)) {
    return asOneView(mapOpenAIMessage(payload));
  }
  const { id: messageId, model, usage, choices } = payload;
  const [choice] = choices;
  // A message view would hide every choice but one.
  if (choices.length !== 1 || !isJsonObject(choice)) return { kind: 'json', value: payload };
  const { message, delta, finish_reason } = choice;
  if (!isJsonObject(delta))
    return asOneView(mapOpenAIMessage(message, { messageId, model, usage }));
  // A fragment of a call's arguments is not a call.
  if (delta.tool_calls || delta.function_call) return { kind: 'json', value: payload };
  const chunk = { ...delta, role: delta.role ?? 'assistant' };
  return asOneView(mapOpenAIMessage(chunk, { messageId, model, usage, extra: { finish_reason } }));
}

function adapter(id: string, schema: string, decode?: ReplayAdapter['decode']): ReplayAdapter {
  const own = (payload: unknown) => wellFormed(decodePayload(schema, payload));
  return { id, schemas: [schema], decode: decode ?? own };
}

export const decodeBody: Decoder = registerAdapters([
  adapter('ai-chat', 'ai.chat.v1'),
  adapter('ai-tool', 'ai.tool.v1'),
  adapter('nexus-notice', 'nexus.notice.v1'),
  adapter('nexus-score', SESSION_SCORED.schema, decodeComment),
  adapter('openai-chat', 'openai.chat.v1', decodeOpenAI),
  adapter('anthropic-messages', 'anthropic.messages.v1', (m) => asOneView(mapAnthropicMessage(m))),
  adapter('langchain-message', 'langchain.message.v1', (m) => asOneView(mapLangChainMessage(m))),
  adapter('nylorun-event', NYLORUN_SCHEMA, decodeNylorun),
]);
