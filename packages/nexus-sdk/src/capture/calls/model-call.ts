import {
  type AiAttribute,
  type AiEvent,
  CHAT_SCHEMA,
  modelFailedEvent,
} from '../../protocol/ai-events.js';
import type { JsonObject } from '../../protocol/json-object.js';
import type { ReplyReader } from '../apis/model-api.js';
import type { MappedEvent } from '../mappers/events.js';
import type { CallBody } from '../parts/call-body.js';
import { maskSecrets } from '../parts/credentials.js';
import { firstCodePoints } from '../parts/shrink.js';
import { aiAttribute, finishOf, tokenFields } from './ai-attribute.js';
import { writeBody } from './body-writer.js';
import { type CallMemory, callsOf } from './call-memory.js';
import { type EventWriter, eventWriter } from './event-writer.js';
import type { Failure } from './failure.js';
import { isResult, type LastCall, newEvents, type Prompt } from './new-events.js';
import type { CaptureSession, Faults } from './options.js';
import { unrecordedOfReply, unrecordedOfRequest } from './tool-events.js';

/** Enough for any explanation, and less than a proxy's whole error page. */
const MAX_ERROR_CODE_POINTS = 2000;

/** How a call ended. */
export interface Ending {
  /** What came of the reply. */
  reply?: CallBody | undefined;
  /** Whether that is all that the model had to say. */
  isWhole?: boolean;
  isAbandoned?: boolean;
  /** The failure as the tap saw it. */
  failure?: Failure | undefined;
  /** What a client or framework threw, or a reply's own `error`. The wrappers record it as it is. */
  thrown?: unknown;
  /** Leaves out what was recorded while the stream was silent. */
  remainder?: ((events: MappedEvent[]) => MappedEvent[]) | undefined;
}

function asPartial({ type, schema, payload }: AiEvent): AiEvent {
  return {
    type: schema === CHAT_SCHEMA ? 'message.delta' : type,
    schema,
    payload: { ...payload, extra: { ...(payload.extra as JsonObject), incomplete: true } },
  };
}

/**
 * The record of one call to a model. No method throws or waits, so a fault in recording never
 * reaches the application, and the events keep the order of the calls that made them.
 */
export class ModelCall {
  readonly faults: Faults;
  /** The request's model. */
  model: unknown;
  /** Strings that must not show in an error's message, besides those masked in the request. */
  secrets = (): string[] => [];
  /** Unset for a call that another process began. */
  startedAt: number | undefined = performance.now();
  readonly #session: CaptureSession;
  readonly #writer: EventWriter;
  readonly #api: ReplyReader;
  /** Unset if only the conversation is recorded. */
  #id: string | undefined;
  #state: LastCall | undefined;
  #firstOutputAt: number | undefined;
  #masked: string[] = [];
  #hasRequest = false;
  #isOver = false;

  constructor(session: CaptureSession, api: ReplyReader, faults: Faults, keepsBodies = false) {
    this.faults = faults;
    this.#session = session;
    this.#api = api;
    this.#writer = eventWriter(session, faults);
    if (!keepsBodies) return;
    this.#id = this.#writer.scope?.trace.host.ids.hex(8);
    if (!this.#id)
      faults.tellOnce('CAPTURE_UNSUPPORTED', 'whole requests need a session from a recorder');
  }

  get keepsBodies(): boolean {
    return this.#id !== undefined;
  }

  get isOver(): boolean {
    return this.#isOver;
  }

  remember<Result>(change: (memory: CallMemory) => Result): Result | undefined {
    return this.faults.guard(() => this.#writer.remember((known) => change(callsOf(known))));
  }

  /** Records what is new in the request. */
  prompt(read: () => Prompt): void {
    this.#settleLastFailure();
    const events = this.faults.guard(() =>
      this.#writer.remember((conversation) => {
        const memory = callsOf(conversation);
        const { events: added, call } = newEvents(read(), memory.last);
        this.#state = memory.last = call;
        return unrecordedOfRequest(conversation, added);
      }),
    );
    for (const event of events ?? []) this.#writer.write(event, { call: this.#id });
  }

