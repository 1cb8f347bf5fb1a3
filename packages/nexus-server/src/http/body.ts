import type { IncomingMessage } from 'node:http';
import { createGunzip } from 'node:zlib';
import {
  countJsonValues,
  decodeUtf8,
  MAX_BATCH_BYTES,
  MAX_BATCH_ITEMS,
  parseStrictJson,
  StrictJsonError,
} from '@rainlib/nexus-sdk/internal';
import { GrowingBuffer, type Reservation } from '../core/load/byte-budget.js';
import { invalid, Refusal } from '../core/refusal.js';

/** Gzip can make a body slightly larger, and can go on for ever without yielding a byte. */
const GZIP_SLACK_BYTES = 65_536;
/** What zlib holds for an upload, however little has come. */
const GUNZIP_STATE_BYTES = 65_536;
/** A full batch has under 2,000. */
const MAX_JSON_VALUES = 10_000;
/** About what a parsed value takes, beyond its text. */
const BYTES_PER_VALUE = 64;

function tooLarge(maxBytes: number, advice: string): Refusal {
  const message = `the request body is over ${maxBytes} bytes; ${advice}`;
  return new Refusal('EVIDENCE_BATCH_TOO_LARGE', message);
}

function isGzipped(request: IncomingMessage): boolean {
  const encoding = request.headers['content-encoding']?.toLowerCase() || 'identity';
  if (encoding === 'gzip' || encoding === 'identity') return encoding === 'gzip';
  throw invalid('Content-Encoding must be gzip or absent');
}

/** Uses events, since leaving a `for await` would destroy the socket that the refusal needs. */
export function readBytes(
  request: IncomingMessage,
  reservation: Reservation,
  maxBytes: number,
  advice = 'split it, keeping its event keys',
): Promise<Buffer> {
  const gzipped = isGzipped(request);
  const maxSent = maxBytes + (gzipped ? GZIP_SLACK_BYTES : 0);
  if (Number(request.headers['content-length']) > maxSent) throw tooLarge(maxBytes, advice);
  if (gzipped) reservation.take(GUNZIP_STATE_BYTES);
  const gunzip = gzipped ? createGunzip() : undefined;
  const decoded = gunzip ?? request;
  const body = new GrowingBuffer();
  let sent = 0;
  return new Promise((resolve, reject) => {
    const fail = (error: unknown) => {
      decoded.off('data', keep);
      body.take();
      request.unpipe().resume();
      gunzip?.destroy();
      reject(error);
    };
    const keep = (chunk: Buffer) => {
      try {
        if (body.length + chunk.length > maxBytes) throw tooLarge(maxBytes, advice);
        reservation.take(chunk.length);
        body.append(chunk);
      } catch (error) {
        fail(error);
      }
    };
    const cutShort = () => fail(invalid('the request body was cut short'));
    // The caller may have left while its key was looked up, and then no event is coming.
    if (request.destroyed) return cutShort();
    request.on('error', cutShort);
    decoded.on('data', keep).on('end', () => resolve(body.take()));
    if (!gunzip) return;
    gunzip.on('error', () => fail(invalid('the request body is not valid gzip')));
    request.pipe(gunzip);
    request.on('data', (chunk: Buffer) => {
      sent += chunk.length;
      if (sent > maxSent) fail(tooLarge(maxBytes, advice));
    });
  });
}

/** Reads a strict JSON body, counting its decoded bytes against the limits as they arrive. */
export async function readJson(
  request: IncomingMessage,
  reservation: Reservation,
): Promise<unknown> {
  const bytes = await readBytes(request, reservation, MAX_BATCH_BYTES);
  try {
    const text = decodeUtf8(bytes);
    const values = countJsonValues(text);
    if (values > MAX_JSON_VALUES) {
      throw invalid(
        `the request body has over ${MAX_JSON_VALUES} JSON values; items must hold 1 to ${MAX_BATCH_ITEMS} items`,
      );
    }
    reservation.take(values * BYTES_PER_VALUE);
    return parseStrictJson(text);
  } catch (error) {
    throw error instanceof StrictJsonError ? invalid(`the request body ${error.message}`) : error;
  }
}
