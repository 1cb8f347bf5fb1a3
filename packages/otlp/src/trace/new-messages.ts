import type { MappedEvent } from '@rainlib/nexus-sdk/capture';
import { newEvents, OMITTED_MARKER, Turns, toolEvent } from '@rainlib/nexus-sdk/internal';
import { MAX_EVENTS_PER_TURN } from '../limits.js';
import type { Content, Message } from '../part.js';
import { contentOf, saidIn } from '../read/messages.js';
import { digestOf } from '../read/values.js';
import type { Speaker } from './session-state.js';

/** Stands for arguments or a result that the library left out, where null would be a claim. */
export const NOT_EXPORTED = { [OMITTED_MARKER]: { reason: 'not_exported' } };

/** An event as it is recorded, with the message that it is from and the event as that has it. */
export interface MessageEvent extends MappedEvent {
  message: Message;
  given: MappedEvent;
}

export function digestOfMessages(messages: Message[]): string {
  return digestOf(JSON.stringify(messages.map((message) => [message.role, contentOf(message)])));
}

/** The messages of a request, opening with its system prompt wherever the dialect put that. */
export function wholeInput({ system = [], input = [] }: Content): Message[] {
  const isRepeated = digestOfMessages(system) === digestOfMessages(input.slice(0, system.length));
  return isRepeated ? input : [...system, ...input];
}

/** A message's events, with a stand-in for each field that the library left out. */
export function eventsOf(message: Message): MessageEvent[] {
  return message.events.map((given) => {
    const { type, payload } = given;
    const said = saidIn(given);
    const value = said === undefined && type === 'tool.called' ? NOT_EXPORTED : said;
    const event =
      type === 'message.completed'
        ? { ...given, payload: { ...payload } }
        : toolEvent(type, { id: payload.call_id, name: payload.name, value });
    return { ...event, message, given };
  });
}

/**
 * What is new in a request, by the rule that capture follows. The call is remembered as the
 * speaker's last. `open` has the IDs of the tool calls for which the speaker awaits a result.
 */
export function newInRequest(
  input: Message[],
  speaker: Speaker,
  { open, failed }: { open: string[]; failed: boolean },
): MessageEvent[] {
  const { events, call } = newEvents(
    new Turns({
      messages: input,
      roleOf: (message) => (message as Message).role,
      map: (message) => eventsOf(message as Message),
    }),
    speaker.last && { ...speaker.last, openCalls: new Set(open) },
  );
  // Heeding the prefill would renumber a call's events, and a second import must give the same.
  const { openCalls, prefill, ...last } = call;
  speaker.last = {
    ...last,
    sent: last.sent.slice(0, MAX_EVENTS_PER_TURN),
    unanswered: failed,
  };
  return events as MessageEvent[];
}
