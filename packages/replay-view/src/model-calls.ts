import type { AiMetadata } from '@rainlib/nexus-sdk';
import { isCallBookkeeping, REQUEST_SCHEMA } from '@rainlib/nexus-sdk/internal';
import { listAt } from './step.js';
import type { ReplayStep } from './view.js';

/** One call to a model, as the metadata of its events tells it. */
export interface ModelCall {
  /** The index of the step at which a viewer shows the call: the start of its reply, if it has one. */
  shownAt: number;
  /** The index of its `model.requested`. */
  requested?: number;
  /** The index of its `model.completed` or `model.failed`. */
  ended?: number;
  /** The indexes of its messages and tool events that came from the model, and did not go to it. */
  reply: number[];
  /** It failed, and a later call repeats its request. */
  isRetried?: boolean;
  /** The facts of its latest step. Its model, time and tokens are known once it has ended. */
  ai: AiMetadata;
}

function describeCall(steps: readonly ReplayStep[], indexes: number[]): ModelCall | undefined {
  const at = (index: number) => steps[index] as ReplayStep;
  const requested = indexes.find((index) => at(index).schema === REQUEST_SCHEMA);
  const ended = indexes.findLast((index) => /^model\.(completed|failed)$/.test(at(index).type));
  const spoken = indexes.filter((index) => !isCallBookkeeping(at(index).schema));
  // What comes before the request is its new input. With no request, only the last is surely reply.
  const reply = spoken.filter((index) => index > (requested ?? -1));
  const shownAt = reply.at(requested === undefined ? -1 : 0) ?? ended ?? requested;
  if (shownAt === undefined || (requested ?? ended) === undefined) return undefined;
  return { shownAt, requested, ended, reply, ai: at(ended ?? shownAt).ai };
}

/** Finds the model calls, each under its `shownAt`. It needs no body. */
export function findModelCalls(steps: readonly ReplayStep[]): Map<number, ModelCall> {
  const byCall = new Map<string | number, number[]>();
  steps.forEach(({ customer, ai, schema }, index) => {
    if (ai.call === undefined && !isCallBookkeeping(schema)) return;
    listAt(byCall, ai.call === undefined ? index : `${customer}\n${ai.call}`).push(index);
  });
  const calls = [...byCall.values()].flatMap((indexes) => describeCall(steps, indexes) ?? []);
  const retried = new Set(steps.map(({ customer, ai }) => ai.retries && customer + ai.retries));
  for (const call of calls) {
    const end = steps[call.ended ?? -1];
    call.isRetried = end?.type === 'model.failed' && retried.has(end.customer + end.spanId);
  }
  return new Map(calls.map((call) => [call.shownAt, call]));
}

/** Bookkeeping is hidden, unless it is all that there is to show of a call. */
export function isHidden(step: ReplayStep, index: number, calls: Map<number, ModelCall>): boolean {
  return isCallBookkeeping(step.schema) && !calls.has(index);
}
