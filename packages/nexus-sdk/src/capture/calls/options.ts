import { type ErrorCode, NexusError } from '../../protocol/errors.js';
import type { JsonObject } from '../../protocol/json-object.js';
import type { Session } from '../../recorder/session.js';
import { type Block, currentBlock } from '../../session/blocks.js';
import { SCOPE, type SessionScope } from '../../session/trace.js';

/** A session, or a function that picks one for each call. With none, the call is not recorded. */
export type SessionSource<Call = JsonObject> = Session | ((call: Call) => Session | undefined);

export interface CaptureOptions {
  /** Hears of anything that could not be recorded. The default is `console.warn`. */
  onError?: ((error: unknown) => void) | undefined;
  /** With `false`, requests and replies have no body, and only the conversation is kept. */
  requests?: boolean | undefined;
}

function warn(error: unknown): void {
  console.warn(`Nexus could not record part of a model call: ${error}`);
}

/** Keeps faults in recording away from the application, and tells its `onError` of them. */
export class Faults {
  readonly #onError: (error: unknown) => void;
  readonly #told = new Set<string>();

  constructor({ onError = warn }: CaptureOptions) {
    this.#onError = onError;
  }

  readonly tell = async (error: unknown): Promise<void> => {
    try {
      await this.#onError(error);
    } catch {
      // The application's handler failed, and there is nobody left to tell.
    }
  };

  /** For what would be the same at every call. */
  tellOnce(code: ErrorCode, message: string): void {
    if (this.#told.has(code)) return;
    this.#told.add(code);
    this.tell(new NexusError(code, message));
  }

  /** Runs a step of recording. If it throws, the result is undefined. */
  guard<Result>(step: () => Result): Result | undefined {
    try {
      return step();
    } catch (error) {
      this.tell(error);
      return undefined;
    }
  }
}

/** The options of one way into capture, as each of its calls needs them. */
export interface CaptureSettings {
  faults: Faults;
  keepsBodies: boolean;
}

export function captureSettings(options: CaptureOptions): CaptureSettings {
  return { faults: new Faults(options), keepsBodies: options.requests !== false };
}

/** `block` is set if the session came from the context, and so is not certain. */
export interface Picked {
  scope: SessionScope;
  block?: Block | undefined;
}

export function pickSession<Call>(source: SessionSource<Call>, call: Call): Picked | undefined {
  const block = currentBlock();
  const reads = block?.reads;
  const session = typeof source === 'function' ? source(call) : source;
  if (!session) return undefined;
  const scope: SessionScope | undefined = session[SCOPE];
  if (!scope) {
    throw new TypeError('capture needs a session from recorder.session(), not a promise or an ID');
  }
  const isAmbient = block?.reads !== reads && block?.scope?.trace === scope.trace;
  return { scope, block: isAmbient ? block : undefined };
}

export function tellNoSession(faults: Faults): void {
  faults.tellOnce('CAPTURE_NO_SESSION', 'a model call had no session; make it inside withSession');
}
