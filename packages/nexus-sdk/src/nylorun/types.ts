import type { NexusError } from '../protocol/errors.js';
import type { TransportOptions } from '../transport/settings.js';

export interface NylorunClientOptions extends Omit<TransportOptions, 'gzip'> {
  baseUrl: string;
  /** An application key, or a function that gives a token and is asked again when that expires. */
  apiKey: string | (() => string | Promise<string>);
  /** The person that an application key acts for. It needs `scopes`. */
  subject?: string | undefined;
  scopes?: string | readonly string[] | undefined;
  /** Used in place of `JSON.parse`, for example to keep numbers that a double cannot hold. */
  parseJson?: ((text: string) => unknown) | undefined;
}

/** A `nylorun.event/2` envelope as the host sent it. Types and fields are open sets. */
export interface NylorunEvent {
  schema: string;
  eventId: string;
  sessionId: string;
  turnId: string | null;
  /** From 0. A gap is an event that the host keeps to itself, not a loss. */
  seq: number;
  cursor: string;
  time: string;
  type: string;
  payload: Record<string, unknown>;
  [field: string]: unknown;
}

export interface NylorunReadOptions {
  /** Reads what follows this event's cursor, or this page's. */
  cursor?: string | null | undefined;
  signal?: AbortSignal | undefined;
}

export interface NylorunHistoryOptions extends NylorunReadOptions {
  /** 1 to 200. It counts hidden records too, so a page may be short or empty before the end. */
  limit?: number | undefined;
  /** Only the events of this sub-agent, by path or delegation ID. */
  agent?: string | undefined;
}

export interface NylorunFollowOptions extends NylorunReadOptions {
  /** The silence after which a stream counts as dead. 45,000 unless given: three keepalives. */
  idleTimeoutMs?: number | undefined;
  /** Hears why the stream is about to be opened again. */
  onReconnect?: ((reason: NexusError) => void) | undefined;
}

export interface NylorunPage {
  items: NylorunEvent[];
  /** Null only for an empty session. */
  cursor: string | null;
  /** Whether the page reached the end of the log as it then stood. */
  tail: boolean;
}

export interface NylorunManifest {
  sessionId: string;
  agentId: string;
  manifestHash: string;
  manifest: Record<string, unknown>;
  [field: string]: unknown;
}
