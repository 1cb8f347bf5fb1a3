import type { IncomingMessage } from 'node:http';
import { createGunzip } from 'node:zlib';
import {
  decodeUtf8,
  MAX_BATCH_BYTES,
  parseStrictJson,
  StrictJsonError,
} from '@rainlib/nexus-sdk/internal';
import type { Lease } from '../core/byte-budget.js';
import { invalid, Refusal } from '../core/refusal.js';

/** Gzip can make a body slightly larger, and can go on for ever without yielding a byte. */
const MAX_GZIP_BYTES = MAX_BATCH_BYTES + 65_536;

function tooLarge(): Refusal {
  const message = `the request body is over ${MAX_BATCH_BYTES} bytes; split it, keeping its event keys`;
  return new Refusal('EVIDENCE_BATCH_TOO_LARGE', message);
}

function isGzipped(request: IncomingMessage): boolean {
  const encoding = request.headers['content-encoding']?.toLowerCase() || 'identity';
  if (encoding === 'gzip' || encoding === 'identity') return encoding === 'gzip';
  throw invalid('Content-Encoding must be gzip or absent');
}

/** Uses events, since leaving a `for await` would destroy the socket that the refusal needs. */
function readBytes(request: IncomingMessage, lease: Lease): Promise<Buffer> {
  const gunzip = isGzipped(request) ? createGunzip() : undefined;
  const maxSent = gunzip ? MAX_GZIP_BYTES : MAX_BATCH_BYTES;
  if (Number(request.headers['content-length']) > maxSent) throw tooLarge();
  const decoded = gunzip ?? request;
  const chunks: Buffer[] = [];
  let sent = 0;
  let size = 0;
  return new Promise((resolve, reject) => {
    const fail = (error: unknown) => {
      decoded.off('data', keep);
      chunks.length = 0;
      request.unpipe().resume();
      gunzip?.destroy();
      reject(error);
    };
    const keep = (chunk: Buffer) => {
      try {
        size += chunk.length;
        if (size > MAX_BATCH_BYTES) throw tooLarge();
        lease.take(chunk.length);
        chunks.push(chunk);
      } catch (error) {
        fail(error);
      }
    };
    const cutShort = () => fail(invalid('the request body was cut short'));
    // The caller may have left while its key was looked up, and then no event is coming.
    if (request.destroyed) return cutShort();
    request.on('error', cutShort);
    decoded.on('data', keep).on('end', () => resolve(Buffer.concat(chunks.splice(0))));
    if (!gunzip) return;
    gunzip.on('error', () => fail(invalid('the request body is not valid gzip')));
    request.pipe(gunzip);
    request.on('data', (chunk: Buffer) => {
      sent += chunk.length;
      if (sent > maxSent) fail(tooLarge());
    });
  });
}

/** Reads a strict JSON body, counting its decoded bytes against the limits as they arrive. */
export async function readJson(request: IncomingMessage, lease: Lease): Promise<unknown> {
  const bytes = await readBytes(request, lease);
  try {
    return parseStrictJson(decodeUtf8(bytes));
  } catch (error) {
    throw error instanceof StrictJsonError ? invalid(`the request body ${error.message}`) : error;
  }
}
