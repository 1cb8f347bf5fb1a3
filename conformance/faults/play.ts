import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { toBytes } from '../format/recipe.js';
import { composeReply, type Reply } from './reply.js';
import type { Request } from './request.js';
import type { Step } from './script.js';

/** Long enough that scripted chunks usually reach the client in separate reads. */
const CHUNK_PAUSE_MS = 5;
/** Whitespace, so that an endless body never stops being the start of valid JSON. */
const ENDLESS_FILLER = Buffer.alloc(64 * 1024, ' ');

/** Answers one request as the step says. Rejects if the client leaves or the upstream is down. */
export async function play(
  step: Step,
  request: Request,
  response: ServerResponse,
  upstream?: string,
): Promise<void> {
  const left = new AbortController();
  response.once('close', () => left.abort());
  const pause = (ms: number) => sleep(ms, undefined, { signal: left.signal });

  const reply = await composeReply(step, request, upstream);
  if (step.delay_ms) await pause(step.delay_ms);
  if (step.drop === 'reset') response.socket?.resetAndDestroy();
  if (step.drop) return;

  const sized = step.end !== 'endless' && !step.chunks && reply.status !== 204;
  response.writeHead(reply.status, {
    ...(sized && { 'content-length': reply.body.length }),
    ...reply.headers,
  });
  response.flushHeaders();
  for (const piece of pieces(step, reply)) {
    await write(response, piece);
    if (step.trickle_ms || step.chunks) await pause(step.trickle_ms ?? CHUNK_PAUSE_MS);
  }
  while (step.end === 'endless' && !left.signal.aborted) await write(response, ENDLESS_FILLER);
  if (step.end === 'cut') response.socket?.end();
  if (!step.end) response.end();
}

function* pieces(step: Step, { body }: Reply): Generator<Buffer> {
  const halted = step.end === 'cut' || step.end === 'stall';
  const sent = halted ? body.subarray(0, body.length >> 1) : body;
  if (step.chunks) yield* step.chunks.map(toBytes);
  else if (step.trickle_ms) for (const byte of sent) yield Buffer.of(byte);
  else yield sent;
}

function write(response: ServerResponse, piece: Buffer): Promise<void> {
  return new Promise((resolve, reject) => {
    response.write(piece, (error) => (error ? reject(error) : resolve()));
  });
}
