import { HttpResponse, http } from 'msw';
import { describe, expect, it, vi } from 'vitest';
import { item, serveMock, tempPath } from '../../test/support.js';
import { memorySpool, type Session, type Spool } from '../index.js';
import { openSpool } from '../spool/index.js';

const { mock, server, client, record } = serveMock();
const WAIT = { timeout: 30_000 };

const say = (session: Session, content: unknown = 'hello') =>
  session.message({ role: 'user', content });

/** Stands for a store behind a network, which answers every call later. */
function slowSpool(): Spool {
  const spool = memorySpool();
  return new Proxy(spool, {
    get(_, name) {
      const member = Reflect.get(spool, name);
      if (typeof member !== 'function') return member;
      return async (...args: unknown[]) => {
        await new Promise(setImmediate);
        return Reflect.apply(member, spool, args);
      };
    },
  });
}

describe.each([
  ['in memory', () => memorySpool()],
  ['on disk', () => openSpool(tempPath())],
  ['that is asynchronous', slowSpool],
])('a recorder over a spool %s', (_, newSpool) => {
  it('flushes what is in flight and what was recorded meanwhile', async () => {
    mock.fail({ delayMs: 50, times: Infinity });
    const { recorder, session } = record({ spool: newSpool() });
    for (let n = 0; n < 250; n++) await say(session);
    const first = recorder.flush();
    say(session);
    await recorder.flush();
    expect(mock.events).toHaveLength(251);
    expect((await first).accepted).toBeGreaterThanOrEqual(250);
  });

  it('sends without a flush', async () => {
    await say(record({ spool: newSpool() }).session);
    await vi.waitFor(() => expect(mock.events).toHaveLength(1), WAIT);
  });

  it('closes by its deadline when the server hangs, and the next one delivers', async () => {
    mock.fail({ status: 503, end: 'stall', times: Infinity });
    const spool = newSpool();
    const { recorder, session } = record({ spool });
    const { eventId } = await say(session);
    const closed = await recorder.close({ timeoutMs: 100 });
    expect(closed).toEqual({ accepted: 0, duplicate: 0, rejected: 0, pending: 1 });
    expect(await recorder.close()).toEqual(closed);
    await expect(say(session)).rejects.toMatchObject({ code: 'RECORDER_CLOSED' });
    mock.fail();
    expect(await record({ spool }).recorder.close()).toMatchObject({ accepted: 1, pending: 0 });
    expect(mock.events).toMatchObject([{ eventId }]);
  });

  it('retires nothing on a bad acknowledgement or a lost reply', async () => {
    mock.fail({ status: 204 }, { damage: 'missing_key' }, { drop: 'reset' });
    const { recorder, session, errors } = record({ spool: newSpool() });
    await say(session);
    expect(await recorder.close()).toEqual({ accepted: 0, duplicate: 1, rejected: 0, pending: 0 });
    expect(errors.map(({ code }) => code)).toEqual([
      'EVIDENCE_ACK_INVALID',
      'EVIDENCE_ACK_INVALID',
      'NETWORK_ERROR',
    ]);
  });

  it('halves batches for a small proxy, and sets aside what can never fit', async () => {
    server.use(
      http.post('*', async ({ request }) => {
        const isLarge = (await request.clone().arrayBuffer()).byteLength > 16_384;
        return isLarge ? HttpResponse.html('<h1>Too large</h1>', { status: 413 }) : undefined;
      }),
    );
    const onError = vi.fn();
    const { recorder, session } = record({ spool: newSpool(), onError });
    const huge = say(session, '"'.repeat(6250));
    for (let n = 0; n < 12; n++) say(session, '"字'.repeat(1920));
    expect(await recorder.close()).toEqual({ accepted: 12, duplicate: 0, rejected: 1, pending: 0 });
    const { operationId, spanId: eventKey } = await huge;
    expect(onError.mock.calls).toMatchObject([
      [{ code: 'EVIDENCE_BATCH_TOO_LARGE' }, { operationId, eventKey }],
    ]);
  });

  it('sets a conflict aside, and delivers its neighbours', async () => {
    await client().batchReportMeteringEvidence('op', [item(2, { payload: 'first' })]);
    const { recorder, errors } = record({ spool: newSpool() });
    await Promise.all([1, 2, 3].map((n) => recorder.enqueue('op', item(n))));
    expect(await recorder.close()).toEqual({ accepted: 2, duplicate: 0, rejected: 1, pending: 0 });
    expect(errors).toMatchObject([{ code: 'IDEMPOTENCY_CONFLICT', retryable: false }]);
  });

  it('never sends rows with another key, unless it adopts them', async () => {
    const spool = newSpool();
    mock.fail({ status: 401, times: Infinity });
    const old = record({ spool });
    await say(old.session);
    await old.recorder.close({ timeoutMs: 50 });
    mock.fail();
    const rotated = client({ apiKey: 'rotated' });
    const { recorder, errors } = record({ spool, client: rotated });
    await recorder.close();
    expect(recorder.stats()).toMatchObject({ accepted: 0, pending: 0, foreign: 1 });
    expect(errors).toMatchObject([{ code: 'SPOOL_FOREIGN_ROWS' }]);
    expect(mock.events).toEqual([]);
    const adopter = record({ spool, client: rotated, adopt: true }).recorder;
    expect(await adopter.close()).toMatchObject({ accepted: 1 });
  });
});

