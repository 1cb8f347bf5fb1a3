import type { Session } from './session.js';

/** The part of `AsyncLocalStorage` that is used. */
export interface AsyncContext<Value> {
  run<Result>(value: Value, fn: () => Result): Result;
  getStore(): Value | undefined;
}

type ContextClass = new () => AsyncContext<unknown>;

/**
 * The context of this name, shared by every copy of the SDK in the process. A browser has none.
 * The class is asked for at run time, so that no bundler meets an import of `node:async_hooks`.
 */
export function asyncContext<Value>(name: string): AsyncContext<Value> | undefined {
  const scope = globalThis as unknown as {
    [shared: symbol]: AsyncContext<unknown> | undefined;
    AsyncLocalStorage?: ContextClass;
    process?: { getBuiltinModule?(name: string): { AsyncLocalStorage?: ContextClass } | undefined };
  };
  const key = Symbol.for(name);
  if (!scope[key]) {
    const Context = (scope.process?.getBuiltinModule?.('node:async_hooks') ?? scope)
      .AsyncLocalStorage;
    scope[key] = Context && new Context();
  }
  return scope[key] as AsyncContext<Value> | undefined;
}

const SESSION_CONTEXT = 'nexus.session';

/**
 * Runs `fn`, and all that it starts, with `session` as the ambient session. With `undefined` there
 * is none. Where the runtime has no `AsyncLocalStorage`, there is never one.
 */
export function withSession<Result>(session: Session | undefined, fn: () => Result): Result {
  const context = asyncContext(SESSION_CONTEXT);
  return context ? context.run(session, fn) : fn();
}

export function currentSession(): Session | undefined {
  return asyncContext<Session>(SESSION_CONTEXT)?.getStore();
}
