// Makes the recorder of `init`. Whatever is missing or wrong costs some of the recording, and gets
// one line in the log with its fix.

import type { BatchSender } from '../client/batch-sender.js';
import { memorySpool } from '../delivery/memory-spool.js';
import { guardOnError } from '../delivery/on-error.js';
import { STALLED_FAILING_MS } from '../delivery/pace.js';
import type { Spool } from '../delivery/spool.js';
import { NexusError } from '../protocol/errors.js';
import { checkLabels } from '../protocol/labels.js';
import type { ContentCapture } from '../protocol/span.js';
import { Recorder } from '../recorder/recorder.js';
import type { Session } from '../recorder/session.js';
import type { FlushOptions, FlushResult, RecorderOptions } from '../recorder/types.js';
import { captureRule } from '../session/capture-rule.js';
import type { SessionId, SessionOptions } from '../session/events.js';
import { SET_UP, type SetUp } from '../session/host.js';
import type { IncomingHeaders } from '../session/session-header.js';
import { SCOPE } from '../session/trace.js';
import { canonicalJson } from '../tools/outcomes.js';
import { openTap, placeTap } from './process-tap.js';

/** A handler that streams may return long before its first model call, but not this long. */
const NO_TAP_WAIT_MS = 10_000;
const NO_TAP =
  'a session ended, and the tap has seen no model call. If it made one, import ' +
  '@rainlib/nexus-sdk/init before the module that makes the client, or give the client ' +
  'captureFetch(), or for Bedrock captureBedrock(client)';

/** The options of `Recorder`, each of which has a default here. */
export type InitOptions = {
  [Name in keyof RecorderOptions]?: RecorderOptions<BatchSender>[Name] | undefined;
};

interface Platform {
  makeClient(): BatchSender;
  openDefaultSpool(): Spool;
  /** Gives the function that removes the listener. */
  beforeExit?(listener: () => void): () => void;
}

type Variables = Record<string, string | undefined>;

function log(line: string, cause?: unknown): void {
  console.warn(`nexus: ${line}${cause ? ` (${(cause as Error).message})` : ''}`);
}

/** Options for a recorder that takes every event, and keeps none. */
function keepingNothing(): RecorderOptions<BatchSender> {
  const append: Spool['append'] = (_, rows) => rows.map(() => undefined);
  return {
    client: { sendBatch: async () => ({ acknowledgements: [] }) },
    spool: Object.assign(memorySpool(), { append }),
    onError() {},
  };
}

