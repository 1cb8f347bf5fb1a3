// What a transcript knows of its tools: which call a result answers, and how the tool ended.

import { contentParts } from '@rainlib/nexus-replay-view';
import {
  type AiEvent,
  fieldsIn,
  isResult,
  type JsonObject,
  objectsIn,
  reportsFailure,
} from '@rainlib/nexus-sdk/internal';
import { SUCCEEDED } from './content.js';

/** `answers` is an event ID, since span IDs are made once the session has its name. */
export interface ToolLink {
  tool?: unknown;
  answers?: string | undefined;
}

interface OpenCalls {
  /** The reply that made them. */
  reply: number;
  /** How many results they have had that fitted more than one of them. */
  unplaced: number;
  calls: { name: unknown; eventId: string }[];
}

/** Models seldom reuse an ID within a reply. Past this many, no result is matched by its name. */
const MAX_CALLS_OF_ONE_ID = 256;

/** Takes a conversation's events in order, and links a result where only one call fits. */
export class ToolLinks {
  readonly #open = new Map<unknown, OpenCalls>();
  #reply = 0;

  add(event: AiEvent, eventId: string): ToolLink {
    const { call_id: id, name, role } = event.payload;
    if (event.type === 'tool.called') {
      // A later reply takes the ID over from a call that was never answered.
      const open = this.#open.get(id);
      if (open?.reply === this.#reply) open.calls.push({ name, eventId });
      else this.#open.set(id, { reply: this.#reply, unplaced: 0, calls: [{ name, eventId }] });
      return { tool: name };
    }
    if (isResult(event) || role === 'user') this.#reply++;
    return isResult(event) ? this.#answer(id, name) : {};
  }

  #answer(id: unknown, name: unknown): ToolLink {
    const open = this.#open.get(id);
    if (!open || open.calls.length > MAX_CALLS_OF_ONE_ID) return { tool: name };
    const named = open.calls.filter((call) => call.name === name);
    const [call, ...others] = named.length > 0 ? named : open.calls;
    if (others.length > 0) open.unplaced++;
    else open.calls = open.calls.filter((each) => each !== call);
    if (open.unplaced >= open.calls.length) this.#open.delete(id);
    const isOneTool = others.every((other) => other.name === call?.name);
    const answers = others.length === 0 ? call?.eventId : undefined;
    return { tool: name ?? (isOneTool ? call?.name : undefined), answers };
  }
}

/** Whether a block is a result that Anthropic's or the AI SDK's own flag calls a success. */
function isFlaggedGood({ type, is_error, isError, output }: JsonObject): boolean {
  const isHosted = String(type).endsWith('_tool_result');
  return isHosted || (is_error ?? isError) === false || typeof fieldsIn(output).type === 'string';
}

/** Tells whether a message, in a shape that capture reads, says that a call's tool ended well. */
function successesIn(message: unknown): (callId: unknown) => boolean {
  const { type, status, content } = fieldsIn(message);
  // The provider ran this tool itself, and reports on it.
  if (String(type).endsWith('_call') && status === 'completed') return () => true;
  // LangChain's `status`, in each of the ways that it saves a message.
  const saved = objectsIn([message].flat(2)).map((each) => each.kwargs ?? each.data ?? each);
  if (saved.some((fields) => fieldsIn(fields).status === 'success')) return () => true;
  const good = objectsIn(content).filter(isFlaggedGood);
  const ids = new Set(good.map((block) => block.tool_use_id ?? block.toolCallId));
  return (callId) => ids.has(callId);
}

function startsWith(result: unknown, prefix: string | undefined): boolean {
  if (!prefix) return false;
  const [first] = contentParts(result);
  return first?.kind === 'text' && first.text.startsWith(prefix);
}

function asFailure(event: AiEvent): AiEvent {
  const fields = Object.entries(event.payload).map(([key, value]) => [
    key === 'result' ? 'error' : key,
    value,
  ]);
  return { ...event, type: 'tool.failed', payload: Object.fromEntries(fields) };
}

/** Makes each result of a turn a failure, a success, or one of which nobody knows. */
export function withOutcomes(
  events: AiEvent[],
  { message, toolFailed }: { message: unknown; toolFailed?: boolean | undefined },
  errorPrefix: string | undefined,
): (AiEvent & { outcome?: 'unknown' })[] {
  if (!events.some(isResult)) return events;
  const hasSucceeded = successesIn(message);
  return events.map((event) => {
    if (event.type !== 'tool.completed') return event;
    const { call_id: callId, result } = event.payload;
    if (startsWith(result, errorPrefix) || (toolFailed ?? reportsFailure(result))) {
      return asFailure(event);
    }
    const isKnown = toolFailed === false || SUCCEEDED in event || hasSucceeded(callId);
    return isKnown ? event : { ...event, outcome: 'unknown' };
  });
}
