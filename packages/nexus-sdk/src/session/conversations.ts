// What a recorder remembers of its sessions. Each part has a limit, and none holds a message's text.

/** Thousands of agents with long histories, since a message takes 16 bytes here. */
export const MAX_CONVERSATIONS_BYTES = 67_108_864;
/** Covers a conversation's own objects, and so bounds the number of small conversations. */
const CONVERSATION_BYTES = 4096;
/** More sessions than a process has in its queues. */
const MAX_WAITING_SESSIONS = 10_000;
/** More rejections than come between two calls of one conversation, unless all is rejected. */
const MAX_REJECTIONS = 10_000;

/** One agent, in one session of one customer. Tools and capture each keep their own part here. */
export interface Conversation {
  tools?: { readonly bytes: number };
  calls?: { readonly bytes: number };
}

/** Holds conversations within a number of bytes. The one that was used longest ago goes first. */
export class Conversations {
  readonly #held = new Map<string, { conversation: Conversation; bytes: number }>();
  #total = 0;

  /** Lets `change` work on a conversation, and then weighs it again. */
  use<Result>(key: string, change: (conversation: Conversation) => Result): Result {
    const held = this.#held.get(key) ?? { conversation: {}, bytes: 0 };
    this.#held.delete(key);
    this.#held.set(key, held);
    try {
      return change(held.conversation);
    } finally {
      const { tools, calls }: Conversation = held.conversation;
      const bytes = CONVERSATION_BYTES + (tools?.bytes ?? 0) + (calls?.bytes ?? 0);
      // An `onError` that records may have pushed this conversation out meanwhile.
      if (this.#held.get(key) === held) this.#total += bytes - held.bytes;
      held.bytes = bytes;
      for (const [oldKey, old] of this.#total > MAX_CONVERSATIONS_BYTES ? this.#held : []) {
        this.#held.delete(oldKey);
        this.#total -= old.bytes;
        if (this.#total <= MAX_CONVERSATIONS_BYTES) break;
      }
    }
  }
}

interface Waiter {
  key: string;
  customer: string;
  since: number;
}

/** The sessions whose block is open and has yet to make a model call, oldest first. */
export class WaitingSessions {
  readonly #waiters = new Map<string, Waiter>();

  /** Gives the function that ends this wait. */
  add(session: { sessionKey: string; customerAccountId: string }): (() => void) | undefined {
    const { sessionKey: key, customerAccountId: customer } = session;
    if (this.#waiters.has(key)) return undefined;
    const waiter = { key, customer, since: performance.now() };
    this.#waiters.set(key, waiter);
    if (this.#waiters.size > MAX_WAITING_SESSIONS) this.remove(this.#waiters.keys().next().value);
    return () => this.#waiters.get(key) === waiter && this.remove(key);
  }

  remove(key = ''): void {
    this.#waiters.delete(key);
  }

  /** The one that has waited longest, of any customer but this one. */
  longest(butCustomer: string): Waiter | undefined {
    for (const waiter of this.#waiters.values()) if (waiter.customer !== butCustomer) return waiter;
    return undefined;
  }
}

/** The latest events that were rejected, so that nothing more refers to them. */
export class Rejections {
  count = 0;
  readonly #spans = new Set<string>();

  add(spanId: string): void {
    this.count++;
    this.#spans.add(spanId);
    if (this.#spans.size > MAX_REJECTIONS)
      this.#spans.delete(this.#spans.keys().next().value ?? '');
  }

  /** A test for a span that may have been rejected since `count` was `seen`, if any has. */
  since(seen: number): ((spanId: string) => boolean) | undefined {
    if (seen === this.count) return undefined;
    return (spanId) => this.count - seen > MAX_REJECTIONS || this.#spans.has(spanId);
  }
}
