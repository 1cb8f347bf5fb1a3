import type { IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import type { Http, HttpReply } from './http.js';

// Built-ins are taken when first used: loading TLS would double the time that importing us takes.

function decoded(response: IncomingMessage): Readable {
  if (response.headers['content-encoding'] !== 'gzip') return response;
  const gunzip = process.getBuiltinModule('node:zlib').createGunzip();
  // A failure on either side destroys both, and reaches the reader through `gunzip`.
  return process.getBuiltinModule('node:stream').pipeline(response, gunzip, () => {});
}

function toReply(response: IncomingMessage): HttpReply {
  const body = decoded(response);
  const chunks = body[Symbol.asyncIterator]();
  return {
    status: response.statusCode ?? 0,
    headers: { get: (name) => response.headers[name]?.toString() ?? null },
    body: {
      getReader: () => ({ read: () => chunks.next(), cancel: async () => void body.destroy() }),
    },
  };
}

/** Node's own client, on its global agents. Its `fetch` copies each request body several times. */
export const overNodeHttp: Http = ({ method, url, headers, body, signal }) =>
  new Promise((resolve, reject) => {
    const target = new URL(url);
    const { request } = process.getBuiltinModule(
      target.protocol === 'https:' ? 'https' : 'http',
    ) as typeof import('node:http');
    const options = { method, headers: { 'accept-encoding': 'gzip', ...headers }, signal };
    request(target, options, (response) => resolve(toReply(response)))
      .on('error', reject)
      .end(body);
  });
