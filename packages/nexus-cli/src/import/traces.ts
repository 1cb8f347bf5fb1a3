// Sends each conversation as a trace of its session, and ties a sub-agent's to the call that started it.

import { NexusError, type Span } from '@rainlib/nexus-sdk';
import {
  type AiAttribute,
  addAiAttribute,
  aiAttribute,
  replaySpanFromText,
} from '@rainlib/nexus-sdk/internal';
import type { Problems } from '../client/problems.js';
import type { UploadEvent } from '../client/upload.js';
import type { Draft } from './conversation.js';
import type { EarlierImports, FormerPlace, StoredTrace } from './earlier-imports.js';
import type { Progress } from './format.js';
import { type ImportIds, importIds } from './session-ids.js';

/** A sub-agent's log may come before its parent's, so this much of their text waits for it. */
const MAX_WAITING_LENGTH = 16 * 1024 * 1024;

/** The agent under which a branch that the user took back is shown. */
const REWOUND_AGENT = 'rewound';

interface Trace {
  stored: StoredTrace;
  start: Pick<AiAttribute, 'parent_call' | 'parent'>;
}

function keyOf(...names: (string | undefined)[]): string {
  return JSON.stringify(names);
}

function lengthOf({ events }: Draft): number {
  return events.reduce((sum, { body }) => sum + body.length, 0);
}

export class Traces {
  /** By session and agent: the ID of the call that started it. */
  readonly #starts = new Map<string, string>();
  /** By session and call ID. An ID that several calls have stands for none of them. */
  readonly #calls = new Map<string, string | undefined>();
  /** The first piece of a log settles these for the others. */
  readonly #open = new WeakMap<Progress, Trace>();
  /** The sessions in which an earlier release gave some event's ID to another event. */
  readonly #parted = new Set<string>();
  readonly #waiting: Draft[] = [];
  #waitingLength = 0;

  constructor(
    private readonly earlier: EarlierImports,
    private readonly problems: Problems,
    private readonly customerAccountId: string,
  ) {}

  async add(draft: Draft): Promise<void> {
    this.#learn(draft);
    if (!draft.agent) return this.#send(draft);
    this.#waiting.push(draft);
    this.#waitingLength += lengthOf(draft);
    while (this.#waitingLength > MAX_WAITING_LENGTH) await this.#sendOldest();
  }

  async finish(): Promise<void> {
    while (this.#waiting.length > 0) await this.#sendOldest();
  }

  #learn({ sessionId, started, events }: Draft): void {
    if (!started) return;
    for (const [agent, callId] of started) this.#starts.set(keyOf(sessionId, agent), callId);
    for (const { callId, eventId } of events) {
      if (callId === undefined) continue;
      const key = keyOf(sessionId, callId);
      const isOnlyOne = !this.#calls.has(key) || this.#calls.get(key) === eventId;
      this.#calls.set(key, isOnlyOne ? eventId : undefined);
    }
  }

  async #sendOldest(): Promise<void> {
    const draft = this.#waiting.shift() as Draft;
    this.#waitingLength -= lengthOf(draft);
    await this.#send(draft);
  }

  async #send(draft: Draft): Promise<void> {
    const { sessionId, progress } = draft;
    const trace = (progress && this.#open.get(progress)) ?? (await this.#begin(draft));
    if (progress) this.#open.set(progress, trace);
    for (const event of this.#eventsOf(draft, trace)) await this.earlier.add(trace.stored, event);
    if (trace.stored.hasParted) this.#parted.add(sessionId);
  }

  /** Gives the events that can be stored, and reports the others. */
  *#eventsOf(draft: Draft, { start }: Trace): Generator<UploadEvent> {
    const { sessionId, agent, isOneRun, place, offset } = draft;
    const { operationId, traceId, customerAccountId, spanIdOf } = this.#idsOf(sessionId, agent);
    const owner = { ...start, agent, run: isOneRun ? spanIdOf(`${agent}.run`) : undefined };
    for (const [at, drafted] of draft.events.entries()) {
      const { body, message, tool, answers, callId, outcome, rewind, ...event } = drafted;
      const origin = `${place}: ${message === 0 ? '"system"' : `message ${message}`}`;
      // A refused event keeps its sequence, so that it fits in once the file is mended.
      const ids = {
        sessionId,
        traceId,
        spanId: spanIdOf(event.eventId),
        sequence: offset + at + 1,
      };
      let span: Span;
      try {
        span = replaySpanFromText({ ...event, ...ids, contentCapture: 'FULL' }, body);
      } catch (error) {
        if (!(error instanceof NexusError)) throw error;
        this.problems.add(origin, error.message, 1);
        continue;
      }
      const speaker = rewind ? { agent: REWOUND_AGENT, run: spanIdOf(`rewind.${rewind}`) } : owner;
      const link = { tool, answers: answers && spanIdOf(answers), outcome };
      addAiAttribute(span, aiAttribute({ ...speaker, ...link }));
      // It may have been stored before it was taken back.
      const onConflict = rewind ? () => {} : undefined;
      yield { operationId, customerAccountId, sessionId, span, origin, onConflict };
    }
  }

  async #begin(draft: Draft): Promise<Trace> {
    const { sessionId, agent, formerSession } = draft;
    const there = formerSession ? await this.earlier.find(this.#placeOf(formerSession)) : undefined;
    if (there?.earlier.size) return { stored: { ...there, hasParted: true }, start: {} };
    const stored = await this.earlier.findOwn(this.#placeOf(sessionId, agent));
    // Events never change, so a trace keeps the links that it was first stored with.
    const { first } = stored;
    if (first) return { stored, start: { parent_call: first.parentCall, parent: first.parent } };
    const callId = draft.parentCall ?? this.#starts.get(keyOf(sessionId, agent));
    const eventId = !this.#parted.has(sessionId) && this.#calls.get(keyOf(sessionId, callId));
    const parent = eventId ? this.#idsOf(sessionId, agent).spanIdOf(eventId) : undefined;
    return { stored, start: { parent_call: callId, parent } };
  }

  #placeOf(sessionId: string, agent?: string): FormerPlace {
    const { traceId, operationId } = this.#idsOf(sessionId, agent);
    return { traceId, operationId };
  }

  #idsOf(sessionId: string, agent: string | undefined): ImportIds {
    return importIds('import', { sessionId, customerAccountId: this.customerAccountId }, agent);
  }
}
