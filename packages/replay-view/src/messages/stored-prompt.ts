import {
  isJsonObject,
  type JsonObject,
  storedTurns,
  type Turns,
} from '@rainlib/nexus-sdk/internal';
import { decodePayload } from '../decode.js';
import { parseExactJson } from '../exact-json.js';
import type { ReplayStep, ReplayView } from '../view.js';

export type PromptEvent = Pick<ReplayStep, 'type' | 'schema'> & { view: ReplayView };

/**
 * The messages that a request's own event stores. Those that it only refers to were stored with an
 * earlier request, so the work of reading all prompts is in line with what is stored.
 */
export interface StoredPrompt {
  /** Up to the end of the model's last turn. */
  earlier: PromptEvent[];
  /** What follows that turn, which every recorder writes as events too. */
  latest: PromptEvent[];
}

const prompts = new WeakMap<object, StoredPrompt | undefined>();

function bodyOf(step: ReplayStep | undefined): JsonObject | undefined {
  return step?.view?.kind === 'json' && isJsonObject(step.view.value) ? step.view.value : undefined;
}

function eventsOf(turns: Turns, from: number, to: number): PromptEvent[] {
  return Array.from({ length: to - from }, (_, at) => from + at).flatMap((at) => {
    try {
      return turns.events(at, at + 1).map(({ type, schema, payload }) => {
        return { type, schema, view: decodePayload(schema, payload) };
      });
    } catch {
      // One message of an unknown shape must not hide the others.
      return [];
    }
  });
}

function read(stored: JsonObject, pieces: unknown[]): StoredPrompt | undefined {
  try {
    const { api, body } = pieces.length > 0 ? Object(parseExactJson(pieces.join(''))) : stored;
    const turns = storedTurns(api, body);
    if (!turns) return undefined;
    const start = turns.startOfRun(turns.startOfRun(turns.length, true), false);
    return { earlier: eventsOf(turns, 0, start), latest: eventsOf(turns, start, turns.length) };
  } catch {
    // Request still shows such a body as it is.
    return undefined;
  }
}

/** Undefined unless the request and its pieces, which are among `steps`, can be read. */
export function promptOf(request: ReplayStep, steps: ReplayStep[]): StoredPrompt | undefined {
  const stored = bodyOf(request);
  if (!stored) return undefined;
  if (!prompts.has(stored)) {
    const spans = new Set(Array.isArray(stored.pieces) ? stored.pieces : []);
    const pieces = [...spans].map((id) => bodyOf(steps.find(({ spanId }) => spanId === id))?.text);
    if (pieces.includes(undefined)) return undefined;
    prompts.set(stored, read(stored, pieces));
  }
  return prompts.get(stored);
}
