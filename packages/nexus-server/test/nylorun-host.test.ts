import type { ReplayEvent } from '@rainlib/nexus-sdk';
import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { revokeKey } from '../src/core/access/keys.js';
import { eraseSession } from '../src/core/governance/erasure.js';
import { KEEPALIVE_MS } from '../src/http/nylorun/follow.js';
import type { Api, Json } from './support/api.js';
import { event, range, TRACE } from './support/events.js';
import { onEachServer, onOneServer } from './support/harness.js';

const PROTOCOL = { 'nylorun-protocol': '8' };
const actingFor = (subject: string, scopes = 'sessions:own') => ({
  'nylorun-subject': subject,
  'nylorun-scopes': scopes,
});

const read = (api: Api, query = '', headers = {}, route = 's/items') =>
  api.request(`/v1/sessions/${route}?${query}`, { headers: { ...PROTOCOL, ...headers } });
const eventIds = (page: Json) => page.items.map((item: Json) => item.eventId);

async function follow(api: Api, headers = {}) {
  const response = await api.fetch('/v1/sessions/s/events', {
    headers: { ...PROTOCOL, ...headers },
  });
  expect(response.headers.get('content-type')).toBe('text/event-stream');
  const reader = (response.body as ReadableStream).pipeThrough(new TextDecoderStream()).getReader();
  onTestFinished(() => reader.cancel());
  let text = '';
  /** The next frame, or undefined at the end of the stream. */
  return async (): Promise<string | undefined> => {
    while (!text.includes('\n\n')) {
      const { value, done } = await reader.read();
      if (done) return undefined;
      text += value;
    }
    const [frame = ''] = text.split('\n\n', 1);
    text = text.slice(frame.length + 2);
    return frame;
  };
}

afterEach(() => void vi.useRealTimers());

