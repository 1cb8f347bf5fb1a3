import {
  type AiAttribute,
  type AiEvent,
  aiAttribute,
  CHAT_SCHEMA,
  isResult,
  MODEL_COMPLETED,
  MODEL_REQUESTED,
} from '../../protocol/ai-events.js';
import type { JsonObject } from '../../protocol/json-object.js';
import { textDigest } from '../../protocol/sha256.js';
import { UNCERTAIN_SESSION_FIX } from '../../session/blocks.js';
import type { Conversation } from '../../session/conversations.js';
import { useConversation } from '../../session/trace.js';
import { toolsOf } from '../../tools/tool-calls.js';
import type { CallBody } from '../parts/call-body.js';
import type { MappedEvent } from '../providers/events.js';
import type { Failure } from '../providers/failure.js';
import { finishOf } from '../providers/index.js';
import type { ModelApi } from '../providers/provider.js';
import { readUsage } from '../providers/usage.js';
import { type CallHistory, callsOf } from './call-history.js';
import { CallWriter } from './call-writer.js';
import type { Claim } from './claim.js';
import { handedTo } from './hand-off.js';
import { gist, type LastCall, newEvents, type Turns } from './new-events.js';
import type { CaptureSettings, Faults } from './options.js';
import { ToolEvents } from './tool-events.js';

/** Recording a smaller request takes about a millisecond, which nobody waits long for. */
const LARGE_REQUEST_CHARS = 131_072;
/** Lets a large request reach the network, so that it is recorded while the model works. */
const HEAD_START_MS = 20;

export interface CallRequest {
  /** Unset for a plain call whose request is not JSON. */
  body: CallBody | undefined;
  /** The length of its text, if it is about to be sent. */
  length?: number;
  model: unknown;
  /** Set for a plain call. */
  path?: string | undefined;
  endpoint?: string | undefined;
  provider?: string | undefined;
  /** Unset if the conversation in it could not be read. */
  turns?: Turns | undefined;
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
  /** The HTTP status of its reply, once that has begun. */
  status: number | undefined;
  readonly #writer: CallWriter;
  /** What is kept of the request once its body is written. */
  readonly #about: Partial<Omit<CallRequest, 'body' | 'turns'>>;
  readonly #masked: string[];
  readonly #startedAt: number | undefined;
  readonly #onClose = (): unknown => this.leave();
  #unwritten: CallRequest | undefined;
  #state: LastCall | undefined;
  /** How many messages the request has, and a digest of what is new in it. */
  #length = 0;
  #asked: string | undefined;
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
    const { trace } = claim.scope;
    const { host } = trace;
    const { body, turns, ...about }: Partial<CallRequest> = request ?? {};
    this.claim = claim;
    this.api = api;
    this.faults = settings.faults;
    this.#writer = new CallWriter(claim.scope, settings);
    this.#about = about;
    this.#masked = body?.secrets ?? [];
    this.#startedAt = request && performance.now();
    this.#unwritten = request;
    host.open.add(this.#onClose);
    const isHeld = waits || claim.isHeld;
    const isLarge = (about.length ?? 0) >= LARGE_REQUEST_CHARS;
    if (isHeld || isLarge) this.#writer.occurredAt = host.ids.timestamp();
    else this.begin();
    if (isLarge && !isHeld) trace.postpone(() => this.begin(), HEAD_START_MS);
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
    const { body, turns, path, endpoint } = request;
    this.remember((history) => history.settleFailure)?.();
    const retries = this.remember((history, all) => {
      if (turns) return this.#writeNew(turns, history, all);
      return path && this.#retried(history, path + JSON.stringify(body?.value));
    });
    this.#writer.body(MODEL_REQUESTED, this.api, body, aiAttribute({ retries, path, endpoint }));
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
    this.#writeReply(events, ending, openCalls);

    const { path, provider, model } = this.#about;
    const tokens = readUsage(summary?.usage);
    // Why a plain call ended is not known.
    const said = path ? undefined : finishOf(summary?.finish, openCalls.size > 0);
    const finish = ending.isAbandoned ? 'abandoned' : said;
    const ai = aiAttribute({
      path,
      status: path && this.status,
      provider,
      model: summary?.model || model,
      duration_ms: this.#since(performance.now()),
      first_token_ms: this.#since(this.#firstOutputAt),
      finish: failure ? undefined : finish,
      input_tokens: tokens.inputTokens,
      cached_tokens: tokens.cachedTokens,
      cache_write_tokens: tokens.cacheWriteTokens,
      output_tokens: tokens.outputTokens,
      reasoning_tokens: tokens.reasoningTokens,
    });
    if (failure) this.#writeFailure(failure, ai);
    else this.#writer.body(MODEL_COMPLETED, api, reply, ai);
  }

  /** Once the call is over: resolves when its events are in the spool, or the spool is stuck. */
  spooled(): Promise<void> | undefined {
    return this.#isOver ? this.claim.scope.trace.host.intake.spooled() : undefined;
  }

  /** Gives the span ID of the failure of a call that asked the same, if there is one. */
  #retried(history: CallHistory, asked: string): string | undefined {
    this.#asked = textDigest(asked);
    const retries = history.failures.get(this.#asked);
    history.failures.delete(this.#asked);
    return retries;
  }

  /** Gives the span ID of the failure that the request retries, if it does. */
  #writeNew(turns: Turns, history: CallHistory, conversation: Conversation): string | undefined {
    const found = newEvents(turns, history.last, history.answered);
    const { instructions, start, sent } = found.call;
    this.#state = history.last = found.call;
    this.#length = turns.length;
    const known = { history, tools: toolsOf(conversation), run: this.claim.scope.agent?.run };
    known.tools.pass(known.run);
    this.#writer.agent = handedTo(found, turns.instructions[0] && instructions, known);
    // The reply so far is not all of it, and a later request must not take the rest for history.
    if (turns.resumes)
      history.answered = history.answered.filter(({ length }) => length !== turns.length);
    const retries = this.#retried(history, [instructions, start, ...sent].join());
    if (retries) return retries;
    for (const event of found.instructions) this.#writer.event(event);
    this.#toolEvents(conversation).writeRequest(found.history, found.events, found.calls);
    return undefined;
  }

  #writeReply(mapped: MappedEvent[], ending: Ending, openCalls: Set<unknown>): void {
    const { isWhole, remainder = (all) => all } = ending;
    const question = this.claim.thread?.question;
    this.remember((history, conversation) => {
      const events = isWhole ? mapped : remainder(mapped).map(asPartial);
      this.#toolEvents(conversation).writeReply(events, this.#startedAt ?? Infinity);
      if (!isWhole || question === undefined) return;
      history.noteAnswer({ length: this.#length, question, reply: gist(mapped), openCalls });
    });
  }

  #writeFailure(failure: Failure, ai: AiAttribute): void {
    const { model, secrets = () => [] } = this.#about;
    const all = [...this.#masked, ...(this.faults.guard(secrets) ?? [])];
    const span = this.#writer.failure(failure, all, model, ai);
    const asked = this.#asked;
    if (span && asked) this.remember((history) => history.noteFailure(asked, span));
    this.onReply?.(false);
  }

  #toolEvents(conversation: Conversation): ToolEvents {
    return new ToolEvents(toolsOf(conversation), this.#writer, this.claim.scope.agent?.run);
  }

  #since(time: number | undefined): number | undefined {
    if (time === undefined || this.#startedAt === undefined) return undefined;
    return Math.round(time - this.#startedAt);
  }
}
