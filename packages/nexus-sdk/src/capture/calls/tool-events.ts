// Leaves out the tool events of a request or reply that the session has recorded already.

import type { AiEvent } from '../../protocol/ai-events.js';
import type { Conversation } from '../../recorder/conversations.js';
import { addTool, type ToolEntry, toolSignature } from '../../recorder/tool-calls.js';
import { isResult } from './new-events.js';

function close(conversation: Conversation, id: unknown): void {
  conversation.tools = conversation.tools.filter((tool) => tool.id !== id || tool.state !== 'open');
}

export function unrecordedOfRequest(conversation: Conversation, events: AiEvent[]): AiEvent[] {
  return events.filter((event) => {
    if (!isResult(event)) return true;
    const id = event.payload.call_id;
    close(conversation, id);
    return !conversation.tools.some((tool) => tool.id === id && tool.state === 'done');
  });
}

/** Opens the reply's calls. `startedAt` is when the model was called. */
export function unrecordedOfReply(
  conversation: Conversation,
  events: AiEvent[],
  startedAt: number,
): AiEvent[] {
  const ofThisReply = new Set<ToolEntry>();
  return events.filter((event) => {
    const { call_id: id, name, arguments: args } = event.payload;
    if (isResult(event)) close(conversation, id);
    if (event.type !== 'tool.called') return true;
    const signature = toolSignature(name, args);
    const begun = conversation.tools.find(
      (tool) =>
        tool.own &&
        tool.own.at >= startedAt &&
        (tool.own.hasRandomId ? tool.signature === signature : tool.id === id),
    );
    const entry = begun ?? addTool(conversation, { id, signature, state: 'open' });
    ofThisReply.add(Object.assign(entry, { id, own: undefined }));
    conversation.tools = conversation.tools.filter(
      (tool) => tool.id !== id || ofThisReply.has(tool),
    );
    return !begun;
  });
}