onEachServer((nexus) => {
  it('wraps an event in an envelope', async () => {
    const api = await nexus.caller();
    await api.store([event(1, { occurredAt: '2026-03-01T18:00:00.123456+08:00' })]);
    const { body } = await read(api);
    expect(body).toEqual({ items: [expect.anything()], cursor: body.items[0].cursor });
    expect(body.items[0]).toMatchObject({
      schema: 'nylorun.event/2',
      eventId: 'e1',
      tenantId: api.named.tenant,
      sessionId: 's',
      runId: null,
      seq: 0,
      time: '2026-03-01T10:00:00.123Z',
      trace: { traceId: TRACE },
      retention: 'full',
      type: 'command.message',
      payload: { type: 'message', content: 'text 1', requestId: 'e1', idempotencyKey: 'e1' },
    });
  });

  it("maps events to Nylorun's types and payloads", async () => {
    const api = await nexus.caller();
    const chat = (role: string, content: unknown) => ({ payload: { role, content } });
    const tool = (type: string, more: object) => ({
      type,
      schema: 'ai.tool.v1',
      payload: { call_id: 'c', name: 'find', ...more },
    });
    const text = { type: 'text', text: 'Hi' };
    const toolCalls = [{ callId: 'c', name: 'find', input: { a: 1 } }];
    const error = { code: 'tool_failed', message: 'no' };
    const cases: [Partial<ReplayEvent>, string, object][] = [
      [chat('user', [text]), 'command.message', { parts: [text] }],
      [chat('user', [{ type: 'image' }]), 'command.message', { data: [{ type: 'image' }] }],
      [chat('assistant', [text]), 'message.assistant', { text: 'Hi', toolCalls: [] }],
      [chat('system', 'Be kind'), 'nexus.message.completed', { content: 'Be kind' }],
      [tool('tool.called', { arguments: { a: 1 } }), 'message.assistant', { text: '', toolCalls }],
      [tool('tool.completed', { result: 3 }), 'tool.completed', { toolName: 'find', output: 3 }],
      [tool('tool.failed', { error: 'no' }), 'tool.completed', { callId: 'c', error }],
      [{ payload: { malformed: true } }, 'nexus.message.completed', { malformed: true }],
      [{ type: 'refund', schema: 'acme.v1', payload: [1] }, 'nexus.refund', { value: [1] }],
      [{ type: 'nylorun.closed', schema: 'nylorun.event/2' }, 'nexus.nylorun.closed', {}],
    ];
    await api.store(cases.map(([fields], n) => event(n + 1, fields)));
    const expected = cases.map(([, type, payload]) => ({ type, payload }));
    expect((await read(api)).body.items).toMatchObject(expected);
  });

  it("gives only numbers as usage, and no empty tool name, as Nylorun's schemas demand", async () => {
    const api = await nexus.caller();
    const said = (usage: unknown) => ({ payload: { role: 'assistant', content: '', usage } });
    await api.store([
      event(1, said({ prompt_tokens: 9, details: { cached: 1 }, tier: 'standard', audio: null })),
      event(2, said({ inputTokens: { total: 4 } })),
      event(3, said(null)),
      event(4, {
        type: 'tool.completed',
        schema: 'ai.tool.v1',
        payload: { call_id: 'c', result: 1 },
      }),
    ]);
    const payloads = (await read(api)).body.items.map((item: Json) => item.payload);
    expect(payloads.map((payload: Json) => payload.usage)).toEqual([
      { prompt_tokens: 9 },
      { inputTokens: 4 },
      undefined,
      undefined,
    ]);
    expect(payloads[3]).toMatchObject({ toolName: 'unknown', capabilityId: 'unknown' });
  });

  it("keeps an imported envelope's fields and numbers, and filters by agent", async () => {
    const api = await nexus.caller();
    const payload = '{"agent":{"path":"root/billing","delegationId":"d1"},"n":9007199254740993}';
    const imported = {
      ...event(2, { type: 'delegation.started', schema: 'nylorun.event/2' }),
      output_preview: `{"seq":41,"turnId":"t1","cursor":"theirs",\n"payload":${payload}}`,
    };
    await api.store([event(1), imported]);
    const { body, text } = await read(api, 'agent=root/billing');
    expect(body.items).toMatchObject([
      { type: 'delegation.started', turnId: 't1', seq: 1, cursor: body.cursor },
    ]);
    expect(text).toContain(payload);
    expect(eventIds((await read(api, 'agent=root')).body)).toEqual(['e1']);
    expect((await read(api, 'agent=d1&limit=1')).body).toMatchObject({ items: [], tail: false });
  });

  it('pages in arrival order, by cursor or Last-Event-ID', async () => {
    const api = await nexus.caller();
    await api.store([event(3), event(2)]);
    await api.report(event(3));
    await api.store([event(1)], 'late');
    const { body: first } = await read(api, 'limit=2');
    expect([eventIds(first), first.tail]).toEqual([['e3', 'e2'], false]);
    const { body: last } = await read(api, 'limit=1', { 'last-event-id': first.cursor });
    expect(last).toMatchObject({ items: [{ eventId: 'e1', seq: 2 }], tail: true });
    const end = await read(api, `limit=9&cursor=${last.cursor}`, { 'last-event-id': first.cursor });
    expect(end.body).toEqual({ items: [], cursor: last.cursor, tail: true });
  });

  it('gives everything without a limit, but ends a page by 3 MiB', async () => {
    const api = await nexus.caller();
    await api.store(range(450).map((n) => event(n)));
    expect((await read(api)).body.items).toHaveLength(450);
    for (const n of range(4, 451)) await api.store([event(n, { payload: '会'.repeat(340_000) })]);
    const first = await read(api);
    expect(Buffer.byteLength(first.text)).toBeLessThanOrEqual(3_145_728);
    expect(first.body.tail).toBe(false);
    const rest = await read(api, `cursor=${first.body.cursor}`);
    expect([...eventIds(first.body), ...eventIds(rest.body)]).toEqual(
      range(454).map((n) => `e${n}`),
    );
  });

  it('gives metadata alone without the permission, and after an erasure', async () => {
    const api = await nexus.caller();
    await api.store([event(1)]);
    const viewer = await nexus.caller({ ...api.named, permissions: ['metering.view'] });
    const withheld = await read(viewer);
    await eraseSession(nexus.store, 'tester', { ...api.named, session: 's' });
    for (const { body, text } of [withheld, await read(api)]) {
      expect(body.items).toMatchObject([
        { retention: 'metadata', type: 'nexus.message.completed' },
      ]);
      expect(text).not.toContain('text 1');
    }
  });

  it.each(['items', 'events'])('guards /%s', async (name) => {
    const api = await nexus.caller();
    await api.store([event(1)], 'a', '?customer_account_id=acme');
    await api.store([event(2)], 'b', '?customer_account_id=rival');
    const acme = await read(api, '', actingFor('acme'));
    expect(eventIds(acme.body)).toEqual(['e1']);
    const keyFor = (more: object) => nexus.caller({ ...api.named, ...more });
    const cases: [Api, string, object, number, string][] = [
      [api, '', { origin: 'null', authorization: '' }, 403, 'origin_rejected'],
      [api, '', { 'nylorun-protocol': '7', authorization: '' }, 426, 'protocol_unsupported'],
      [api, '', { authorization: 'Bearer wrong' }, 401, 'credential_invalid'],
      [await keyFor({ permissions: ['metering.report'] }), '', {}, 403, 'scope_required'],
      [api, '', { 'nylorun-subject': 'acme' }, 400, 'subject_invalid'],
      [api, '', actingFor('acme', 'everything'), 400, 'subject_invalid'],
      [api, '', actingFor('acme', 'agents:read'), 403, 'scope_required'],
      [await keyFor({ customer: 'acme' }), '', actingFor('rival'), 403, 'scope_required'],
      [api, '', actingFor('nobody'), 404, 'request_rejected'],
      [await keyFor({ customer: 'nobody' }), '', {}, 404, 'request_rejected'],
      [await keyFor({ environment: 'test' }), '', {}, 404, 'request_rejected'],
      [await nexus.caller(), '', {}, 404, 'request_rejected'],
      [api, `cursor=${acme.body.cursor}`, actingFor('rival'), 400, 'cursor_invalid'],
    ];
    for (const [caller, query, headers, status, code] of cases) {
      const reply = await read(caller, query, headers, `s/${name}`);
      expect([reply.status, reply.body]).toMatchObject([status, { status: 'rejected', code }]);
    }
    expect((await read(api, 'limit=201')).body.code).toBe('query_invalid');
  });

  it('follows from a cursor, keeps alive, and closes on a revoked key', async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    const api = await nexus.caller();
    await api.store([event(5)]);
    const next = await follow(api, { 'last-event-id': (await read(api)).body.cursor });
    await api.store([event(1)], 'late');
    const late = (await read(api)).body.items[1];
    expect(await next()).toBe(
      `id: ${late.cursor}\nevent: ${late.type}\ndata: ${JSON.stringify(late)}`,
    );
    vi.setSystemTime(Date.now() + KEEPALIVE_MS);
    expect(await next()).toBe(': keepalive');
    await revokeKey(nexus.store, 'tester', api.issued.id);
    expect(await next()).toBe('event: nylorun.closed\ndata: {"reason":"revoked"}');
    expect(await next()).toBeUndefined();
  });

  it('lets a reader miss nothing of uploads that commit at once', async () => {
    const api = await nexus.caller();
    await api.store([event(1)]);
    const uploads = Promise.all(range(40, 2).map((n) => api.store([event(n)], `op${n}`)));
    const seen: number[] = [];
    for (let cursor = ''; !seen.includes(40); ) {
      const { body } = await read(api, `cursor=${cursor}`);
      seen.push(...body.items.map((item: Json) => item.seq));
      cursor = body.cursor;
    }
    await uploads;
    expect(seen).toEqual(range(41, 0));
  });

  it('ends a stream when it shuts down', async () => {
    const server = await nexus.start();
    const api = (await nexus.caller()).at(server);
    await api.store([event(1)]);
    const next = await follow(api);
    await next();
    await server.close();
    expect(await next()).toBeUndefined();
  });
});

onOneServer((nexus) => {
  it('looks at a bounded number of events for an agent that has none', async () => {
    const api = await nexus.caller();
    await api.store(range(2001).map((n) => event(n)));
    const { body } = await read(api, 'agent=nobody');
    expect(body).toMatchObject({ items: [], tail: false });
    expect(eventIds((await read(api, `cursor=${body.cursor}`)).body)).toEqual(['e2001']);
  });
});
