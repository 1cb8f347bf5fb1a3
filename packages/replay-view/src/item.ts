import {
  canonicalJson,
  isJsonObject,
  type JsonObject,
  outcomeDigest,
  outcomeDigests,
  toolSignature,
} from '@rainlib/nexus-sdk/internal';
import { stringifyExactJson } from './exact-json.js';
import type { FoldedStep } from './fold-deltas.js';
import type { ReplayStep, ToolView } from './view.js';

/** One thing that a session holds: an event, a streamed message, or a message within a request. */
export interface Item extends FoldedStep {
  /** The index of the step that began it. */
  index: number;
  step: ReplayStep;
  /** It went to a model, in the request of the call that it belongs to. */
  isInput: boolean;
  /** Its place does not say which turn it is of: it is history, or its request has not arrived. */
  isAdrift?: boolean;
  /** No event holds it, and `index` is that of the request that does. */
  isFromRequest?: true;
  /** The same message or call, as it was recorded first. */
  copyOf?: Item;
  /** The tool call that a request shows it to repeat or to answer. */
  namedCall?: ToolView | undefined;
}

/** Computes once for each object. Under Follow, a viewer reads the same ones again and again. */
export function remembered<Key extends object, Value>(
  compute: (key: Key) => Value,
): (key: Key) => Value {
  const values = new WeakMap<Key, Value>();
  return (key) => {
    if (!values.has(key)) values.set(key, compute(key));
    return values.get(key) as Value;
  };
}

/** As the recorder, which compares values, has them: with no number kept as it was spelled. */
function plain(value: unknown): unknown {
  return typeof value === 'string' ? value : JSON.parse(stringifyExactJson(value ?? null));
}

/** What calls with the same name and arguments share. */
export const signatureOf = remembered((call: ToolView) =>
  toolSignature(call.name, plain(call.value)),
);

/** An ID of this length was drawn at random, and not counted up as `call_0` is. */
const RANDOM_ID_CHARS = 16;

function argumentsOf({ value }: ToolView): JsonObject {
  const parsed: unknown = JSON.parse(canonicalJson(value) ?? '{}');
  return isJsonObject(parsed) ? parsed : {};
}

/** A framework may repair a call's arguments or fill in defaults. A short ID may be another call's. */
export function mayBeOneCall(a: ToolView, b: ToolView): boolean {
  if (a.callId !== b.callId || a.name !== b.name) return false;
  const [own, other] = [argumentsOf(a), argumentsOf(b)];
  const agrees = (key: string) =>
    !(key in other) || canonicalJson(own[key]) === canonicalJson(other[key]);
  return a.callId.length >= RANDOM_ID_CHARS || Object.keys(own).every(agrees);
}

const sentDigest = remembered((sent: ToolView) => outcomeDigest(plain(sent.value)));
const returnedDigests = remembered(({ value, phase }: ToolView) =>
  outcomeDigests(plain(value), phase === 'failed'),
);

/** Whether a model that was sent one value got all of another. */
export function isSameValue(sent: ToolView, returned: ToolView): boolean {
  if (sent.lacksBody || returned.lacksBody) return false;
  return returnedDigests(returned).includes(sentDigest(sent));
}
