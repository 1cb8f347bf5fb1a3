import { type MappedEvent, mapOpenAIMessage } from '@rainlib/nexus-sdk/capture';
import { newEvents, OMITTED_MARKER, Turns } from '@rainlib/nexus-sdk/internal';
import { MAX_EVENTS_PER_TURN } from '../limits.js';
import type { Content, Message } from '../part.js';
import { digestOf } from '../read/values.js';
import type { Speaker } from './memory.js';

/** Stands for arguments or a result that the library left out, where null would be a claim. */
export const NOT_EXPORTED = { [OMITTED_MARKER]: { reason: 'not_exported' } };

/** The digests of about a hundred system messages. A longer prompt is recorded with every call. */
const MAX_INSTRUCTIONS_LENGTH = 4096;

/** An event, and the message that it is from. */
export interface NewEvent {
  message: Message;
  event: MappedEvent;
}

export function digestOfMessages(messages: Message[]): string {
  return digestOf(JSON.stringify(messages.map(({ role, content }) => [role, content])));
}

/** The messages of a request, opening with its system prompt wherever the dialect put that. */
export function wholeInput({ system = [], input = [] }: Content): Message[] {
  const isRepeated = digestOfMessages(system) === digestOfMessages(input.slice(0, system.length));
  return isRepeated ? input : [...system, ...input];
}

export function eventsOf({ tool_calls, ...message }: Message): MappedEvent[] {
  const calls = tool_calls?.map(({ id, function: { name, arguments: args = NOT_EXPORTED } }) => ({
    id,
    function: { name, arguments: args },
  }));
  return mapOpenAIMessage({ ...message, tool_calls: calls });
}

/** The rule remembers the payloads that it saw, so it is shown a digest in place of each. */
function disguised(message: Message): (MappedEvent & NewEvent)[] {
  const digest = digestOfMessages([message]);
  return eventsOf(message).map((event) => {
    const payload = { call_id: event.payload.call_id, digest };
    return { ...event, payload, message, event };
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
): NewEvent[] {
  const { events, call } = newEvents(
    new Turns({
      messages: input,
      roleOf: (message) => (message as Message).role,
      map: (message) => disguised(message as Message),
    }),
    speaker.last && { ...speaker.last, openCalls: new Set(open) },
  );
  const { openCalls, ...last } = call;
  speaker.last = {
    ...last,
    instructions: last.instructions.slice(0, MAX_INSTRUCTIONS_LENGTH),
    sent: last.sent.slice(0, MAX_EVENTS_PER_TURN),
    unanswered: failed,
  };
  return events as (MappedEvent & NewEvent)[];
}

/** The name of each tool that a request calls, by call ID. A result often has only the ID. */
export function toolNames(input: Message[]): Map<string | undefined, string | undefined> {
  const calls = input.flatMap((message) => message.tool_calls ?? []);
  return new Map(calls.map((call) => [call.id, call.function.name]));
}
