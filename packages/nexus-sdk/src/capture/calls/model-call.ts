import { type AiEvent, aiAttribute, CHAT_SCHEMA, isResult } from '../../protocol/ai-events.js';
import type { JsonObject } from '../../protocol/json-object.js';
import { UNCERTAIN_SESSION_FIX } from '../../session/blocks.js';
import type { Conversation } from '../../session/conversations.js';
import { useConversation } from '../../session/trace.js';
import { toolsOf } from '../../tools/tool-calls.js';
import type { CallBody } from '../parts/call-body.js';
import type { MappedEvent } from '../providers/events.js';
import { finishOf } from '../providers/index.js';
import type { ModelApi } from '../providers/provider.js';
import { readUsage } from '../providers/usage.js';
import { type CallHistory, callsOf } from './call-history.js';
import { CallWriter } from './call-writer.js';
import type { Claim } from './claim.js';
import type { Failure } from './failure.js';
import { type LastCall, newEvents } from './new-events.js';
import type { CaptureSettings, Faults } from './options.js';
import type { Turns } from './turns.js';

export interface CallRequest {
  body: CallBody;
  model: unknown;
  /** Unset if the conversation in it could not be read. */
  turns: Turns | undefined;
  /** What must not show in an error's message, besides what the body had. */
  secrets?: (() => string[]) | undefined;
}

/** How a call ended. */
export interface Ending {
  /** What came of the reply. */
  reply?: CallBody | undefined;
  /** Whether that is all that the model had to say. */
  isWhole?: boolean;
  isAbandoned?: boolean;
  failure?: Failure | undefined;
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

function openCallsIn(reply: MappedEvent[]): Set<unknown> {
  const open = new Set<unknown>();
  for (const event of reply) {
    if (event.type === 'tool.called') open.add(event.payload.call_id);
    else if (isResult(event)) open.delete(event.payload.call_id);
  }
  return open;
}

/**
 * The record of one call to a model. No method throws, so a fault in recording never reaches the
 * application. A call that another process began has no request, and no times.
 */
export class ModelCall {
  readonly claim: Claim;
  readonly api: ModelApi;
  readonly faults: Faults;
  /** Ends the call with what has come, when the recorder closes. Its reply's reader replaces it. */
  leave = (): unknown => this.end({ isAbandoned: true });
  /** Hears whether the reply that began is an answer, and not an error. */
  onReply: ((isAnswer: boolean) => void) | undefined;
  onOver: (() => void) | undefined;
  readonly #writer: CallWriter;
  readonly #model: unknown;
  readonly #secrets: () => string[];
  readonly #startedAt: number | undefined;
  readonly #onClose = (): unknown => this.leave();
  #unwritten: CallRequest | undefined;
  #state: LastCall | undefined;
  #firstOutputAt: number | undefined;
  #isOver = false;

