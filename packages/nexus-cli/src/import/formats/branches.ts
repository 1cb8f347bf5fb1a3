import { count } from '../../client/progress.js';
import type { Conversation, Turn } from '../format.js';

/**
 * Adds a log's turns to its conversation, and marks those that the user takes back. They keep their
 * places, because their tools did run, their tokens were billed, and they may be stored already.
 */
export class Branches {
  /** Where each prompt of the kept branch stands among all turns. */
  readonly #prompts: number[] = [];
  #added = 0;
  #rewinds = 0;

  constructor(readonly conversation: Conversation) {}

  /** How many prompts the kept branch has. */
  get depth(): number {
    return this.#prompts.length;
  }

  get isEmpty(): boolean {
    return this.#added === 0;
  }

  add(turn: Turn, isPrompt = false): void {
    if (isPrompt) this.#prompts.push(this.#added);
    this.#added++;
    this.conversation.turns.push(turn);
  }

  /** Keeps the first `depth` prompts, with their answers. */
  rewindTo(depth: number, time: unknown): void {
    const taken = this.#prompts.splice(Math.max(0, depth));
    if (taken[0] === undefined) return;
    this.#rewinds++;
    for (const turn of this.conversation.turns.slice(taken[0] - this.#added)) {
      turn.rewind ??= this.#rewinds;
    }
    // A turn that has been sent can no longer be marked, so the conversation says it too.
    const content = `The user went back by ${count(taken.length, 'prompt')} here.`;
    this.add({ message: { role: 'system', content }, time, isAdded: true });
  }
}
