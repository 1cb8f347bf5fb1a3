// Decides whether an ambient session may take a call. A queue or a worker can run one user's call
// in another's context. conformance/capture/README.md has the rules, under "Whose call it is".

import { isResult } from '../../protocol/ai-events.js';
import type { JsonObject } from '../../protocol/json-object.js';
import { textDigest } from '../../protocol/sha256.js';
import { type Block, turnAway } from '../../session/blocks.js';
import type { SessionHost } from '../../session/host.js';
import { type SessionScope, type Trace, useConversation } from '../../session/trace.js';
import { toolsOf } from '../../tools/tool-calls.js';
import type { MappedEvent } from '../providers/events.js';
import type { ModelApi } from '../providers/provider.js';
import { gist, Turns } from './new-events.js';
import type { Faults, Picked } from './options.js';

/** Hours of a busy process's replies, in a few megabytes. */
const MAX_MARKS = 50_000;

type Owner = Pick<Trace, 'sessionId' | 'customerAccountId' | 'sessionKey'> | 'unknown' | 'common';

const ownersByHost = new WeakMap<SessionHost, Map<string, Owner>>();

function isSameOwner(a: Owner, b: Owner): boolean {
  return typeof a === 'string' || typeof b === 'string' ? a === b : a.sessionKey === b.sessionKey;
}

function idMark(id: unknown): string | undefined {
  return typeof id === 'string' ? textDigest(id) : undefined;
}

/** What tells one conversation from another, whichever API or framework spells its request. */
export interface Thread {
  /** Its last run of messages that are not the model's. */
  question: string;
  /** Its first message and its question. */
  asked: string;
  /** Its instructions' text. */
  instructions: string;
  /** The mark of the reply that it goes on from, if it has one. */
  continues?: string | undefined;
  /** The same mark, had the reply's tool calls no IDs until a framework gave them some. */
  continuesUnnamed?: string | undefined;
  /** Whether that is an ID, under which the provider keeps the conversation. */
  continuesId?: boolean;
  /** The tool calls that its question answers, and what it says of them. */
  answers: unknown[];
  results: string;
}

function threadOf(turns: Turns): Thread {
  const askedEnd = turns.startOfRun(turns.length, true);
  const askedStart = turns.startOfRun(askedEnd, false);
  const replyEnd = turns.startOfRun(turns.length, false);
  const replyStart = turns.startOfRun(replyEnd, true);
  const opening = turns.gist(0, 1);
  const before = opening + turns.gist(turns.startOfRun(replyStart, false), replyStart);
  const id = idMark(turns.follows);
  const question = turns.gist(askedStart, askedEnd);
  const results = turns
    .events(askedStart, askedEnd)
    .filter(isResult)
    .map(({ payload }) => payload);
  return {
    question,
    asked: opening + question,
    instructions: gist(turns.instructions),
    continues:
      id ?? (replyEnd > 0 ? textDigest(before + turns.gist(replyStart, replyEnd)) : undefined),
    continuesUnnamed:
      !id && results.length > 0
        ? textDigest(before + gist(turns.events(replyStart, replyEnd), 'name'))
        : undefined,
    continuesId: id !== undefined,
    answers: results.map(({ call_id: callId }) => callId),
    results: textDigest(JSON.stringify(results.map(({ result, error }) => result ?? error))),
  };
}

/** Stands for a conversation that could not be read, which continues nothing that is known. */
const UNREAD: Thread = { question: '', asked: '', instructions: '', answers: [], results: '' };

/** A request is still recorded whole if the conversation in it cannot be read. */
export function readConversation(
  api: ModelApi,
  request: JsonObject,
  faults: Faults,
): { turns?: Turns; thread: Thread } {
  const read = faults.guard(() => {
    const turns = new Turns(api.readPrompt(request));
    return { turns, thread: threadOf(turns) };
  });
  return read ?? { thread: UNREAD };
}

/** A session's claim to one call. */
export class Claim {
  readonly scope: SessionScope;
  /** Unset for a call that has no conversation. */
  readonly thread: Thread | undefined;
  /** Unset if the session is certain. */
  readonly #block: Block | undefined;
  readonly #owners: Map<string, Owner>;
  readonly #madeAt = performance.now();
  /** Unset while the call is held. */
  #isTaken: boolean | undefined;
  #isFirst = false;

