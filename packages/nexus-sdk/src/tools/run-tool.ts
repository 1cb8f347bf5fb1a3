import {
  type AiAttribute,
  type AiEvent,
  OMITTED_MARKER,
  toolCalledEvent,
  toolResultEvent,
} from '../protocol/ai-events.js';
import { NexusError } from '../protocol/errors.js';
import { toJsonValue } from '../protocol/to-json-value.js';
import { type Block, currentBlock, runBlock, UNCERTAIN_SESSION_FIX } from '../session/blocks.js';
import type { ToolRun } from '../session/events.js';
import { type SessionScope, useConversation } from '../session/trace.js';
import { type ToolEntry, toolSignature, toolsOf } from './tool-calls.js';

const ABANDONED = { name: 'Abandoned', message: 'the recorder closed before the tool ended' };

/** Records the event of `value`, or of a marker in its place. Resolves to whether it was stored. */
async function record(
  { trace, agent }: SessionScope,
  keepsContent: boolean,
  eventOf: (value: unknown) => AiEvent,
  value: unknown,
  ai?: AiAttribute,
): Promise<boolean> {
  const { host } = trace;
  function write(kept: unknown): Promise<unknown> {
    const event = eventOf(kept);
    const body = keepsContent ? host.capture.body(trace.sessionId, event) : undefined;
    return trace.keep(event, body ?? { contentCapture: 'DISABLED' }, { ...agent, ...ai }).stored;
  }
  try {
    let stored: Promise<unknown>;
    try {
      stored = write(toJsonValue(value));
    } catch (error) {
      const { reason = 'payload_type' } = error as NexusError;
      stored = write({ [OMITTED_MARKER]: { reason } });
      host.onError(error);
    }
    await stored;
    return true;
  } catch (error) {
    host.onError(error);
    return false;
  }
}

/** Joins the model's call, or records one. A tool that may be another user's keeps no content. */
function begin(
  scope: SessionScope,
  { name, arguments: args, callId }: ToolRun,
  block: Block | undefined,
): { entry: ToolEntry; keepsContent: boolean } {
  const { host } = scope.trace;
  const signature = toolSignature(name, args);
  return useConversation(scope, (conversation) => {
    const tools = toolsOf(conversation);
    const joined = tools.join(callId, signature, block?.hasTurnedAway);
    if (joined) {
      joined.state = 'running';
      return { entry: joined, keepsContent: true };
    }
    const id = callId ?? host.ids.hex(8);
    const keepsContent = !(block?.isOver && block.first);
    const eventOf = (value: unknown) => toolCalledEvent({ callId: id, name, arguments: value });
    record(scope, keepsContent, eventOf, args);
    const own = { at: performance.now(), hasRandomId: id !== callId };
    const entry: ToolEntry = { id, signature, state: 'running', own };
    if (keepsContent) tools.start(entry);
    else
      host.tellOnce(new NexusError('CAPTURE_SESSION_UNCERTAIN', `a tool ${UNCERTAIN_SESSION_FIX}`));
    return { entry, keepsContent };
  });
}

export function runTool(
  scope: SessionScope,
  run: ToolRun,
  fn: (call: { callId: string }) => unknown,
): unknown {
  const { host, sessionKey } = scope.trace;
  const ambient = currentBlock();
  const block = ambient?.scope?.trace.sessionKey === sessionKey ? ambient : undefined;
  const { entry, keepsContent } = begin(scope, run, block);
  const call = { callId: entry.id as string, name: run.name };
  const startedAt = performance.now();
  const abandon = () => end('error', ABANDONED, 'abandoned');
  host.open.add(abandon);

  function end(key: 'result' | 'error', outcome: unknown, finish?: 'abandoned'): void {
    if (!host.open.delete(abandon)) return;
    const ai = { duration_ms: Math.round(performance.now() - startedAt), finish };
    const eventOf = (value: unknown) => toolResultEvent({ ...call, [key]: value }, key === 'error');
    entry.state = 'done';
    record(scope, keepsContent, eventOf, outcome, ai).then((isStored) => {
      if (!isStored) entry.state = 'running';
    });
  }

  function succeed(value: unknown): unknown {
    end('result', value);
    return value;
  }

  function fail(error: unknown): never {
    end('error', error);
    throw error;
  }

  const start = () => fn({ callId: call.callId }) as Partial<PromiseLike<unknown>> | undefined;
  let result: ReturnType<typeof start>;
  try {
    result = block && keepsContent ? runBlock(block, start) : start();
  } catch (error) {
    fail(error);
  }
  if (typeof result?.then !== 'function') return succeed(result);
  return Promise.resolve(result)
    .then(succeed, fail)
    .finally(() => host.spooled());
}
