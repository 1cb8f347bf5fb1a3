import type { AiAttribute } from '../protocol/ai-events.js';
import type { Conversation } from './conversations.js';
import type { Trace } from './trace.js';

/** Where a session keeps its scope. Registered, since the capture entry may be another copy's. */
export const SCOPE = Symbol.for('nexus.scope');

/** What a session handle stands for: a trace, and perhaps one agent in it. */
export interface SessionScope {
  trace: Trace;
  /** What every event of an agent's handle carries. */
  agent?: AiAttribute;
}

export function useConversation<Result>(
  { trace, agent }: SessionScope,
  change: (conversation: Conversation) => Result,
): Result {
  return trace.host.conversations.use(`${trace.sessionKey}\n${agent?.agent ?? ''}`, change);
}
