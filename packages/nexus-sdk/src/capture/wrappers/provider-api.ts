import type { JsonObject } from '../../protocol/json-object.js';
import type { MappedEvent } from '../mappers/events.js';
import type { Assembler } from '../streams/assembler.js';
import type { ModelCall } from './model-call.js';
import type { Prompt } from './new-events.js';

/** How to read the requests and replies of one provider's API. */
export interface ProviderApi {
  readPrompt(request: JsonObject): Prompt;
  mapReply(reply: JsonObject): MappedEvent[];
  assemble(): Assembler;
}

export interface StreamWatcher {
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

export function watchStream(call: ModelCall, api: ProviderApi): StreamWatcher {
  const assembler = api.assemble();
  let ended = false;
  return {
    add: (chunk) => call.guard(() => assembler.add(chunk as JsonObject)),
    end(failure) {
      if (ended) return;
      ended = true;
      call.guard(() => {
        const reply = assembler.reply();
        const error = failure ?? reply.error;
        if (assembler.isComplete()) call.reply(() => api.mapReply(reply));
        else call.partialReply(() => api.mapReply(reply));
        if (error) call.fail(error);
      });
    },
  };
}
