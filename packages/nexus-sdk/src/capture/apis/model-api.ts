import type { JsonObject } from '../../protocol/json-object.js';
import type { Prompt } from '../calls/new-events.js';
import type { MappedEvent } from '../mappers/events.js';
import type { Assembler } from '../streams/assembler.js';

/** How to read the replies of a provider or a framework. */
export interface ReplyReader {
  /** The `api` of its request and reply events. */
  name: string;
  mapReply(reply: JsonObject): MappedEvent[];
  /** `finish` is the provider's own word. */
  summarize(reply: JsonObject): { model: unknown; finish: unknown; usage: unknown };
}

/** How to read the requests and streams too. */
export interface ModelApi extends ReplyReader {
  readPrompt(request: JsonObject): Prompt;
  assemble(): Assembler;
}

export function roleField(message: unknown): unknown {
  return (message as JsonObject | null)?.role;
}
