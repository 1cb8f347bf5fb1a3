import { MAX_EVENTS_PER_TURN } from '../limits.js';
import type { Content, Message } from '../part.js';

/** Enough of a history's end to hold the model's last turn, and the one before it. */
const KEPT_TURNS = 2;

function bare({ role, content, name, tool_calls, tool_call_id, is_error }: Message): Message {
  return {
    role,
    content: content === undefined ? undefined : '',
    name: role === 'tool' ? name : undefined,
    tool_calls: tool_calls
      ?.slice(0, MAX_EVENTS_PER_TURN)
      .map((call) => ({ ...call, function: { name: call.function.name } })),
    tool_call_id,
    is_error,
  };
}

function bareEnd(messages: Message[] | undefined): Message[] | undefined {
  if (!messages) return undefined;
  const turns = messages.flatMap(({ role }, at) =>
    role === 'assistant' && messages[at - 1]?.role !== role ? [at] : [],
  );
  const start = Math.max(turns.at(-KEPT_TURNS) ?? 0, messages.length - MAX_EVENTS_PER_TURN);
  const prompt = start > 0 && messages[0]?.role === 'system' ? [messages[0]] : [];
  return [...prompt, ...messages.slice(start)].map(bare);
}

/**
 * Content without its text: the roles, tool names and call IDs that decide which events it gives.
 * It stands in for content that policy, erasure or retention took while its span was waiting.
 */
export function skeletonOf({ system, input, output, history, gaps }: Content): Content {
  return {
    system: bareEnd(system),
    input: bareEnd(input),
    output: output?.slice(0, MAX_EVENTS_PER_TURN).map(bare),
    history: bareEnd(history),
    gaps,
  };
}
