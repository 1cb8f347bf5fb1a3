import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { METERING_PREFIX, routes } from '../src/http/routes.js';
import { expectRefusal } from './support/api.js';
import { event, items, range } from './support/events.js';
import { onEachServer, onOneServer } from './support/harness.js';
import { waitUntilHeld } from './support/metrics.js';
import { batchHead, open } from './support/socket.js';

const MIB = 1_048_576;
const GZIP = { 'content-encoding': 'gzip' };

const padded = (bytes: number) => JSON.stringify({ items: items([event(1)]) }).padEnd(bytes);

onEachServer((nexus) => {
  it('takes 4 MiB of string values, and not a byte more', async () => {
    const api = await nexus.caller();
    const sized = (bytes: number) => {
      const sent = items(range(4).map((n) => event(n, { payload: 'é'.repeat(MIB / 2 - 1) })));
      const strings = sent.flatMap(({ event_key, span }) => [event_key, ...Object.values(span)]);
      const total = Buffer.byteLength(strings.filter((each) => typeof each === 'string').join(''));
      const last = event(4, { payload: 'x'.repeat(MIB - 2 - (total - bytes)) });
      return { items: [...sent.slice(0, 3), ...items([last])] };
    };
    expectRefusal(await api.batch(sized(4 * MIB + 1)), 413, 'EVIDENCE_BATCH_TOO_LARGE', /4194304/);
    expect((await api.batch(sized(4 * MIB))).body.accepted_count).toBe(4);
  });

  it('finishes a running request before it shuts down', async () => {
    const server = await nexus.start();
    const api = (await nexus.caller()).at(server);
    const { socket, reply } = open(api);
    const body = padded(0);
    socket.write(batchHead(api, body.length).replace('\r\n', '\r\nExpect: 100-continue\r\n'));
    await once(socket, 'data');
    const closing = server.close();
    socket.write(body);
    expect(await reply).toMatch(/200 OK.*"accepted_count":1/s);
    await closing;
    expect(await api.at(nexus.server).events()).toHaveLength(1);
  });

  it('logs a refusal under its request ID, and no body, key or identifier', async () => {
    const api = await nexus.caller();
    const span = event(1, { sessionId: 'private-session', payload: 'private-body' });
    await api.store([span], 'private-operation');
    await api.events('private-session');
    await api.content(1, 'private-operation');
    const refused = await api.report({ ...span, output_preview: '{"private-body"' });
    expect(nexus.logs).toContain(refused.body.request_id);
    expect(nexus.logs + refused.text).not.toMatch(/private-|nxs_/);
  });

  it('describes its routes and its health without a key', async () => {
    const { url } = nexus.server;
    expect(await (await fetch(`${url}/healthz`)).json()).toEqual({ status: 'ok' });
    const { paths } = await (await fetch(`${url}/openapi.json`)).json();
    expect(Object.keys(paths)).toEqual(
      expect.arrayContaining(routes.map(({ path }) => METERING_PREFIX + path)),
    );
    for (const path of ['/v1/traces', '/v1/logs', '/v1/metrics']) {
      const encodings = Object.keys(paths[path].post.requestBody.content);
      expect(encodings).toEqual(['application/json', 'application/x-protobuf']);
    }
    expect(paths['/v1/metering/stats'].get.parameters).toContainEqual(
      expect.objectContaining({ name: 'by', required: true }),
    );
    expect(paths['/v1/metering/traces/{trace_id}/spans'].get.parameters).toMatchObject([
      { name: 'trace_id', in: 'path', required: true },
      { name: 'operation_id' },
      { name: 'customer_account_id', in: 'query', required: false },
      { name: 'without_customer' },
      { name: 'limit' },
      { name: 'cursor' },
    ]);
    expectRefusal(await (await nexus.caller()).send('DELETE', '/operations/op'), 404, 'NOT_FOUND');
  });

  it('refuses a store from a newer version', async () => {
    await nexus.sql('insert into migrations values (1000)');
    await expect(nexus.start()).rejects.toThrow(/newer version/);
    await nexus.sql('delete from migrations where version = 1000');
  });
});

