// A block is one run of a function with an ambient session. Capture asks what is known of it before
// it files a call there, since a queue can run one user's call in the context of another.

import { builtIn } from '../protocol/built-in.js';
import type { TapePlayer } from './host.js';
import type { SessionScope } from './trace.js';

/** The part of `AsyncLocalStorage` that is used. */
export interface AsyncContext<Value> {
  run<Result>(value: Value, fn: () => Result): Result;
  getStore(): Value | undefined;
}

interface ContextHolder {
  AsyncLocalStorage?: new () => AsyncContext<unknown>;
}

/** The context of this name, shared by every copy of the SDK in the process. A browser has none. */
export function asyncContext<Value>(name: string): AsyncContext<Value> | undefined {
  const shared = globalThis as unknown as Record<symbol, AsyncContext<unknown> | undefined>;
  const key = Symbol.for(name);
  if (!shared[key]) {
    const holder = builtIn<ContextHolder>('node:async_hooks') ?? (globalThis as ContextHolder);
    shared[key] = holder.AsyncLocalStorage && new holder.AsyncLocalStorage();
  }
  return shared[key] as AsyncContext<Value> | undefined;
}

export interface Block {
  /** The session, as `currentSession` gives it. */
  handle: unknown;
  scope: SessionScope | undefined;
  /** Counts `currentSession`, which shows whether a function took its session from here. */
  reads: number;
  /** It has ended, or has turned a call away. */
  isOver: boolean;
  hasTurnedAway: boolean;
  /** Digests of its first model call. */
  first?: { asked: string; instructions: string; hasFailed: boolean };
  /** It has made a call that has no conversation, which does not count as its first. */
  hasPlainCall?: boolean;
  /** Set if a wrapper from `captureTool` or `captureTools` opened it. */
  tool?: { name: string };
  /** A tape has sent its call on to the real model. */
  isLive?: boolean;
}

export const UNCERTAIN_SESSION_FIX =
  "was recorded without content, since it may be another user's than the ambient session's. " +
  'Wrap work that you hand to a queue, a worker or the background in bindSession, or give a ' +
  'LangChain model langChainHandler() in its callbacks';

const BLOCK_CONTEXT = 'nexus.block';

export function currentBlock(): Block | undefined {
  return asyncContext<Block>(BLOCK_CONTEXT)?.getStore();
}

/** Runs `fn` in a block that was opened before, as each step of a generator needs. */
export function resumeBlock<Result>(block: Block | undefined, fn: () => Result): Result {
  const context = asyncContext<Block | undefined>(BLOCK_CONTEXT);
  return context ? context.run(block, fn) : fn();
}

const PLAYING = Symbol.for('nexus.playing');
const everyCopy = globalThis as { [PLAYING]?: Set<Block> };
everyCopy[PLAYING] ??= new Set();
/** The blocks of tapes' sessions that are still running, oldest first. */
export const playing = everyCopy[PLAYING];

/**
 * The block of a tape that this code is under. A server or a worker has lost the test's context, and
 * must not reach a model by that, so unless it is in a session that records, it gets the latest.
 */
export function tapeBlock(scope?: SessionScope): Block | undefined {
  const block = currentBlock();
  if (block?.scope?.trace.host.tape) return block;
  if (playing.size === 0 || block?.isLive) return undefined;
  const records = [scope, block?.scope].some((each) => each && !each.trace.host.setUp?.isOff);
  return records ? undefined : [...playing].at(-1);
}

/** The tape that answers in place of models and tools: this session's, or else the ambient one's. */
export function tapeOf(scope?: SessionScope): TapePlayer | undefined {
  return scope?.trace.host.tape ?? tapeBlock(scope)?.scope?.trace.host.tape;
}

export function turnAway(block: Block): void {
  block.isOver = true;
  block.hasTurnedAway = true;
}

function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as Partial<PromiseLike<unknown>> | undefined)?.then === 'function';
}

/** Another kind may start work when it is asked how it ends, or have members that a copy lacks. */
function isPlainPromise(value: unknown): value is Promise<unknown> {
  return (value as object | undefined)?.constructor === Promise && !Object.keys(value as object)[0];
}

/** Whether the work that gave this value goes on as it is read. */
function isStreaming(value: unknown): boolean {
  const object = Object(value);
  const isResponse = typeof Response === 'function' && value instanceof Response;
  return isResponse || Symbol.asyncIterator in object || 'getReader' in object;
}

/** Runs `fn` in a new block. With `waits`, its session counts as waiting for its first call. */
export function runBlock<Result>(
  { handle, scope }: Pick<Block, 'handle' | 'scope'>,
  fn: () => Result,
  waits = false,
): Result {
  const context = asyncContext<Block>(BLOCK_CONTEXT);
  if (!context) return fn();
  const block: Block = { handle, scope, reads: 0, isOver: false, hasTurnedAway: false };
  const trace = scope?.trace;
  const isOutermost = waits && context.getStore()?.scope?.trace.sessionKey !== trace?.sessionKey;
  const stopWaiting = isOutermost ? trace?.host.waiting.add(trace) : undefined;
  if (waits && trace?.host.tape) playing.add(block);
  function leave(isOver: boolean, hasFailed = false): void {
    playing.delete(block);
    block.isOver ||= isOver;
    stopWaiting?.();
    if (isOutermost && !hasFailed) trace?.host.setUp?.blockEnded();
  }
  function fail(error: unknown): never {
    leave(true, true);
    throw error;
  }

  let result: Result;
  try {
    result = context.run(block, fn);
  } catch (error) {
    fail(error);
  }
  if (!isThenable(result)) leave(false);
  if (!isPlainPromise(result)) {
    if (result instanceof Promise) playing.delete(block);
    return result;
  }
  // The caller gets the new promise, so that a rejection that nobody handles is still reported.
  return result.then((value) => {
    leave(!isStreaming(value));
    return value;
  }, fail) as Result;
}
