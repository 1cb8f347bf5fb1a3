import type { MappedEvent } from '@rainlib/nexus-sdk/capture';
import { reportsFailure } from '@rainlib/nexus-sdk/internal';
import { MAX_EVENTS_PER_TURN } from '../limits.js';
import type { Content, Message } from '../part.js';
import { callEvent, resultEvent, saidIn } from './messages.js';

/** Enough of a history's end to hold the model's last turn, and the one before it. */
const KEPT_TURNS = 2;

function bareEvent(event: MappedEvent): MappedEvent {
  const { role, call_id, name } = event.payload;
  const said = saidIn(event) === undefined ? undefined : '';
  if (event.type === 'tool.called') return callEvent(call_id, name, undefined);
  if (event.type === 'message.completed') return { ...event, payload: { role, content: said } };
  const failed = event.type === 'tool.failed' || reportsFailure(saidIn(event));
  return resultEvent(call_id, name, said, failed);
}

function bare({ role, events }: Message): Message {
  return { role, events: events.slice(0, MAX_EVENTS_PER_TURN + 1).map(bareEvent) };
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
