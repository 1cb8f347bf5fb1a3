import { NexusError } from '../../protocol/errors.js';
import type { JsonObject } from '../../protocol/json-object.js';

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
  /** Also records each whole request and reply, as `captureFetch` does. */
  requests?: boolean | undefined;
}

function warn(error: unknown): void {
  console.warn(`Nexus could not record part of a model call: ${error}`);
}

/** Keeps faults in recording away from the application, and tells its `onError` of them. */
export class Faults {
  readonly #onError: (error: unknown) => void;
  readonly #told = new Set<string>();

  constructor({ onError = warn }: Pick<CaptureOptions, 'onError'>) {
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
  tellOnce(code: 'CAPTURE_UNSUPPORTED' | 'CAPTURE_NO_SESSION', message: string): void {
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

export function pickSession<Call>(
  source: SessionSource<Call>,
  call: Call,
): CaptureSession | undefined {
  const session = typeof source === 'function' ? source(call) : source;
  if (!session || typeof session.record === 'function') return session || undefined;
  throw new TypeError('capture needs a session from recorder.session(), not a promise or an ID');
}
