// A framework's call may pass through a tap as well. The framework knows whose call it is, since it
// hears of it before any queue of its own, and the tap knows what the model got. So the tap records
// each attempt in the framework's session, and the framework records only what no tap saw.

import { type AsyncContext, asyncContext } from '../../session/blocks.js';
import type { SessionScope } from '../../session/trace.js';
import type { CallBody } from '../parts/call-body.js';
import type { ModelApi } from '../providers/provider.js';
import { Claim, readConversation, type Thread } from './claim.js';
import { type CallRequest, type Ending, ModelCall } from './model-call.js';
import { type CaptureSettings, pickSession, type SessionSource, tellNoSession } from './options.js';
import { StreamRecord } from './stream-record.js';

/** The calls whose answer has not begun, by their question, oldest first. */
const unanswered = new Map<string, Set<OuterCall>>();
/** Unset until there is a tap, because a context in use slows every promise of the process. */
let context: AsyncContext<OuterCall> | undefined;
let hasTap = false;

export function noteTap(): void {
  hasTap = true;
  context ??= asyncContext('nexus.outer-call');
}

/** A model call as a framework sees it. */
export class OuterCall {
  /** Hears that the framework has nothing more to record. */
  onOver: (() => void) | undefined;
  /** Set once the answer streams, unless a tap records it. */
  record: StreamRecord | undefined;
  /** Whether its settings held a credential. */
  hasCredentials = false;
  readonly #call: ModelCall;
  readonly #settings: CaptureSettings;
  readonly #thread: Thread;
  readonly #model: unknown;
  #attempt: 'none' | 'open' | 'failed' = 'none';

  private constructor(call: ModelCall, settings: CaptureSettings, thread: Thread, model: unknown) {
    this.#call = call;
    this.#settings = settings;
    this.#thread = thread;
    this.#model = model;
    unanswered.set(thread.question, (unanswered.get(thread.question) ?? new Set()).add(this));
    call.onOver = () => {
      this.#stopListening();
      this.onOver?.();
    };
  }

  /** Gives undefined if the call has no session, or cannot be read. */
  static open<Call>(
    source: SessionSource<Call>,
    given: Call,
    settings: CaptureSettings,
    read: () => CallRequest & { api: ModelApi; body: CallBody },
  ): OuterCall | undefined {
    const { faults } = settings;
    return faults.guard(() => {
      const picked = pickSession(source, given);
      if (!picked) return void tellNoSession(faults);
      const { api, ...request } = read();
      const { turns, thread } = readConversation(api, request.body.value, faults);
      const claim = new Claim(picked, thread);
      const call = new ModelCall(claim, api, settings, { ...request, turns }, hasTap);
      const outer = new OuterCall(call, settings, thread, request.model);
      outer.hasCredentials = request.body.secrets.length > 0;
      return outer;
    });
  }

  /** The call that is being sent in this context. */
  static around(): OuterCall | undefined {
    const outer = context?.getStore();
    return outer && !outer.#call.isOver ? outer : undefined;
  }

  /** Whether a framework records a call to this model, whose request a tap could not read. */
  static covers(model: unknown, scope?: SessionScope): boolean {
    const isMeant = (outer: OuterCall) =>
      (!outer.#model || outer.#model === model) &&
      (!scope || outer.#sessionKey === scope.trace.sessionKey);
    if (OuterCall.around()) return true;
    return [...unanswered.values()].some((alike) => [...alike].some(isMeant));
  }

  /**
   * The call that a tap's request belongs to. It is `unclear` if the calls of several sessions look
   * alike, and then the frameworks record them.
   */
  static find(
    thread: Thread,
    model: unknown,
    scope?: SessionScope,
  ): OuterCall | 'unclear' | undefined {
    const alike = [...(unanswered.get(thread.question) ?? [])].filter(
      (outer) => outer.#attempt !== 'open' && (!model || !outer.#model || outer.#model === model),
    );
    // The context is believed, unless the request looks like other calls and not like that one.
    const around = OuterCall.around();
    if (around && (alike.length === 0 || alike.includes(around))) return around;
    const isOwn = (outer: OuterCall) => outer.#sessionKey === scope?.trace.sessionKey;
    const similar = alike.filter((outer) => {
      const { asked, instructions } = outer.#thread;
      return asked === thread.asked && instructions === thread.instructions;
    });
    const same = similar.filter((outer) => outer.#thread.results === thread.results);
    const [first] = same;
    if (first) {
      const isAlone = same.every((outer) => outer.#sessionKey === first.#sessionKey);
      return isAlone ? first : (same.find(isOwn) ?? 'unclear');
    }
    // The framework reworded the request, so that only the tap's session can tell.
    if (alike.every(isOwn)) return alike[0];
    return similar.length > 0 || alike.some(isOwn) ? 'unclear' : undefined;
  }

  /** Lets a tap under `send` know this call by the context, where its text might not tell. */
  send<Result>(send: () => Result): Result {
    return context ? context.run(this, send) : send();
  }

  /** Opens a tap's record of one attempt at this call. */
  attempt(api: ModelApi, tap: CaptureSettings, request: CallRequest): ModelCall {
    const settings = { ...tap, keepsBodies: tap.keepsBodies && this.#settings.keepsBodies };
    const attempt = new ModelCall(this.#call.claim, api, settings, request);
    this.#attempt = 'open';
    this.#call.leave = () => this.#call.discard();
    attempt.onReply = (isAnswer) => {
      if (isAnswer) this.#call.discard();
      else this.#attempt = 'failed';
    };
    return attempt;
  }

  /** The framework has the start of a streamed answer. If no tap saw that, the record is its own. */
  stream(): StreamRecord | undefined {
    if (this.#call.isOver) return undefined;
    this.#stopListening();
    this.#call.begin();
    this.record ??= new StreamRecord(this.#call);
    return this.record;
  }

  /** Resolves once the call's events are in the spool. */
  async end(ending: Ending): Promise<void> {
    if (this.record) this.record.end(ending);
    // The tap records why its attempt came to nothing.
    else if (this.#attempt !== 'none' && !ending.isWhole) this.#call.discard();
    else this.#call.end(ending);
    await this.#call.spooled();
  }

  get #sessionKey(): string {
    return this.#call.claim.scope.trace.sessionKey;
  }

  #stopListening(): void {
    const { question } = this.#thread;
    unanswered.get(question)?.delete(this);
    if (unanswered.get(question)?.size === 0) unanswered.delete(question);
  }
}
