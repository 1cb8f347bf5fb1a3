import { once } from 'node:events';
import { type IncomingHttpHeaders, request } from 'node:http';
import type { Span } from '@rainlib/nexus-sdk';
import { expect } from 'vitest';
import type { IssuedKey } from '../../src/core/access/keys.js';
import type { EnvironmentName } from '../../src/store/environments.js';
import { items, spanId } from './events.js';

// biome-ignore lint/suspicious/noExplicitAny: tests look into replies of every shape
export type Json = any;

interface Sent {
  method?: string;
  headers?: Record<string, string>;
  body?: string | Uint8Array;
}

export interface Reply {
  status: number;
  headers: IncomingHttpHeaders;
  text: string;
  body: Json;
}

/** Raw HTTP with a key. It checks nothing, so that what is tested is the server. */
export class Api {
  constructor(
    readonly url: string,
    readonly issued: IssuedKey,
    readonly named: EnvironmentName,
  ) {}

  /** The same key, at another server. */
  at({ url }: { url: string }): Api {
    return new Api(url, this.issued, this.named);
  }

  fetch(path: string, { headers, ...init }: RequestInit = {}): Promise<Response> {
    const authorization = `Bearer ${this.issued.key}`;
    return fetch(this.url + path, { ...init, headers: { authorization, ...headers } });
  }

  /** Not by `fetch`, which takes more of the processor than the server does to answer. */
  async request(path: string, { method, headers, body }: Sent = {}): Promise<Reply> {
    const sent = request(this.url + path, {
      method,
      headers: { authorization: `Bearer ${this.issued.key}`, ...headers },
    });
    const [response] = await once(sent.end(body), 'response');
    const text = (await response.setEncoding('utf8').toArray()).join('');
    return { status: response.statusCode, headers: response.headers, text, body: JSON.parse(text) };
  }

  /** A body that is text or bytes is sent as it is. */
  send(method: string, path: string, body?: unknown, headers?: Record<string, string>) {
    const raw = typeof body === 'string' || body instanceof Uint8Array;
    const sent = raw ? body : JSON.stringify(body);
    return this.request(`/v1/metering${path}`, { method, body: sent, headers });
  }

  get(path: string): Promise<Reply> {
    return this.send('GET', path);
  }

  report(span: unknown, operation = 'op', query = ''): Promise<Reply> {
    return this.send('POST', `/operations/${operation}/spans:report${query}`, span);
  }

  batch(body: unknown, operation = 'op', query = '', headers?: Record<string, string>) {
    return this.send(
      'POST',
      `/operations/${operation}/evidence:batchReport${query}`,
      body,
      headers,
    );
  }

  /** Stores spans that must all be new. */
  async store(spans: Span[], operation = 'op', query = ''): Promise<void> {
    for (let at = 0; at < spans.length; at += 100) {
      const group = spans.slice(at, at + 100);
      const { body } = await this.batch({ items: items(group) }, operation, query);
      expect(body).toMatchObject({ accepted_count: group.length });
    }
  }

  content(n: number, operation = 'op'): Promise<Reply> {
    return this.get(`/operations/${operation}/spans/${spanId(n)}/content`);
  }

  /** The rows of every page. `path` ends in a query, or in `?`. */
  async all(path: string, limit = 100): Promise<Json[]> {
    const rows: Json[] = [];
    let cursor = '';
    do {
      const { status, body } = await this.get(`${path}&limit=${limit}&cursor=${cursor}`);
      expect(status).toBe(200);
      rows.push(...body.data);
      cursor = body.next_cursor;
    } while (cursor);
    return rows;
  }

  events(session = 's', limit?: number): Promise<Json[]> {
    return this.all(`/session-events?session_id=${encodeURIComponent(session)}`, limit);
  }
}

export function expectRefusal(reply: Reply, status: number, code: string, message = /./): void {
  expect({ status: reply.status, ...reply.body }).toMatchObject({
    status,
    code,
    message: expect.stringMatching(message),
    request_id: reply.headers['x-request-id'],
  });
}