  #settleLastFailure(): void {
    this.remember((memory) => memory.settleFailure)?.();
  }

  request(body: CallBody): void {
    this.#masked = body.secrets;
    if (!this.#hasRequest) this.#writeBody('request', body, { call: this.#id });
    this.#hasRequest = true;
  }

  /** Gives the rest of this call to a tap further in, which sees each attempt as it is sent. */
  handOver(api: ReplyReader): ModelCall {
    const attempt = new ModelCall(
      this.#session,
      api,
      this.faults,
      this.#writer.scope !== undefined,
    );
    attempt.#state = this.#state;
    if (this.keepsBodies && this.#hasRequest && !this.#isOver) {
      attempt.#id = this.#id;
      attempt.#hasRequest = true;
    }
    attempt.#settleLastFailure();
    this.#isOver = true;
    return attempt;
  }

  sawOutput(): void {
    this.#firstOutputAt ??= performance.now();
  }

  /** Records text of a stream that may never end. It is a delta that the whole reply replaces. */
  partialReply(map: () => MappedEvent[]): void {
    if (this.#isOver) return;
    if (this.#state) this.#state.unanswered = true;
    for (const event of this.faults.guard(map) ?? []) {
      this.#writer.write(asPartial(event), { call: this.#id });
    }
  }

  /** Only the first ending counts. */
  end(ending: Ending): void {
    if (this.#isOver) return;
    this.#isOver = true;
    if (this.#state) this.#state.unanswered = !ending.isWhole;
    const hasOpenCalls = this.faults.guard(() => this.#writeReply(ending));
    const summary = this.faults.guard(
      () => ending.reply && this.#api.summarize(ending.reply.value),
    );
    const fields = {
      call: this.#id,
      model: summary?.model || this.model,
      duration_ms: this.#since(performance.now()),
      first_token_ms: this.#since(this.#firstOutputAt),
      ...(this.keepsBodies && tokenFields(summary?.usage)),
    };
    if (ending.failure || 'thrown' in ending) {
      const { failure, thrown } = ending;
      const error = failure && (this.keepsBodies || !thrown) ? this.#describe(failure) : thrown;
      const ai = this.keepsBodies ? aiAttribute(fields) : undefined;
      this.#writer.write(modelFailedEvent({ error, model: this.model }), ai);
    } else {
      const finish = ending.isAbandoned ? 'abandoned' : finishOf(summary?.finish, !!hasOpenCalls);
      this.#writeBody('reply', ending.reply, aiAttribute({ ...fields, finish }));
    }
  }

  /** Says whether the reply leaves a tool call without a result. */
  #writeReply({ reply, isWhole, remainder = (all) => all }: Ending): boolean {
    if (!reply) return false;
    const mapped = this.#api.mapReply(reply.value);
    const open = new Set<unknown>();
    for (const event of isWhole ? mapped : []) {
      if (event.type === 'tool.called') open.add(event.payload.call_id);
      else if (isResult(event)) open.delete(event.payload.call_id);
    }
    if (this.#state) this.#state.openCalls = open;
    const events = this.#writer.remember((conversation) =>
      unrecordedOfReply(
        conversation,
        isWhole ? mapped : remainder(mapped).map(asPartial),
        this.startedAt ?? Infinity,
      ),
    );
    for (const event of events) this.#writer.write(event, { call: this.#id });
    return open.size > 0;
  }

  #writeBody(kind: 'request' | 'reply', body: CallBody | undefined, ai: AiAttribute): void {
    const { scope } = this.#writer;
    if (!scope || !this.keepsBodies) return;
    this.faults.guard(() => writeBody(scope, this.faults, kind, { api: this.#api.name, body, ai }));
  }

  #since(time: number | undefined): number | undefined {
    if (time === undefined || this.startedAt === undefined) return undefined;
    return Math.round(time - this.startedAt);
  }

  #describe(failure: Failure): Failure {
    const secrets = [...this.#masked, ...(this.faults.guard(this.secrets) ?? [])];
    const masked = maskSecrets(failure.message, secrets);
    return { ...failure, message: firstCodePoints(masked, MAX_ERROR_CODE_POINTS) };
  }
}
