import { once } from 'node:events';
import { type IncomingMessage, type OutgoingHttpHeaders, request as send } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { toBytes } from '../format/recipe.js';
import { validReply } from './ack.js';
import { damageReply } from './damage.js';
import type { Request } from './request.js';
import type { Step } from './script.js';

export interface Reply {
  status: number;
  headers: OutgoingHttpHeaders;
  body: Buffer;
}

/** The whole reply that a step stands for, before any fault of delivery. */
export async function composeReply(step: Step, request: Request, upstream = ''): Promise<Reply> {
  const reply = step.forward
    ? await forward(request, upstream)
    : { status: 200, headers: { 'content-type': 'application/json' }, body: body(step, request) };
  const headers: OutgoingHttpHeaders = { ...reply.headers };
  let bytes = reply.body;
  if (step.damage && reply.status === 200) bytes = damageReply(bytes, step.damage);
  if (step.pad_to) bytes = Buffer.concat([bytes, Buffer.alloc(step.pad_to - bytes.length, ' ')]);
  if (step.gzip) {
    bytes = gzipSync(bytes);
    headers['content-encoding'] = 'gzip';
  }
  for (const [name, value] of Object.entries(step.headers ?? {})) {
    headers[name.toLowerCase()] = fillDates(value);
  }
  return { status: step.status ?? reply.status, headers, body: bytes };
}

function body(step: Step, request: Request): Buffer {
  if (step.ack) {
    const outcomes = step.ack === true ? [] : step.ack;
    const reply = validReply(request.segments, request.body.toString(), outcomes);
    return Buffer.from(JSON.stringify(reply));
  }
  if (step.json !== undefined) return Buffer.from(JSON.stringify(step.json));
  return Buffer.concat((step.chunks ?? [step.body ?? '']).map(toBytes));
}

/** `{now+2}` is the HTTP date two seconds from now. */
function fillDates(value: string): string {
  return value.replace(/\{now([+-]\d+)\}/g, (_, seconds) =>
    new Date(Date.now() + Number(seconds) * 1000).toUTCString(),
  );
}

async function forward(request: Request, upstream: string): Promise<Reply> {
  // Without accept-encoding the reply is plain, so that it can be damaged.
  const { host: _host, 'accept-encoding': _encoding, ...headers } = request.headers;
  const path = new URL(upstream).pathname.replace(/\/$/, '') + request.target;
  // No pooled connection: the upstream may have been killed and restarted since the last request.
  const outgoing = send(upstream, { method: request.method, path, headers, agent: false });
  // An error after the reply has begun also fails the read of its body, which reports it.
  outgoing.on('error', () => {}).end(request.raw);
  const [reply] = (await once(outgoing, 'response')) as [IncomingMessage];
  const { 'content-length': _length, 'transfer-encoding': _framing, ...kept } = reply.headers;
  return { status: reply.statusCode ?? 502, headers: kept, body: await buffer(reply) };
}
