import type { Intake } from '../delivery/intake.js';
import {
  asNexusError,
  type ErrorHandler,
  guardOnError,
  type OnError,
} from '../delivery/on-error.js';
import type { NexusError } from '../protocol/errors.js';
import { type CaptureRule, type ContentOptions, captureRule } from './capture-rule.js';
import { Conversations, Rejections, WaitingSessions } from './conversations.js';
import type { GivenLabels, ToolRun } from './events.js';
import { RecorderLabels } from './handle-labels.js';
import { IdSource } from './ids.js';
import { ExposedSecrets } from './secrets.js';

/** Customers whose default operation is remembered. A forgotten one just gets a new operation. */
const MAX_DEFAULT_OPERATIONS = 10_000;

/** Answers the model calls and tools of a test's session. */
export interface TapePlayer {
  fetch: typeof fetch;
  /** Gives undefined for a tool that is to run. */
  tool(run: ToolRun): { outcome: unknown } | undefined;
}

/** How a recorder from `init` learns whether the application is set up right. */
export interface SetUp {
  /** It keeps nothing, so the process-wide tap leaves its calls alone. */
  readonly isOff: boolean;
  blockEnded(): void;
  sawCall(): void;
}

/** The hidden option by which `init` gives a recorder its `SetUp`. */
export const SET_UP = Symbol('nexus.set-up');

export interface HostOptions extends ContentOptions {
  /** Labels for every session, such as the release. A session's own take their place. */
  labels?: GivenLabels | undefined;
  /** Hears of delivery trouble. Without it, each error code is logged once. */
  onError?: ErrorHandler | undefined;
}

/** What the sessions of one recorder share. */
export class SessionHost {
  readonly intake: Intake;
  readonly setUp: SetUp | undefined;
  readonly labels: RecorderLabels;
  readonly capture: CaptureRule;
  readonly ids = new IdSource();
  readonly conversations = new Conversations();
  readonly waiting = new WaitingSessions();
  readonly rejections = new Rejections();
  readonly secrets = new ExposedSecrets();
  /** For each model call and tool that is under way, what ends it if the recorder closes first. */
  readonly open = new Set<() => unknown>();
  /** By session, writing that waits for a request to leave. It precedes all else of that session. */
  readonly postponed = new Map<string, () => void>();
  tape?: TapePlayer;
  /** Events that were refused before they reached the spool. */
  refused = 0;
  lastError: NexusError | undefined;
  readonly #tell: OnError;
  readonly #told = new Set<string>();
  readonly #operations = new Map<string, string>();

  constructor(options: HostOptions & { [SET_UP]?: SetUp }, intake: Intake) {
    this.intake = intake;
    this.setUp = options[SET_UP];
    this.#tell = guardOnError(options.onError);
    this.labels = new RecorderLabels(options.labels);
    this.capture = captureRule(options, this.onError);
  }

  readonly onError: OnError = (error, context) => {
    this.lastError = asNexusError(error);
    if (context?.eventKey && !this.lastError.retryable) {
      this.rejections.add(context.eventKey);
      this.labels.forget();
    }
    this.#tell(this.lastError, context);
  };

  /** For what would be the same at every call. */
  tellOnce(error: NexusError): void {
    if (!this.#told.has(error.code)) this.onError(error);
    this.#told.add(error.code);
  }

  defaultOperation(customer: string): string {
    if (this.#operations.size >= MAX_DEFAULT_OPERATIONS) this.#operations.clear();
    const operationId = this.#operations.get(customer) ?? `rec-${this.ids.hex(16)}`;
    this.#operations.set(customer, operationId);
    return operationId;
  }
}
