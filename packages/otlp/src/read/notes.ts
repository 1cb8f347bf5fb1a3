import type { Gap } from '../part.js';

/** What a sender or a reader of the session is told of each kind of gap. */
export const GAP_MESSAGES: Record<Gap, string> = {
  no_content:
    'A model call came without its messages. Turn on content capture in the instrumentation, and export logs as well as traces if it puts content there.',
  hidden: 'The instrumentation hid content. Turn on its content capture to see the messages.',
  truncated:
    "Content was truncated before it was exported, so part of it is missing. Raise the instrumentation's limit on content, or the OpenTelemetry SDK's limits on the length and number of attributes.",
  unread_dialect:
    'Content came in a dialect that Nexus does not read, so it is left out. Nexus reads gen_ai messages, OpenInference and AI SDK 6.',
  too_large: 'Content was too large to keep whole, so part of it is left out.',
};

/** Counts what a sender should hear about, so that each thing is said once. */
export class Notes {
  /** How many spans or log records were not kept. */
  rejected = 0;
  readonly #counts = new Map<string, number>();

  warn(message: string): void {
    this.#counts.set(message, (this.#counts.get(message) ?? 0) + 1);
  }

  reject(reason: string): void {
    this.rejected++;
    this.warn(`Rejected: ${reason}.`);
  }

  lines(): string[] {
    return [...this.#counts].map(([text, count]) =>
      count > 1 ? `${text} (${count} times)` : text,
    );
  }
}