onOneServer((nexus) => {
  it('takes 5 MiB of JSON, plain or gzipped, and not a byte more', async () => {
    const api = await nexus.caller();
    expect((await api.batch(padded(5 * MIB))).body.accepted_count).toBe(1);
    expect((await api.batch(gzipSync(padded(5 * MIB)), 'op', '', GZIP)).body.duplicate_count).toBe(
      1,
    );
    const over = padded(5 * MIB + 1);
    for (const reply of [
      await api.batch(over),
      await api.batch(gzipSync(over), 'op', '', GZIP),
      await api.batch(over, 'op', '', { 'transfer-encoding': 'chunked' }),
    ]) {
      expectRefusal(reply, 413, 'EVIDENCE_BATCH_TOO_LARGE', /5242880/);
    }
  });

  it('refuses broken gzip and other encodings', async () => {
    const api = await nexus.caller();
    const cut = gzipSync(padded(0)).subarray(0, -4);
    expectRefusal(await api.batch(cut, 'op', '', GZIP), 400, 'REQUEST_INVALID', /gzip/);
    const brotli = { 'content-encoding': 'br' };
    expectRefusal(await api.batch('{}', 'op', '', brotli), 400, 'REQUEST_INVALID', /Encoding/);
    expect(await api.events()).toEqual([]);
  });

  it('answers 503 while too many bytes are in flight, and recovers', async () => {
    const server = await nexus.start({ maxInflightBytes: 5 * MIB, metrics: true });
    const api = (await nexus.caller()).at(server);
    const { socket } = open(api);
    socket.write(batchHead(api, 5 * MIB) + padded(4 * MIB));
    await waitUntilHeld(server, 4 * MIB);
    const reply = await api.batch(padded(4 * MIB));
    expectRefusal(reply, 503, 'UNAVAILABLE');
    expect(reply.headers['retry-after']).toBe('1');
    socket.destroy();
    await waitUntilHeld(server, 0);
    expect((await api.batch(padded(5 * MIB))).status).toBe(200);
  });

  it('cuts off headers or a body that never finish', async () => {
    const api = (await nexus.caller()).at(await nexus.start({ requestTimeoutMs: 200 }));
    const [headers, body] = [open(api), open(api)];
    headers.socket.write('GET /healthz HTTP/1.1\r\n');
    body.socket.write(`${batchHead(api, 100)}{"items"`);
    expect(await headers.reply).toMatch(/^HTTP\/1.1 408/);
    expect(await body.reply).toMatch(/^HTTP\/1.1 408/);
  });

  it('serves the console under a strict policy, and no other file', async () => {
    const consoleDir = join(nexus.options.data, 'console');
    mkdirSync(join(consoleDir, 'assets'), { recursive: true });
    const types = {
      'index.html': 'text/html',
      'assets/a.js': 'text/javascript',
      'assets/a.css': 'text/css',
      'assets/a.woff2': 'font/woff2',
      'favicon.svg': 'image/svg+xml',
    };
    for (const name of Object.keys(types)) writeFileSync(join(consoleDir, name), name);
    writeFileSync(join(consoleDir, '../outside.txt'), 'outside');
    const { url } = await nexus.start({ consoleDir });
    for (const [name, type] of Object.entries(types)) {
      for (const path of [`/${name}`, `/?file=${name}`]) {
        const response = await fetch(url + path);
        expect(await response.text()).toBe(name);
        expect(response.headers.get('content-type')).toContain(type);
        expect(response.headers.get('content-security-policy')).toContain("default-src 'none'");
        expect(response.headers.get('x-content-type-options')).toBe('nosniff');
      }
    }
    expect(await (await fetch(url)).text()).toBe('index.html');
    for (const path of ['/?file=../outside.txt', '/..%2foutside.txt', '/assets']) {
      expect((await fetch(url + path)).status).toBe(404);
    }
  });
});
