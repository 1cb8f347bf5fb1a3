import type { Conversation } from '../../recorder/conversations.js';
import { BodyMemory } from '../parts/body-memory.js';
import { RequestParser } from '../parts/request-parser.js';
import type { ModelCall } from './model-call.js';
import type { LastCall } from './new-events.js';

/** More jobs than one agent has waiting at once. */
const MAX_BACKGROUND_RESPONSES = 64;
/** Covers an open call, which holds no body. */
const BACKGROUND_BYTES = 1024;

/** What a conversation remembers of its model calls. */
export class CallMemory {
  last: LastCall | undefined;
  readonly bodies = new BodyMemory();
  readonly parser = new RequestParser();
  /** Requests that the spool has yet to accept or refuse. */
  unsettled = 0;
  /** By response ID: the call that waits for it, or null once it has ended. */
  readonly background = new Map<unknown, ModelCall | null>();
  /** Records a failure whose body is still being read, so that it stands before its retry. */
  settleFailure: (() => void) | undefined;

  get bytes(): number {
    const texts = this.last ? [this.last.instructions, ...this.last.sent] : [];
    const others = this.bodies.bytes + this.background.size * BACKGROUND_BYTES;
    return texts.reduce((sum, text) => sum + text.length, others);
  }

  noteBackground(responseId: unknown, call: ModelCall | null): void {
    this.background.set(responseId, call);
    if (this.background.size > MAX_BACKGROUND_RESPONSES) {
      this.background.delete(this.background.keys().next().value);
    }
  }
}

export function callsOf(conversation: Conversation): CallMemory {
  conversation.calls ??= new CallMemory();
  return conversation.calls as CallMemory;
}
