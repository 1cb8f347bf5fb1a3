import type { ToolEntry } from './tool-calls.js';

/** Room for the largest request that is kept whole, and as much again for everyone else's. */
export const MAX_MEMORY_BYTES = 67_108_864;
/** Covers a conversation's own objects, and so bounds the number of small conversations. */
const CONVERSATION_BYTES = 8192;
/** Covers an entry's object and short names. */
const TOOL_ENTRY_BYTES = 128;

/** What a recorder remembers of one agent, in one session of one customer. */
export interface Conversation {
  tools: ToolEntry[];
  /** Model calls. The capture entry keeps them here, so that the core need not carry its code. */
  calls?: { readonly bytes: number };
}

/** Holds conversations within a number of bytes. The one that was used longest ago goes first. */
export class Conversations {
  readonly #held = new Map<string, { conversation: Conversation; bytes: number }>();
  #total = 0;

  /** Lets `change` work on a conversation, and then weighs it again. */
  use<Result>(key: string, change: (conversation: Conversation) => Result): Result {
    const held = this.#held.get(key) ?? { conversation: { tools: [] }, bytes: 0 };
    this.#held.delete(key);
    this.#held.set(key, held);
    const conversation: Conversation = held.conversation;
    try {
      return change(conversation);
    } finally {
      let bytes = CONVERSATION_BYTES + (conversation.calls?.bytes ?? 0);
      for (const tool of conversation.tools) bytes += TOOL_ENTRY_BYTES + tool.signature.length;
      // An `onError` that records may have pushed this conversation out meanwhile.
      if (this.#held.get(key) === held) this.#total += bytes - held.bytes;
      held.bytes = bytes;
      for (const [oldKey, old] of this.#total > MAX_MEMORY_BYTES ? this.#held : []) {
        this.#held.delete(oldKey);
        this.#total -= old.bytes;
        if (this.#total <= MAX_MEMORY_BYTES) break;
      }
    }
  }
}