describe('the sender', () => {
  it('outlives a transport and an error callback that both throw', async () => {
    const fetch = vi.fn((url: string, init: RequestInit) => globalThis.fetch(url, init));
    fetch.mockImplementationOnce(() => {
      throw new Error('transport');
    });
    const onError = vi.fn(() => Promise.reject(new Error('callback')));
    const { recorder, session } = record({ client: client({ fetch }), onError });
    await say(session);
    await vi.waitUntil(() => onError.mock.calls.length > 0, WAIT);
    await say(session);
    expect(await recorder.close()).toMatchObject({ accepted: 2 });
  });

  it('keeps backing off while new events and flushes come', async () => {
    mock.fail({ status: 503, headers: { 'retry-after': '50' }, times: Infinity });
    const { recorder, session, errors } = record();
    await say(session);
    await vi.waitUntil(() => errors.length > 0, WAIT);
    for (let round = 0; round < 5; round++) {
      for (let n = 0; n < 120; n++) await say(session);
      await recorder.flush({ timeoutMs: 30 });
    }
    expect(mock.requests).toHaveLength(1);
  });

  it('serves other operations while one is in trouble', async () => {
    server.use(http.post(/operations\/stuck\//, () => new HttpResponse(null, { status: 503 })));
    const { recorder } = record();
    await recorder.enqueue('stuck', item(1));
    await recorder.enqueue('fine', item(2));
    await vi.waitFor(
      () => expect(recorder.stats()).toMatchObject({ accepted: 1, pending: 1 }),
      WAIT,
    );
  });

  it('sends during a loop of awaited records, so that a small spool does not fill', async () => {
    const { recorder, session } = record({ spool: memorySpool({ maxBytes: 10_000_000 }) });
    for (let n = 0; n < 5000 && mock.events.length === 0; n++) await say(session);
    expect(mock.events.length).toBeGreaterThan(0);
    await recorder.close();
  });

  it('refuses and counts what would pass the cap, and delivers all that it took', async () => {
    mock.fail({ status: 503, times: Infinity });
    const { recorder, session } = record({ spool: memorySpool({ maxBytes: 256 * 1024 }) });
    const codes = new Set();
    const content = 'x'.repeat(2048);
    for (let n = 0; n < 200; n++) await say(session, content).catch((e) => codes.add(e.code));
    const { pending, refused } = recorder.stats();
    expect([[...codes], pending + refused]).toEqual([['SPOOL_FULL'], 200]);
    // 256 KiB hold 128 bare bodies, and each item's envelope is under 1 KiB.
    expect(pending).toBeGreaterThan(85);
    expect(pending).toBeLessThan(128);
    mock.fail();
    expect(await recorder.flush()).toMatchObject({ accepted: pending, pending: 0 });
    expect((await say(session, content)).sequence).toBe(pending + 1);
  });
});
