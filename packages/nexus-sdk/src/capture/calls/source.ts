import { type Block, currentBlock } from '../../session/blocks.js';
import { SCOPE, type SessionScope } from '../../session/trace.js';
import type { CallBody } from '../parts/call-body.js';
import type { ModelApi } from '../providers/provider.js';
import { type Thread, threadOf } from './claim.js';
import type { CallRequest } from './model-call.js';
import type { Faults, SessionSource } from './options.js';
import { Turns } from './turns.js';

/** `block` is set if the session came from the context, and so is not certain. */
export interface Picked {
  scope: SessionScope;
  block: Block | undefined;
}

export function pickSession<Call>(source: SessionSource<Call>, call: Call): Picked | undefined {
  const block = currentBlock();
  const reads = block?.reads;
  const session = typeof source === 'function' ? source(call) : source;
  if (!session) return undefined;
  const scope: SessionScope | undefined = session[SCOPE];
  if (!scope) {
    throw new TypeError('capture needs a session from recorder.session(), not a promise or an ID');
  }
  const isAmbient = block?.reads !== reads && block?.scope?.trace === scope.trace;
  return { scope, block: isAmbient ? block : undefined };
}

export function tellNoSession(faults: Faults): void {
  faults.tellOnce('CAPTURE_NO_SESSION', 'a model call had no session; make it inside withSession');
}

/** Stands for a conversation that could not be read, which continues nothing that is known. */
const UNREAD: Thread = {
  question: '',
  asked: '',
  instructions: '',
  continues: undefined,
  continuesId: false,
  answers: [],
  results: '',
};

/** A request is still recorded whole if the conversation in it cannot be read. */
export function readCall(
  api: ModelApi,
  body: CallBody,
  faults: Faults,
): { request: CallRequest; thread: Thread } {
  const read = faults.guard(() => {
    const turns = new Turns(api.readPrompt(body.value));
    return { turns, thread: threadOf(turns) };
  });
  const { model } = api.readRequest(body.value);
  return { request: { body, model, turns: read?.turns }, thread: read?.thread ?? UNREAD };
}
