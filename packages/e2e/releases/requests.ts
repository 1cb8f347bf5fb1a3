// What the last release's SDKs send to a server, kept so that it can be sent again without them.
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer, type IncomingMessage, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { buffer, json } from 'node:stream/consumers';
import { LANGUAGES } from '../../../conformance/format/vectors.js';
import { runProgram } from '../support/sdk-program.js';
import type { TestServer } from '../support/server.js';
import { recordCalls } from './model-calls.js';
import { RELEASES, sessionProgram } from './releases.js';

export const REQUESTS = join(RELEASES, 'last-requests.jsonl');

export interface Sent {
  method: string;
  path: string;
  headers: IncomingMessage['headers'];
  base64: string;
}

export async function send({ url, key }: TestServer, { method, path, headers, base64 }: Sent) {
  // The reply is read as it comes, so it must not be compressed.
  const ours = { ...headers, authorization: `Bearer ${key}`, 'accept-encoding': 'identity' };
  const sending = request(url + path, { method, headers: ours }).end(Buffer.from(base64, 'base64'));
  const [reply] = (await once(sending, 'response')) as [IncomingMessage];
  return { status: reply.statusCode as number, body: await json(reply) };
}

/** Leaves out what differs from one server to the next, such as times of arrival. */
function sharedBy(a: unknown, b: unknown): unknown {
  if (Array.isArray(a)) return a.map((item, at) => sharedBy(item, (b as unknown[])[at]));
  if (typeof a !== 'object' || a === null) return a === b ? a : undefined;
  const members = Object.entries(a).map(([name, value]) => [
    name,
    sharedBy(value, (b as Record<string, unknown>)[name]),
  ]);
  return Object.fromEntries(members);
}

export async function recordRequests(
  checkout: string,
  startServer: () => Promise<TestServer>,
  scratch: string,
): Promise<void> {
  const [server, twin] = await Promise.all([startServer(), startServer()]);
  const exchanges: { request: Sent; reply: unknown }[] = [];
  let inTurn = Promise.resolve();
  const proxy = createServer((incoming, outgoing) => {
    inTurn = inTurn.then(async () => {
      const { host, authorization, connection, ...headers } = incoming.headers;
      const base64 = (await buffer(incoming)).toString('base64');
      const sent = { method: incoming.method ?? '', path: incoming.url ?? '', headers, base64 };
      const reply = await send(server, sent);
      exchanges.push({ request: sent, reply });
      outgoing.writeHead(reply.status, { 'content-type': 'application/json' });
      outgoing.end(JSON.stringify(reply.body));
    });
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  const target = { url: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`, key: 'k' };
  const spool = (): string => join(scratch, `${crypto.randomUUID()}.db`);
  for (const language of LANGUAGES) {
    const session = await sessionProgram(checkout, language, scratch);
    await runProgram(session, target, 'record', language, spool(), '30000');
    await runProgram(session, target, 'read', language);
    const calls = await sessionProgram(checkout, language, scratch, 'calls');
    await recordCalls(calls, target, `calls-${language}`, spool(), '30000');
  }
  let lines = '';
  for (const { request, reply } of exchanges) {
    lines += `${JSON.stringify({ request, reply: sharedBy(reply, await send(twin, request)) })}\n`;
  }
  writeFileSync(REQUESTS, lines);
  proxy.close();
  await Promise.all([server.stop(), twin.stop()]);
}
