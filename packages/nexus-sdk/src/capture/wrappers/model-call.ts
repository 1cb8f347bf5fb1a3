import { NexusError } from '../../protocol/errors.js';
import type { JsonObject } from '../../protocol/json-object.js';
import { toJsonValue } from '../../protocol/to-json-value.js';
import type { MappedEvent } from '../mappers/events.js';
import { type LastCall, newEvents, type Prompt } from './new-events.js';

/** What a wrapper needs of a recorder's session. */
export interface CaptureSession {
  record(event: { type: string; schema: string; payload?: unknown }): Promise<unknown>;
}

/** A session, or a function that picks one for each call. With none, the call is not recorded. */
export type SessionSource<Call = JsonObject> =
  CaptureSession | ((call: Call) => CaptureSession | undefined);

export interface CaptureOptions {
  /** Hears of anything that could not be recorded. The default is `console.warn`. */
  onError?: ((error: unknown) => void) | undefined;
}

type Entry = { type: string; schema: string; payload?: JsonObject };

const lastCalls = new WeakMap<CaptureSession, LastCall>();

function warn(error: unknown): void {
  console.warn(`Nexus could not record part of a model call: ${error}`);
}

/**
 * The record of one call to a model. No method throws or waits, so a fault in recording never
 * reaches the application, and the events keep the order of the calls that made them.
 */
export class ModelCall {
  readonly #onError: (error: unknown) => void;
  #session: CaptureSession | undefined;
  #state: LastCall | undefined;
  #model: unknown;

  constructor({ onError = warn }: CaptureOptions) {
    this.#onError = onError;
  }

  /** Runs a step of recording, and hands whatever it throws to `onError`. */
  guard(step: () => void): void {
    try {
      step();
    } catch (error) {
      this.#report(error);
    }
  }

  start<Call>(
    source: SessionSource<Call>,
    call: Call,
    read: () => Prompt & { model: unknown },
  ): void {
    this.guard(() => {
      const session = typeof source === 'function' ? source(call) : source;
      if (!session) return;
      if (typeof session.record !== 'function') {
        throw new TypeError(
          'capture needs a session from recorder.session(), not a promise or an ID',
        );
      }
      this.#session = session;
      const prompt = read();
      this.#model = prompt.model;
      const { events, call: state } = newEvents(prompt, lastCalls.get(session));
      this.#state = state;
      lastCalls.set(session, state);
      for (const event of events) this.#record(event);
    });
  }

  reply(map: () => MappedEvent[]): void {
    this.#recordAll(false, () => {
      const events = map();
      const open = this.#state?.openCalls;
      for (const { type, payload } of events) {
        if (type === 'tool.called') open?.add(payload.call_id);
        else open?.delete(payload.call_id);
      }
      return events;
    });
  }

  /** Records what came of a stream that ended early. Its text is a delta that nothing completes. */
  partialReply(map: () => MappedEvent[]): void {
    this.#recordAll(true, () =>
      map().map(({ type, schema, payload }) => ({
        type: type === 'message.completed' ? 'message.delta' : type,
        schema,
        payload: { ...payload, extra: { ...(payload.extra as JsonObject), incomplete: true } },
      })),
    );
  }

  fail(error: unknown): void {
    const payload = { error, model: this.#model };
    this.#recordAll(true, () => [{ type: 'model.failed', schema: 'ai.chat.v1', payload }]);
  }

  #recordAll(unanswered: boolean, map: () => Entry[]): void {
    if (!this.#session) return;
    if (this.#state) this.#state.unanswered = unanswered;
    this.guard(() => {
      for (const event of map()) this.#record(event);
    });
  }

  async #record({ type, schema, payload }: Entry): Promise<void> {
    try {
      await this.#session?.record({ type, schema, payload: payload && toJsonValue(payload) });
    } catch (error) {
      this.#report(error);
      // A body that is too large or ill-formed still leaves its event in the timeline.
      const isBodyRefused = error instanceof NexusError && error.reason?.startsWith('payload_');
      if (isBodyRefused && payload) await this.#record({ type, schema });
    }
  }

  async #report(error: unknown): Promise<void> {
    try {
      await this.#onError(error);
    } catch {
      // The application's handler failed, and there is nobody left to tell.
    }
  }
}