  constructor({ scope, block }: Picked, thread?: Thread) {
    const { host } = scope.trace;
    host.setUp?.sawCall();
    this.scope = scope;
    this.thread = thread;
    this.#block = block;
    this.#owners = ownersByHost.get(host) ?? new Map();
    ownersByHost.set(host, this.#owners);
    const verdict = !block || (thread ? this.#judge(block, thread) : this.#judgePlain(block));
    if (verdict !== undefined) this.#decide(verdict);
  }

  /** The claim to a background call that another process, or another session, began. */
  static toResult({ scope, block }: Picked, replyId: unknown): Claim {
    const claim = new Claim({ scope });
    const owner = claim.#ownerOf(idMark(replyId));
    const isDoubtful = owner === 'unknown' || claim.#isForeign(owner);
    claim.#isTaken = !block || !(isDoubtful || (block.isOver && block.first));
    return claim;
  }

  get isHeld(): boolean {
    return this.#isTaken === undefined;
  }

  /** Says whether the session takes the call. For one that was held, the time has come. */
  settle(): boolean {
    return this.#isTaken ?? this.#decide(!this.#block?.isOver && !this.#mayBeWaitedFor());
  }

  /** Leaves the marks by which the next request of this conversation is known. */
  noteReply(whole: MappedEvent[] | undefined, replyId: unknown): void {
    const { thread } = this;
    if (this.#isFirst && this.#block?.first) this.#block.first.hasFailed = !whole;
    const { sessionId, customerAccountId, sessionKey } = this.scope.trace;
    const continued = this.#continuedOwner();
    const doubted = typeof continued === 'object' ? continued : 'unknown';
    const owner = this.settle() ? { sessionId, customerAccountId, sessionKey } : doubted;
    this.#leave(idMark(replyId), owner);
    if (thread?.continuesId) this.#leave(thread.continues, owner);
    if (thread && whole) this.#leave(textDigest(thread.asked + gist(whole)), owner);
  }

  /** Gives undefined for a call that must be held. */
  #judge(block: Block, thread: Thread): boolean | undefined {
    const { asked, instructions, answers } = thread;
    const { trace } = this.scope;
    const owner = this.#continuedOwner();
    this.#isFirst = !block.first || (block.first.hasFailed && block.first.asked === asked);
    if (this.#isFirst) block.first = { asked, instructions, hasFailed: false };
    if (this.#isForeign(owner)) return false;
    if (this.#isFirst) return true;
    if (owner === 'unknown') return false;
    if (owner && isSameOwner(owner, trace)) return true;
    const answersOwnCall = () =>
      useConversation(this.scope, (known) =>
        answers.some((id) => toolsOf(known).first((tool) => tool.id === id)),
      );
    if (owner === 'common' || (!owner && answersOwnCall())) return !block.hasTurnedAway;
    if (block.isOver) return false;
    return trace.host.waiting.longest(trace.customerAccountId) ? undefined : true;
  }

  /** A plain call shows nothing of whose it is, so only the block's first is beyond doubt. */
  #judgePlain(block: Block): boolean | undefined {
    const { host, customerAccountId } = this.scope.trace;
    const isFirst = !block.first && !block.hasPlainCall;
    block.hasPlainCall = true;
    if (isFirst || block.isOver) return isFirst;
    return host.waiting.longest(customerAccountId) ? undefined : true;
  }

  /** A session that waited all through this call may have been waiting for it, in a queue. */
  #mayBeWaitedFor(): boolean {
    const { host, customerAccountId } = this.scope.trace;
    const waiter = host.waiting.longest(customerAccountId);
    if (!waiter || waiter.since > this.#madeAt) return false;
    if (!this.thread) return true;
    const { continues, instructions } = this.thread;
    if (continues || instructions !== this.#block?.first?.instructions) return false;
    // It accounts for one call, or an idle block would cost every later one its content.
    host.waiting.remove(waiter.key);
    return true;
  }

  #decide(isTaken: boolean): boolean {
    const { trace } = this.scope;
    this.#isTaken = isTaken;
    // An embedding is often made ahead of a conversation, and must not change how that is judged.
    if (!this.thread) return isTaken;
    if (isTaken) trace.host.waiting.remove(trace.sessionKey);
    else turnAway(this.#block as Block);
    return isTaken;
  }

  #isForeign(owner: Owner | undefined): boolean {
    const { sessionId, customerAccountId } = this.scope.trace;
    if (typeof owner !== 'object') return false;
    return owner.sessionId !== sessionId && owner.customerAccountId !== customerAccountId;
  }

  #continuedOwner(): Owner | undefined {
    return this.#ownerOf(this.thread?.continues) ?? this.#ownerOf(this.thread?.continuesUnnamed);
  }

  #ownerOf(mark: string | undefined): Owner | undefined {
    return mark === undefined ? undefined : this.#owners.get(mark);
  }

  #leave(mark: string | undefined, owner: Owner): void {
    if (mark === undefined) return;
    const earlier = this.#owners.get(mark) ?? owner;
    this.#owners.delete(mark);
    this.#owners.set(mark, isSameOwner(earlier, owner) ? owner : 'common');
    if (this.#owners.size > MAX_MARKS) this.#owners.delete(this.#owners.keys().next().value ?? '');
  }
}
