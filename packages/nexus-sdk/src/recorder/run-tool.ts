import {
  type AiAttribute,
  type AiEvent,
  OMITTED_MARKER,
  toolCalledEvent,
  toolResultEvent,
} from '../protocol/ai-events.js';
import type { NexusError } from '../protocol/errors.js';
import { toJsonValue } from '../protocol/to-json-value.js';
import { type SessionScope, useConversation } from './session-scope.js';
import { addTool, forgetTool, type ToolEntry, toolSignature } from './tool-calls.js';
import type { ToolRun } from './types.js';

/** Records the event of `value`, or of a marker in its place. Resolves to whether it was stored. */
async function record(
  { trace, agent }: SessionScope,
  eventOf: (value: unknown) => AiEvent,
  value: unknown,
  ai?: AiAttribute,
): Promise<boolean> {
  const { host } = trace;
  const write = (event: AiEvent) =>
    trace.write(event, host.capture.body(trace.sessionId, event), { ...agent, ...ai }).stored;
  try {
    let stored: Promise<unknown>;
    try {
      stored = write(eventOf(toJsonValue(value)));
    } catch (error) {
      const { reason = 'payload_type' } = error as NexusError;
      stored = write(eventOf({ [OMITTED_MARKER]: { reason } }));
      host.onError(error);
    }
    await stored;
    return true;
  } catch (error) {
    host.onError(error);
    return false;
  }
}

function begin(scope: SessionScope, { name, arguments: args, callId }: ToolRun): ToolEntry {
  const signature = toolSignature(name, args);
  return useConversation(scope, (conversation) => {
    const open = conversation.tools.filter(({ state }) => state === 'open');
    const joined =
      open.find(({ id }) => id === callId) ?? open.find((tool) => tool.signature === signature);
    if (joined) {
      joined.state = 'running';
      return joined;
    }
    const id = callId ?? scope.trace.host.ids.hex(8);
    record(scope, (value) => toolCalledEvent({ callId: id, name, arguments: value }), args);
    forgetTool(conversation, id);
    const own = { at: performance.now(), hasRandomId: id !== callId };
    return addTool(conversation, { id, signature, state: 'running', own });
  });
}

export function runTool(
  scope: SessionScope,
  run: ToolRun,
  fn: (call: { callId: string }) => unknown,
): unknown {
  const entry = begin(scope, run);
  const call = { callId: entry.id as string, name: run.name };
  const startedAt = performance.now();

  function end(key: 'result' | 'error', outcome: unknown): unknown {
    const ai = { duration_ms: Math.round(performance.now() - startedAt) };
    const eventOf = (value: unknown) => toolResultEvent({ ...call, [key]: value }, key === 'error');
    entry.state = 'done';
    record(scope, eventOf, outcome, ai).then((isStored) => {
      if (!isStored) entry.state = 'running';
    });
    if (key === 'error') throw outcome;
    return outcome;
  }

  let result: Partial<PromiseLike<unknown>> | undefined;
  try {
    result = fn({ callId: call.callId }) as typeof result;
  } catch (error) {
    end('error', error);
  }
  if (typeof result?.then !== 'function') return end('result', result);
  return Promise.resolve(result).then(
    (value) => end('result', value),
    (error) => end('error', error),
  );
}
