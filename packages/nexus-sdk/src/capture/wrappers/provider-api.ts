import { blockText } from '../../protocol/block-text.js';
import type { JsonObject } from '../../protocol/json-object.js';
import { chatEvent, type MappedEvent, withDetails } from '../mappers/events.js';
import type { Assembler } from '../streams/assembler.js';
import type { ModelCall } from './model-call.js';
import type { Prompt } from './new-events.js';

/** A caller may walk away from a stream and tell nobody, so that only silence shows it. */
export const SILENT_STREAM_MS = 2000;

/** How to read the requests and replies of one provider's API. */
export interface ProviderApi {
  readPrompt(request: JsonObject): Prompt;
  mapReply(reply: JsonObject): MappedEvent[];
  assemble(): Assembler;
}

export interface StreamWatcher {
  /** The caller has asked for the next chunk. */
  resume(): void;
  add(chunk: unknown): void;
  /** Records the reply, once, with the error that stopped the stream if one did. */
  end(failure?: unknown): void;
}

export function hasAssistantRole(message: unknown): boolean {
  return (message as JsonObject | null)?.role === 'assistant';
}

/** Records a whole reply. One that reports its own failure holds only what came before that. */
export function recordReply(call: ModelCall, api: ProviderApi, reply: unknown): void {
  const map = () => api.mapReply(reply as JsonObject);
  const error = (reply as JsonObject | null)?.error;
  if (error) {
    call.partialReply(map);
    call.fail(error);
  } else {
    call.reply(map);
  }
}

/** A piece of a streamed message, or nothing if it has no text. */
export function textPiece(text: string, messageId: unknown): MappedEvent[] {
  return text === '' ? [] : withDetails('assistant', [chatEvent('assistant', text)], { messageId });
}

export function watchStream(call: ModelCall, api: ProviderApi): StreamWatcher {
  const assembler = api.assemble();
  let ended = false;
  let silence: ReturnType<typeof setTimeout> | undefined;
  /** How much text was recorded during silences. A whole reply replaces it; a partial one adds to it. */
  let recorded = 0;

  function newText(events: MappedEvent[]): MappedEvent[] {
    const blocks = events.flatMap(({ payload }) => payload.content);
    const text = blocks.map((block) => blockText(block) ?? '').join('');
    const messageId = events.find(({ payload }) => payload.message_id)?.payload.message_id;
    const piece = textPiece(text.slice(recorded), messageId);
    recorded = text.length;
    return piece;
  }

  function remainder(events: MappedEvent[]): MappedEvent[] {
    if (recorded === 0) return events;
    return [...newText(events), ...events.filter(({ schema }) => schema === 'ai.tool.v1')];
  }

  const onSilence = () => call.partialReply(() => newText(api.mapReply(assembler.reply())));
  return {
    resume: () => clearTimeout(silence),
    add(chunk) {
      if (ended) return;
      call.guard(() => assembler.add(chunk as JsonObject));
      silence = setTimeout(onSilence, SILENT_STREAM_MS);
    },
    end(failure) {
      if (ended) return;
      ended = true;
      clearTimeout(silence);
      call.guard(() => {
        const reply = assembler.reply();
        const error = failure ?? reply.error;
        if (assembler.isComplete()) call.reply(() => api.mapReply(reply));
        else call.partialReply(() => remainder(api.mapReply(reply)));
        if (error) call.fail(error);
      });
    },
  };
}
