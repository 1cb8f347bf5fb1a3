import type { BatchSender, FormerSettings } from '../client/batch-sender.js';
import type { NexusClient } from '../client/client.js';
import type { NexusError } from '../protocol/errors.js';
import type { ContentCapture } from '../protocol/span.js';
import type { Spool } from './spool.js';

/** What an error that goes to `onError` is about, as far as that is known. */
export interface ErrorContext {
  operationId?: string;
  /** Set when one event is meant. For a recorded event it is the span ID. */
  eventKey?: string;
}

export interface RecorderOptions<Client extends BatchSender = NexusClient> {
  /** A `NexusClient`, or any other `BatchSender`. */
  client: Client;
  /** Where events wait: `openSpool(path)` survives a crash, `memorySpool()` does not. */
  spool: Spool;
  /** DISABLED unless given, which records events without their payloads. */
  contentCapture?: ContentCapture | undefined;
  /** Gives the payload to keep, before anything is stored. If it throws, no body is kept. */
  redact?:
    | ((payload: unknown, event: { sessionId: string; type: string; schema: string }) => unknown)
    | undefined;
  /**
   * Gives the whole request or reply of a model call to keep. `redact` never sees these, so a
   * recorder that has `redact` keeps none of them until it has this too.
   */
  redactCall?:
    | ((
        body: Record<string, unknown>,
        event: { sessionId: string; type: string; schema: string },
      ) => unknown)
    | undefined;
  /** Hears of delivery trouble. Without it, each error code is logged once. */
  onError?: ((error: NexusError, context: ErrorContext) => unknown) | undefined;
  /** Also sends the events that were spooled for this former key or base URL. */
  adoptFrom?: FormerSettings | undefined;
  /** Also sends those of any other key or URL whose recorder has ended, whatever tenant's they are. */
  adopt?: boolean | undefined;
}

/** A whole number stands for its digits. */
export type SessionId = string | number | bigint;

export interface SessionOptions {
  customerAccountId?: string | number | bigint | undefined;
  /** Give it for work that may run twice. The trace ID is then derived from it. */
  operationId?: string | undefined;
  traceId?: string | undefined;
}

/** Each is made for you unless given. Work that may run twice gives the first two. */
export interface EventOptions {
  /** The span ID is then derived from it. */
  eventId?: string | undefined;
  occurredAt?: string | undefined;
  spanId?: string | undefined;
  /** Later events count on from the highest sequence so far. */
  sequence?: number | undefined;
}

export interface RecordInput extends EventOptions {
  type: string;
  schema: string;
  /** Plain JSON data; see `toJsonValue`. */
  payload?: unknown;
  outputDigest?: string | undefined;
}

export interface Message extends EventOptions {
  role: string;
  content: unknown;
  /** Joins deltas to their message. */
  messageId?: string | undefined;
  model?: string | undefined;
  usage?: unknown;
}

export interface ModelFailure extends EventOptions {
  error: unknown;
  model?: string | undefined;
}

export interface ToolCall extends EventOptions {
  callId: string;
  name: string;
  arguments: unknown;
}

export interface ToolResult extends EventOptions {
  callId: string;
  name?: string | undefined;
  result?: unknown;
  /** Makes the event a `tool.failed`. */
  error?: unknown;
}

export interface ToolRun {
  name: string;
  arguments?: unknown;
  /** The model's ID for the call. Without it, the call is found by its name and arguments. */
  callId?: string | undefined;
}

export interface RecordedEvent {
  operationId: string;
  sessionId: string;
  eventId: string;
  traceId: string;
  spanId: string;
  sequence: number;
  occurredAt: string;
}

export interface FlushOptions {
  /** 30,000 unless given. What is not delivered by then stays in the spool, as `pending`. */
  timeoutMs?: number | undefined;
}

/**
 * The first three count since the recorder was made. All are about its own events and those that
 * ended recorders left behind, whichever process sent them.
 */
export interface FlushResult {
  accepted: number;
  duplicate: number;
  /** Refused by the server for good, and set aside in the spool. */
  rejected: number;
  pending: number;
  /** Events of model calls and tools that never reached the spool. Absent when there is none. */
  dropped?: number;
}

export interface RecorderStats extends FlushResult {
  /** Calls that threw, so that their events were never spooled. */
  refused: number;
  /** Rows in the spool that are meant for another key or base URL. */
  foreign: number;
  /** How long the oldest pending event has waited. Absent when none is pending. */
  oldestPendingAgeMs?: number;
  /** The last error that `onError` was given. It stays after a recovery. */
  lastError?: NexusError;
}
