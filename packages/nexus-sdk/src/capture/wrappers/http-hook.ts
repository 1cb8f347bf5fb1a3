// The OpenAI and Anthropic clients send each attempt through their public `fetchWithTimeout`. A
// wrapper reads the reply there, as the tap does, whichever helper the caller uses to parse it.

import type { JsonObject } from '../../protocol/json-object.js';

/** Sends one attempt. `signal` gives the one that the client aborts when its caller leaves. */
export type AttemptHook = (attempt: {
  send(): Promise<Response>;
  body: unknown;
  signal(): AbortSignal | undefined;
}) => Promise<Response>;

type Init = { body?: unknown; signal?: AbortSignal; [HOOK]?: AttemptHook } | undefined;
type Send = (url: unknown, init: Init, ms: number, stop?: AbortController) => Promise<Response>;

const HOOK = Symbol('nexus.hook');
const hooked = new WeakSet<object>();
const hookBySignal = new WeakMap<AbortSignal, AttemptHook>();

/** An attempt that no view has marked goes through as before. */
function install(client: JsonObject): void {
  if (hooked.has(client)) return;
  const original = client.fetchWithTimeout as Send;
  const value = function (this: unknown, ...given: Parameters<Send>) {
    const [, init, , controller] = given;
    const send = () => original.apply(this, given);
    const hook = init?.[HOOK] ?? (init?.signal && hookBySignal.get(init.signal));
    return hook ? hook({ send, body: init?.body, signal: () => controller?.signal }) : send();
  };
  Object.defineProperty(client, 'fetchWithTimeout', { value, configurable: true, writable: true });
  hooked.add(client);
}

/** Request options whose attempts go through `hook`, or undefined if the client has no such way. */
export function withHook(
  client: JsonObject,
  options: JsonObject | undefined,
  hook: AttemptHook,
): JsonObject | undefined {
  if (typeof client.fetchWithTimeout !== 'function') return undefined;
  install(client);
  if ('fetchOptions' in client) {
    return { ...options, fetchOptions: { ...(options?.fetchOptions as object), [HOOK]: hook } };
  }
  // Before `fetchOptions`, only the signal reaches that method from a request's options.
  const signal = AbortSignal.any(options?.signal ? [options.signal as AbortSignal] : []);
  hookBySignal.set(signal, hook);
  return { ...options, signal };
}
