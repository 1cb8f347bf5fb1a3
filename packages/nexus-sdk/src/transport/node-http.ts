import type { IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import type { Http, HttpReply } from './http.js';

// Built-ins are taken when first used: loading TLS would double the time that importing us takes.

/** Undoes a content coding as `fetch` does: in any letter case, and of an empty body too. */
function decoded(response: IncomingMessage): Readable {
  const coding = response.headers['content-encoding']?.toLowerCase() ?? '';
  if (!['gzip', 'x-gzip', 'deflate', 'br'].includes(coding)) return response;
  const { constants, createBrotliDecompress, createUnzip } = process.getBuiltinModule('node:zlib');
  const decoder =
    coding === 'br'
      ? createBrotliDecompress({ finishFlush: constants.BROTLI_OPERATION_FLUSH })
      : createUnzip({ finishFlush: constants.Z_SYNC_FLUSH });
  // A failure on either side destroys both, and reaches the reader through `decoder`.
  return process.getBuiltinModule('node:stream').pipeline(response, decoder, () => {});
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
export const overNodeHttp: Http = ({ method, url, headers: given, body, signal }) =>
  new Promise((resolve, reject) => {
    const target = new URL(url);
    const { request } = process.getBuiltinModule(
      target.protocol === 'https:' ? 'https' : 'http',
    ) as typeof import('node:http');
    const headers = {
      'accept-encoding': 'gzip',
      // Some gateways refuse a request that has none.
      'user-agent': 'nexus-sdk-node',
      ...given,
      // Left to itself, Node gives the body of a DELETE no framing.
      ...(body && { 'content-length': body.length }),
    };
    request(target, { method, headers, signal }, (response) => resolve(toReply(response)))
      .on('error', reject)
      .end(body);
  });
