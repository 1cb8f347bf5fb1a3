// A client may be both wrapped and tapped. The wrapper says which call is under way, and the tap
// records the rest of that call in its place.

import { type AsyncContext, asyncContext } from '../../recorder/ambient-session.js';
import type { ModelCall } from './model-call.js';

/** Unset until there is a tap, because a context in use slows every promise of the process. */
let context: AsyncContext<ModelCall> | undefined;

export function noteTap(): void {
  context ??= asyncContext('nexus.call');
}

export function asOuterCall<Result>(call: ModelCall, send: () => Result): Result {
  return context ? context.run(call, send) : send();
}

export function outerCall(): ModelCall | undefined {
  return context?.getStore();
}