/** Says once that sessions end and no model call is seen. */
class TapWatch implements SetUp {
  readonly isOff: boolean;
  readonly #tell: (error: unknown) => void;
  #isSettled: boolean;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(isOff: boolean, tell: (error: unknown) => void) {
    this.isOff = this.#isSettled = isOff;
    this.#tell = tell;
  }

  blockEnded(): void {
    if (this.#isSettled) return;
    this.#timer ??= setTimeout(() => this.settle(), NO_TAP_WAIT_MS);
    this.#timer.unref?.();
  }

  sawCall(): void {
    this.#isSettled = true;
  }

  settle(): void {
    if (this.#timer && !this.#isSettled) this.#tell(new NexusError('CAPTURE_NO_TAP', NO_TAP));
    this.#isSettled = true;
    clearTimeout(this.#timer);
  }
}

/** Each open recorder, with what it was made from. */
const open = new Map<ProcessRecorder, unknown[]>();

class ProcessRecorder extends Recorder {
  readonly #watch: TapWatch;
  readonly #tell: (error: unknown) => void;
  readonly #closeTap: () => void;
  readonly #ignoreExit: (() => void) | undefined;
  /** Gives the sessions whose own ID is refused. */
  #standIn: Recorder | undefined;

  /** With no platform, it is one that keeps nothing. */
  constructor(options: RecorderOptions<BatchSender>, platform?: Platform) {
    const onError = guardOnError(options.onError);
    const watch = new TapWatch(!platform, onError);
    super({ ...options, onError, [SET_UP]: watch } as RecorderOptions<BatchSender>);
    this.#watch = watch;
    this.#tell = onError;
    this.#closeTap = openTap((error) => onError(captureFault(error)));
    // Not a close, since another listener may yet give the process more to do.
    this.#ignoreExit = platform?.beforeExit?.(() => {
      watch.settle();
      if (!options.spool.durable) this.flush({ timeoutMs: STALLED_FAILING_MS }).catch(onError);
    });
  }

  override sessionFromHeaders(headers: IncomingHeaders): Session | undefined {
    this.#keepTap();
    return super.sessionFromHeaders(headers);
  }

  override session(sessionId: SessionId, options?: SessionOptions): Session {
    this.#keepTap();
    try {
      return super.session(sessionId, options);
    } catch (error) {
      const { code = 'CONFIG_INVALID', message } = error as NexusError;
      const cause = message.replace(`${code}: `, '');
      if (options?.labels) {
        const session = this.session(sessionId, { ...options, labels: undefined });
        const loss = new NexusError(code, `a session's labels are left out: ${cause}`);
        if (!session[SCOPE].trace.isStandIn) this.#tell(loss);
        return session;
      }
      this.#tell(new NexusError(code, `a session is not recorded: ${cause}`));
      const off = { ...keepingNothing(), [SET_UP]: new TapWatch(true, this.#tell) };
      this.#standIn ??= new Recorder(off);
      const session = this.#standIn.session('unrecorded');
      session[SCOPE].trace.isStandIn = true;
      return session;
    }
  }

  override async close(options?: FlushOptions): Promise<FlushResult> {
    open.delete(this);
    this.#closeTap();
    this.#ignoreExit?.();
    this.#watch.settle();
    const [result] = await Promise.all([super.close(options), this.#standIn?.close()]);
    return result;
  }

  /** A development server may have put back the `fetch` that it started with. */
  #keepTap(): void {
    if (open.has(this) && !this.#watch.isOff) placeTap();
  }
}

function captureFault(error: unknown): NexusError {
  if (error instanceof NexusError) return error;
  const message = `part of a model call was not recorded (${error})`;
  return new NexusError('CAPTURE_UNSUPPORTED', message, { cause: error });
}

/** Gives what `make` gives, or else logs what is lost and why. */
function attempt<Value>(loss: string, make: () => Value): Value | undefined {
  try {
    return make();
  } catch (error) {
    return void log(loss, error);
  }
}

function captureMode(options: InitOptions, variables: Variables): ContentCapture | undefined {
  const contentCapture =
    options.contentCapture ?? ((variables.NEXUS_CONTENT_CAPTURE || undefined) as ContentCapture);
  const fix = "pass contentCapture: 'FULL' to init, or set NEXUS_CONTENT_CAPTURE=FULL";
  if (!contentCapture) {
    return void log(`no text is kept, since no capture mode was chosen; ${fix}`);
  }
  const rule = () => captureRule({ ...options, contentCapture }, () => {});
  return attempt(`no text is kept; ${fix}`, rule)?.contentCapture;
}

function recording(
  options: InitOptions,
  variables: Variables,
  platform: Platform,
): ProcessRecorder | undefined {
  if (/^(?:1|true)$/i.test(variables.NEXUS_DISABLED ?? '')) {
    return void log('nothing is recorded, since NEXUS_DISABLED is set');
  }
  if (!options.client && !variables.NEXUS_BASE_URL && !variables.NEXUS_API_KEY) {
    return void log('nothing is recorded; to record, set NEXUS_BASE_URL and NEXUS_API_KEY');
  }
  return attempt('nothing is recorded', () => {
    const client = options.client ?? platform.makeClient();
    const contentCapture = captureMode(options, variables);
    const labels = attempt('the labels of init are left out', () =>
      checkLabels(options.labels ?? {}),
    );
    const inMemory = 'events wait in memory, where a crash loses them; to choose, pass a spool';
    const spool = options.spool ?? attempt(inMemory, platform.openDefaultSpool) ?? memorySpool();
    return new ProcessRecorder({ ...options, client, spool, contentCapture, labels }, platform);
  });
}

export function start(given: InitOptions | undefined, platform: Platform): Recorder {
  const options = { ...given };
  const variables = (globalThis as { process?: { env?: Variables } }).process?.env ?? {};
  const { labels, ...others } = options;
  const ours = Object.entries(variables).filter(([name]) => name.startsWith('NEXUS_'));
  const madeFrom = [canonicalJson([labels, ours]), ...Object.entries(others).flat()];
  // A module that is loaded again, as by a development server, gets the recorder that it had.
  for (const [recorder, its] of open) {
    const isSame = its.length === madeFrom.length && its.every((each, at) => each === madeFrom[at]);
    if (isSame) return recorder;
  }
  const recorder = recording(options, variables, platform) ?? new ProcessRecorder(keepingNothing());
  open.set(recorder, madeFrom);
  return recorder;
}
