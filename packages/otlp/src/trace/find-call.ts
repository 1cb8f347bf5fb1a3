// Models reuse call IDs, and some libraries export none, so a call is found by all that is known.

import type { KnownCall } from './session-state.js';

/** What a tool's span, or a result in a request, says of its call. */
export interface Sought extends Pick<KnownCall, 'name' | 'values' | 'speaker' | 'run'> {
  id: string | undefined;
}

type Test = (call: KnownCall) => unknown;

/** The calls that fit best. Each test narrows them, unless it would leave none. */
function bestOf(calls: KnownCall[], sought: Sought, ...more: Test[]): KnownCall[] {
  const tests: Test[] = [
    (call) => sought.run && call.run === sought.run,
    (call) => call.speaker === sought.speaker,
    (call) => call.name === sought.name,
    (call) => sought.values && call.values === sought.values,
    ...more,
  ];
  const best = tests.reduce((left, test) => (left.some(test) ? left.filter(test) : left), calls);
  // Within a run, a reply that uses an ID again has left the earlier call behind.
  const last = best.at(-1) as KnownCall;
  const isLeft = (call: KnownCall) =>
    call.id === last.id &&
    call.at !== last.at &&
    (call.values === last.values || (call.run !== undefined && call.run === last.run));
  return best.filter((call) => !isLeft(call));
}

/** Of calls that ask the same, the first will do. Among any others, the choice is a guess. */
function areAlike(calls: KnownCall[]): boolean {
  const [first] = calls as [KnownCall];
  return calls.every(
    (call) =>
      call === first ||
      (call.values !== '' &&
        call.values === first.values &&
        call.name === first.name &&
        call.run === first.run),
  );
}

function firstOf(calls: KnownCall[]): KnownCall | undefined {
  if (!areAlike(calls)) for (const call of calls) call.isDoubtful = true;
  return calls[0];
}

function mayBeNamed(call: KnownCall, { name }: Sought): boolean {
  return name === undefined || call.name === undefined || call.name === name;
}

/**
 * The call that a tool's span ran. It is `several` if the span has no ID and fits more than one.
 * `cameLate` says that a later model call is stored, so that its call may be done.
 */
export function callOfSpan(
  calls: KnownCall[],
  sought: Sought,
  { hasSpan, cameLate }: { hasSpan: Test; cameLate: boolean },
): KnownCall | 'several' | undefined {
  const { id, name, values } = sought;
  const isWaiting = (call: KnownCall) => !call.done && !hasSpan(call);
  const withId = calls.filter((call) => call.id === id && !(call.done && call.fromSpan));
  const open = withId.filter((call) => !call.done);
  if (open.length > 0) return firstOf(bestOf(open, sought, isWaiting));
  const done = withId.filter((call) => mayBeNamed(call, sought));
  if (done.length > 0) return firstOf(bestOf(done, sought));

  // Where the model gives no IDs, a framework may make up one for the span and another for the call.
  const named = calls.filter(
    (call) =>
      call.name === name &&
      (!call.fromSpan || call.paused) &&
      (!id || !values || call.values === values),
  );
  const waiting = bestOf(named.filter(isWaiting), sought);
  if (waiting.length === 0) return cameLate ? bestOf(named, sought).at(-1) : undefined;
  const hasOneId = waiting.every((call) => call.id === waiting[0]?.id);
  return hasOneId || areAlike(waiting) ? firstOf(waiting) : 'several';
}

/** The call that a result answers. `sought` has the arguments of the request's own call for it. */
export function callOfResult(
  calls: KnownCall[],
  sought: Sought,
  hasSpan: Test,
): KnownCall | undefined {
  const { id, name, values } = sought;
  // A tool may have been given other arguments than the model's. A call that no span ran was not.
  const fits = (call: KnownCall) =>
    call.done || hasSpan(call) || !values || !call.values || call.values === values;
  const awaited = calls.filter((call) => (!call.done || call.unsent) && fits(call));
  const choices = [
    awaited.filter((call) => (id ? call.id === id : mayBeNamed(call, sought))),
    calls.filter((call) => call.done && call.id === (id ?? name)),
    awaited.filter((call) => call.name === name && (call.fromSpan || call.id === name)),
  ];
  return firstOf(bestOf(choices.find((some) => some.length > 0) ?? [], sought));
}
