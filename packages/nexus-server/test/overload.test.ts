import type { Socket } from 'node:net';
import { gzipSync } from 'node:zlib';
import { expect, it, vi } from 'vitest';
import { MAX_FOLLOWERS_PER_TENANT } from '../src/core/load/followers.js';
import type { RunningServer } from '../src/server.js';
import { type Api, expectRefusal } from './support/api.js';
import { event, items, range } from './support/events.js';
import { onEachServer, onOneServer } from './support/harness.js';
import { gauge, heldBytes, metrics, waitUntilHeld } from './support/metrics.js';
import { batchHead, open } from './support/socket.js';

const MIB = 1_048_576;
const BUDGET = 24 * MIB;
const OPTIONS = { metrics: true, maxInflightBytes: BUDGET };

const waitFor = (check: () => Promise<unknown>) => vi.waitFor(check, 30_000);

/** Asks, and never reads the reply. */
function askWithoutReading(api: Api, path: string) {
  const { socket } = open(api);
  const headers = `Host: nexus\r\nNylorun-Protocol: 8\r\nAuthorization: Bearer ${api.issued.key}`;
  socket.pause().write(`GET ${path} HTTP/1.1\r\n${headers}\r\n\r\n`);
  return socket;
}

/** Closes the followers' connections, after which the server must hold nothing for them. */
async function hangUp(server: RunningServer, sockets: Socket[]) {
  for (const socket of sockets) socket.destroy();
  await waitFor(async () => {
    const left = [await gauge(server, 'nexus_followers'), await heldBytes(server, 'replies')];
    expect(left).toEqual([0, 0]);
  });
}

onEachServer((nexus) => {
  it('bounds the number of followers, and stores beside them', async () => {
    const api = await nexus.caller();
    await api.store([event(1)]);
    const follow = () => askWithoutReading(api, '/v1/sessions/s/events');
    const sockets = range(MAX_FOLLOWERS_PER_TENANT).map(follow);
    await waitFor(async () =>
      expect(await gauge(nexus.server, 'nexus_followers')).toBe(sockets.length),
    );
    const headers = { 'nylorun-protocol': '8' };
    expect((await api.request('/v1/sessions/s/events', { headers })).status).toBe(503);
    await (await nexus.caller()).store([event(1)]);
    await hangUp(nexus.server, sockets);
  });

  it('answers each of the requests that share a commit for itself', async () => {
    const api = await nexus.caller();
    const rival = await nexus.caller({ ...api.named, reporter: 'rival' });
    await api.store([event(1), event(2)], 'taken', '?customer_account_id=damaged');
    const [before] = await api.all('/operations?');
    await nexus.sql(`update bodies set key_id = 'lost' where span =
        (select max(id) from spans where customer = 'damaged')`);
    const send = async (from: Api, n: number, operation: string) => {
      const { body } = await from.batch({ items: items([event(n)]) }, operation);
      return body.code ?? (body.accepted_count ? 'accepted' : 'duplicate');
    };
    const others = (round: number) => range(20).map((n) => send(api, round, `op${n}`));
    const first = await Promise.all([send(rival, 3, 'taken'), ...others(1), ...others(1)]);
    expect(first.sort()).toEqual([
      'OPERATION_NOT_OWNED',
      ...Array(20).fill('accepted'),
      ...Array(20).fill('duplicate'),
    ]);
    expect(await api.all('/operations?operation_id=taken')).toEqual([before]);
    const second = await Promise.all([...others(2), send(api, 2, 'taken'), ...others(3)]);
    expect(second.sort()).toEqual(['INTERNAL', ...Array(40).fill('accepted')]);
    expect(await api.all('/sessions?without_customer=true')).toMatchObject([{ event_count: 60 }]);
  });
}, OPTIONS);

onOneServer((nexus) => {
  it('counts ingest, refusals and latency, with no text of a tenant', async () => {
    const api = await nexus.caller({ tenant: 'private' });
    const spans = [event(1, { sessionId: 'private' }), { ...event(2), status: 'private' as never }];
    for (const _ of range(2)) await api.batch({ items: items(spans) }, 'private');
    await api.get('/private');
    const text = await metrics(nexus.server);
    for (const line of [
      'nexus_ingested_spans_total{outcome="accepted"} 1',
      'nexus_ingested_spans_total{outcome="duplicate"} 1',
      'nexus_refusals_total{code="REQUEST_INVALID",of="item"} 2',
      'nexus_refusals_total{code="NOT_FOUND",of="request"} 1',
      'nexus_request_duration_seconds_count{route="/v1/metering/operations/:operation_id/evidence:batchReport",status="200"} 2',
    ]) {
      expect(text).toContain(line);
    }
    expect(text).not.toContain('private');
    const { url } = await nexus.start({ metrics: false });
    expect((await fetch(`${url}/metrics`)).status).toBe(404);
  });

  it('holds a key that leaves gzip uploads unfinished to its share', async () => {
    const greedy = await nexus.caller();
    const unfinished = gzipSync(' '.repeat(2 * MIB)).subarray(0, -8);
    const head = batchHead(greedy, 100_000).replace('\r\n', '\r\nContent-Encoding: gzip\r\n');
    const sockets = range(16).map(() => open(greedy).socket);
    for (const socket of sockets) socket.write(Buffer.concat([Buffer.from(head), unfinished]));
    await waitFor(async () => expect(await metrics(nexus.server)).toContain('code="UNAVAILABLE"'));
    const large = [event(1, { payload: 'x'.repeat(1_000_000) })];
    await (await nexus.caller()).store(large);
    await (await nexus.caller(greedy.named)).store(large);
    expect(await heldBytes(nexus.server, 'requests')).toBeLessThanOrEqual(BUDGET / 3);
    for (const socket of sockets) socket.destroy();
    await waitUntilHeld(nexus.server, 0);
  });

  it('refuses a flood of JSON values before it builds them', async () => {
    const flood = gzipSync(`{"items":[${'{},'.repeat(1_500_000)}{}]}`);
    const api = await nexus.caller();
    const reply = await api.batch(flood, 'op', '', { 'content-encoding': 'gzip' });
    expectRefusal(reply, 400, 'REQUEST_INVALID', /over 10000 JSON values/);
    await api.store([event(1, { payload: Array(50_000).fill({ '\\': '"' }) })]);
  });

  it('bounds what readers that do not read hold', async () => {
    const api = await nexus.caller();
    for (const n of range(12)) await api.store([event(n, { payload: 'x'.repeat(1_000_000) })]);
    const sockets = range(16).map(() => askWithoutReading(api, '/v1/sessions/s/events'));
    await waitFor(async () =>
      expect(await heldBytes(nexus.server, 'replies')).toBeGreaterThan(6 * MIB),
    );
    expect((await api.content(1)).status).toBe(200);
    expect(await heldBytes(nexus.server, 'replies')).toBeLessThanOrEqual(BUDGET / 2);
    await (await nexus.caller()).store([event(1)]);
    await hangUp(nexus.server, sockets);
  });
}, OPTIONS);