  /** With `waits`, nothing is written until the reply begins, as for a call that is held. */
  constructor(
    claim: Claim,
    api: ModelApi,
    settings: CaptureSettings,
    request?: CallRequest,
    waits = false,
  ) {
    const { host } = claim.scope.trace;
    const [masked = [], others] = [request?.body.secrets, request?.secrets];
    this.claim = claim;
    this.api = api;
    this.faults = settings.faults;
    this.#writer = new CallWriter(claim.scope, settings);
    this.#model = request?.model;
    this.#secrets = () => [...masked, ...((others && this.faults.guard(others)) ?? [])];
    this.#startedAt = request && performance.now();
    this.#unwritten = request;
    host.open.add(this.#onClose);
    if (waits || claim.isHeld) this.#writer.occurredAt = host.ids.timestamp();
    else this.begin();
  }

  get isOver(): boolean {
    return this.#isOver;
  }

  /** A call that was turned away changes nothing that its conversation remembers. */
  remember<Result>(
    change: (history: CallHistory, all: Conversation) => Result,
  ): Result | undefined {
    if (!this.claim.settle()) return undefined;
    const use = () => useConversation(this.claim.scope, (all) => change(callsOf(all), all));
    return this.faults.guard(use);
  }

  /** Records the request and what is new in it, unless that is done. */
  begin(): void {
    const request = this.#unwritten;
    this.#unwritten = undefined;
    this.#writer.keepsContent = this.claim.settle();
    if (!this.#writer.keepsContent) {
      this.faults.tellOnce('CAPTURE_SESSION_UNCERTAIN', `a model call ${UNCERTAIN_SESSION_FIX}`);
    }
    if (!request) return;
    const { body, turns } = request;
    this.remember((history) => history.settleFailure)?.();
    const events = this.remember((history, conversation) => {
      if (!turns) return [];
      const { events: added, call } = newEvents(turns, history.last);
      this.#state = history.last = call;
      const tools = toolsOf(conversation);
      return added.filter((event) => !isResult(event) || tools.noteSent(event.payload.call_id));
    });
    for (const event of events ?? []) this.#writer.event(event);
    this.#writer.body('request', this.api.name, body);
    this.#writer.occurredAt = undefined;
  }

  sawOutput(): void {
    this.#firstOutputAt ??= performance.now();
  }

  /** Records text of a stream that may never end. It is a delta that the whole reply replaces. */
  partialReply(map: () => MappedEvent[]): void {
    if (this.#isOver || !this.claim.settle()) return;
    if (this.#state) this.#state.unanswered = true;
    for (const event of this.faults.guard(map) ?? []) this.#writer.event(asPartial(event));
  }

  /** Keeps the call open past a close, since another process may retrieve its result. */
  goesOnElsewhere(replyId: unknown): void {
    this.claim.scope.trace.host.open.delete(this.#onClose);
    this.claim.noteReply(undefined, replyId);
  }

  /** Ends the call with no further event, as when another record of it is kept. */
  discard(): void {
    this.#isOver = true;
    this.#unwritten = undefined;
    this.claim.scope.trace.host.open.delete(this.#onClose);
    this.onOver?.();
  }

  /** Only the first ending counts. */
  end(ending: Ending): void {
    if (this.#isOver) return;
    this.begin();
    this.discard();
    const { faults, api } = this;
    const { reply, isWhole, failure } = ending;
    const events = (reply && faults.guard(() => api.mapReply(reply.value))) ?? [];
    const summary = reply && faults.guard(() => api.summarize(reply.value));
    const openCalls = openCallsIn(isWhole ? events : []);
    if (this.#state) Object.assign(this.#state, { unanswered: !isWhole, openCalls });
    faults.guard(() => this.claim.noteReply(isWhole ? events : undefined, summary?.id));
    this.#writeReply(events, ending);

    const { inputTokens, cachedTokens, outputTokens, reasoningTokens } = readUsage(summary?.usage);
    const finish = ending.isAbandoned ? 'abandoned' : finishOf(summary?.finish, openCalls.size > 0);
    const ai = aiAttribute({
      model: summary?.model || this.#model,
      duration_ms: this.#since(performance.now()),
      first_token_ms: this.#since(this.#firstOutputAt),
      finish: failure ? undefined : finish,
      input_tokens: inputTokens,
      cached_tokens: cachedTokens,
      output_tokens: outputTokens,
      reasoning_tokens: reasoningTokens,
    });
    if (failure) this.#writer.failure(failure, this.#secrets(), this.#model, ai);
    else this.#writer.body('reply', api.name, reply, ai);
    if (failure) this.onReply?.(false);
  }

  /** Once the call is over: resolves when its events are in the spool, or the spool is stuck. */
  spooled(): Promise<void> | undefined {
    return this.#isOver ? this.claim.scope.trace.host.spooled() : undefined;
  }

  #writeReply(mapped: MappedEvent[], { isWhole, remainder = (all) => all }: Ending): void {
    const events = this.remember((_, conversation) =>
      toolsOf(conversation).noteReply(
        isWhole ? mapped : remainder(mapped).map(asPartial),
        this.#startedAt ?? Infinity,
      ),
    );
    for (const event of events ?? []) this.#writer.event(event);
  }

  #since(time: number | undefined): number | undefined {
    if (time === undefined || this.#startedAt === undefined) return undefined;
    return Math.round(time - this.#startedAt);
  }
}
