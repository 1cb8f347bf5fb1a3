import { invalidRequest } from '../protocol/identifiers.js';

/** The part of a `ReadableStream` that the SDK reads through. */
export interface ChunkSource {
  getReader(): {
    read(): Promise<{ done?: boolean | undefined; value?: Uint8Array | undefined }>;
    cancel(): Promise<void>;
  };
}

export interface HttpRequest {
  method: string;
  url: string;
  headers: Record<string, string>;
  body?: Uint8Array<ArrayBuffer> | undefined;
  signal: AbortSignal;
}

export interface HttpReply {
  status: number;
  headers: { get(name: string): string | null };
  /** Already decompressed. */
  body: ChunkSource | null;
}

/** One request: bytes in; status, headers and chunks out. It follows no redirect. */
export interface Http {
  (request: HttpRequest): Promise<HttpReply>;
  /** It decides for itself how long a request keeps the process alive. */
  isInBackground?: boolean;
}

export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

/** Without `custom`, the global is looked up on each call, so a mock installed later is used. */
export function overFetch(custom?: Fetch): Http {
  return async ({ url, body = null, ...init }) =>
    (custom ?? fetch)(url, { ...init, body, redirect: 'manual' });
}

/** The hidden option by which a platform's entry replaces the global `fetch`. */
export const DEFAULT_HTTP = Symbol.for('nexus.http');

type QueryValue = string | number | boolean;
/** A list repeats its name. Undefined and empty values are left out. */
export type Query = Record<string, QueryValue | readonly QueryValue[] | undefined>;

export function escapeComponent(name: string, value: QueryValue): string {
  const text = String(value);
  if (!text.isWellFormed()) throw invalidRequest(name, 'must be valid Unicode');
  return encodeURIComponent(text);
}

export function withQuery(path: string, query: Query = {}): string {
  const pairs = Object.entries(query).flatMap(([name, values]) =>
    [values ?? []]
      .flat()
      .filter((value) => value !== '')
      .map((value) => `${escapeComponent('query', name)}=${escapeComponent(name, value)}`),
  );
  if (pairs.length === 0) return path;
  return `${path}${path.includes('?') ? '&' : '?'}${pairs.join('&')}`;
}
