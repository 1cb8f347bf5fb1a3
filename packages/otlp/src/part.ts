import type { MappedEvent } from '@rainlib/nexus-sdk/capture';
import type { AiAttribute, JsonObject } from '@rainlib/nexus-sdk/internal';

/**
 * A message, as the events that capture maps one to: its content and then its tool calls, or one
 * result. A field that the library did not export is left out of the payload.
 */
export interface Message {
  role: string;
  events: MappedEvent[];
}

/** Why a session does not show all that happened, as a sender or a reader is told. */
export const GAP_MESSAGES = {
  no_content:
    'A model call came without its messages. Turn on content capture in the instrumentation, and export logs as well as traces if it puts content there.',
  hidden: 'The instrumentation hid content. Turn on its content capture to see the messages.',
  truncated:
    "Content was truncated before it was exported, so part of it is missing. Raise the instrumentation's limit on content, or the OpenTelemetry SDK's limits on the length and number of attributes.",
  unread_dialect:
    'Content came in a dialect that Nexus does not read, so it is left out. Nexus reads gen_ai messages, OpenInference and AI SDK 6.',
  too_large: 'Content was too large to keep whole, so part of it is left out.',
};

export type Gap = keyof typeof GAP_MESSAGES;

/** A request or a reply as the provider's own API spells it. */
export interface ProviderBody {
  api: 'openai.chat' | 'openai.responses' | 'anthropic.messages';
  body: JsonObject;
}

/** The exception that a span ended in, which may be a pause. */
export interface Thrown {
  name?: string | undefined;
  message?: string | undefined;
}

/** What a span says that may be private. It is stored only encrypted, and only as policy allows. */
export interface Content {
  /** A system prompt that the dialect keeps apart from the messages. */
  system?: Message[] | undefined;
  input?: Message[] | undefined;
  output?: Message[] | undefined;
  tools?: unknown[] | undefined;
  settings?: JsonObject | undefined;
  request?: ProviderBody | undefined;
  reply?: ProviderBody | undefined;
  /** On an agent's span: the messages so far, for a failed call that lost its own. */
  history?: Message[] | undefined;
  arguments?: unknown;
  result?: unknown;
  error?: Thrown | undefined;
  gaps?: Gap[] | undefined;
}

export type Role = 'model' | 'tool' | 'agent';

export type Tokens = Pick<
  AiAttribute,
  'input_tokens' | 'cached_tokens' | 'cache_write_tokens' | 'output_tokens' | 'reasoning_tokens'
>;

/** Names and numbers that a dialect finds on a span. */
export interface Facts extends Tokens {
  role?: Role | undefined;
  agent?: string | undefined;
  /** Names the agent where nothing else does. */
  workflow?: string | undefined;
  tool?: string | undefined;
  call_id?: string | undefined;
  model?: string | undefined;
  response_id?: string | undefined;
  /** The library's own word. */
  finish?: string | undefined;
  first_token_ms?: number | undefined;
  provider?: string | undefined;
  /**
   * It ended in an exception that is no failure: to wait for someone, or to go on elsewhere.
   * A tool that is `unsure` may have ended, or may be waiting.
   */
  ending?: 'paused' | 'unknown' | 'unsure' | undefined;
}

export type Label = [name: string, value: string];

/** All that is known of a span but its content. */
export interface Outline {
  /** A span; a log record that holds a whole call; or a log record that holds one message. */
  source: 'span' | 'call_log' | 'message_log';
  parentId?: string | undefined;
  remoteParent?: boolean | undefined;
  name: string;
  /** Nanoseconds since 1970, in twenty digits, so that they sort as text. */
  start: string;
  end: string;
  failed: boolean;
  session?: string | undefined;
  customer?: string | undefined;
  facts: Facts;
  /** The few attributes that are known to hold no content. */
  labels: Record<string, string | number>;
  /** Its session's labels, from `nexus.label.*` on the span and on its resource. */
  ownLabels?: Label[] | undefined;
  resourceLabels?: Label[] | undefined;
}

/**
 * A span, or a log record about one, read out of its dialect. It is plain JSON, so that it can
 * wait in a database for the rest of its trace.
 */
export interface Part {
  traceId: string;
  spanId: string;
  /** Tells a span's log records apart, and is the same when one is sent again. Empty for the span. */
  logId: string;
  outline: Outline;
  content: Content;
  /** Set when `content` is only the skeleton of what came, and says why. */
  lost?: 'discarded' | 'erased' | 'expired' | undefined;
}
