import { afterEach, expect, it, vi } from 'vitest';
import { PERMISSIONS } from '../src/core/access/caller.js';
import { eraseCustomer, eraseSession } from '../src/core/governance/erasure.js';
import { addHold, releaseHold } from '../src/core/governance/holds.js';
import type { GovernedStore } from '../src/core/governance/steps.js';
import { sweep } from '../src/core/governance/sweep.js';
import { readAudit } from '../src/store/audit.js';
import { type Api, expectRefusal } from './support/api.js';
import { event, range, snapshot, spanId } from './support/events.js';
import { onEachServer } from './support/harness.js';

const ADA = '?customer_account_id=ada';
const FULL = { content_capture: 'FULL', output_preview: 'private' } as const;

const erase = (api: Api, body: object, query = '') => api.send('POST', `/erasures${query}`, body);
const state = async (api: Api, n: number, operation = 'op') =>
  (await api.content(n, operation)).body.reason ?? 'stored';

afterEach(() => void vi.restoreAllMocks());

onEachServer((nexus) => {
  const eraser = (more = {}) => nexus.caller({ permissions: PERMISSIONS, ...more });

  it('is not allowed to a key that was made without naming the permission', async () => {
    const reply = await erase(await nexus.caller(), { session_id: 's' });
    expectRefusal(reply, 403, 'PERMISSION_DENIED', /governance.erase/);
  });

  it("erases a customer's sessions and snapshots, and keeps sessions that begin later", async () => {
    const api = await eraser();
    const traceId = (n: number) => spanId(n).repeat(2);
    const events = range(45).map((n) => event(n, { sessionId: `s${n}` }));
    const snapshots = range(210, 100).map((n) => snapshot(n, { ...FULL, trace_id: traceId(n) }));
    await api.store([...events, ...snapshots], 'op', ADA);
    await api.store(
      [event(1, { sessionId: 's1' }), snapshot(100, { ...FULL, trace_id: traceId(100) })],
      'none',
    );
    expect((await erase(api, { customer_account_id: 'ada' })).body).toEqual({
      sessions: 45,
      events: 45,
      bodies: 255,
      held: [],
      held_count: 0,
      remaining: [{ session_id: 's1', customer_account_id: '', events: 1 }],
      remaining_count: 1,
    });
    const replaced = snapshot(309, { ...FULL, trace_id: traceId(309), sequence_no: 2 });
    await api.store([event(50, { sessionId: 's1' }), event(51, { sessionId: 'later' }), replaced]);
    const states = await Promise.all([45, 100, 309, 50, 51].map((n) => state(api, n)));
    expect(states).toEqual(['erased', 'erased', 'erased', 'erased', 'stored']);
    expect([await state(api, 1, 'none'), await state(api, 100, 'none')]).toEqual([
      'stored',
      'stored',
    ]);
    const entries = [];
    for await (const entry of readAudit(nexus.store.db, api.named)) entries.push(entry);
    expect(entries.at(-1)).toMatchObject({
      actor: api.issued.id,
      action: 'customer.erase',
      detail: { bodies: 255 },
    });
  });

  it("goes around a held session and its trace's snapshots, until the hold is released", async () => {
    const api = await eraser();
    const free = event(2, { sessionId: 'free', traceId: 'b'.repeat(32) });
    await api.store([event(1), free, snapshot(3, FULL)], 'op', ADA);
    const named = { ...api.named, session: 's' };
    await addHold(nexus.store, 'tester', named);
    expectRefusal(await erase(api, { session_id: 's' }), 403, 'PERMISSION_DENIED', /hold/);
    const { body } = await erase(api, { customer_account_id: 'ada' });
    expect(body).toMatchObject({ bodies: 1, held: [{ session_id: 's' }], held_count: 1 });
    expect([await state(api, 1), await state(api, 3)]).toEqual(['stored', 'stored']);
    await releaseHold(nexus.store, 'tester', named);
    expect((await erase(api, { customer_account_id: 'ada' })).body).toMatchObject({
      bodies: 2,
      held: [],
    });
  });

  it("keeps a bound key to its own part, and tells it nothing of the others'", async () => {
    const api = await eraser();
    await api.store([event(1)], 'op', ADA);
    await api.store([event(1)], 'bob', '?customer_account_id=bob');
    const ada = await eraser({ ...api.named, customer: 'ada' });
    expectRefusal(await erase(ada, { customer_account_id: 'bob' }), 403, 'PERMISSION_DENIED');
    expect((await erase(ada, { session_id: 's' })).body).toMatchObject({
      bodies: 1,
      remaining_count: 0,
    });
    expect(await state(api, 1, 'bob')).toBe('stored');
  });

  async function bodiesOnDisk(api: Api): Promise<number> {
    const environment = `select id from environments where tenant = '${api.named.tenant}'`;
    return (await nexus.sql(`select span from bodies where environment in (${environment})`))
      .length;
  }

  /** A store on which time runs out for every step at once, and `between` runs after each. */
  function stepwise(between: () => Promise<unknown>): GovernedStore {
    const now = performance.now.bind(performance);
    let late = 0;
    const transaction: GovernedStore['transaction'] = async (work) => {
      const clock = vi.spyOn(performance, 'now').mockImplementation(() => now() + 20 * late++);
      const result = await nexus.store.transaction(work).finally(() => clock.mockRestore());
      late = 0;
      await between();
      return result;
    };
    return { ...nexus.store, transaction };
  }

  it.each([
    ['many events', () => range(600).map((n) => event(n)), 250],
    ['large events', () => range(7).map((n) => event(n, { payload: 'x'.repeat(800_000) })), 3],
    ['many snapshots', () => range(600).map((n) => snapshot(n, FULL)), 250],
  ])('erases a customer with %s a few at a time', async (_, make, most) => {
    const api = await eraser();
    const spans = make();
    for (let at = 0; at < spans.length; at += most) {
      await api.store(spans.slice(at, at + most), 'op', ADA);
    }
    const left = [spans.length];
    const store = stepwise(async () => left.push(await bodiesOnDisk(api)));
    const { bodies } = await eraseCustomer(store, 'tester', { ...api.named, customer: 'ada' });
    expect([bodies, left.at(-1)]).toEqual([spans.length, 0]);
    expect(Math.max(...left.map((count, at) => count - (left[at + 1] ?? 0)))).toBe(most);
  });

  it('shows nothing of a session whose erasure was cut short, and the sweep finishes it', async () => {
    const api = await eraser();
    await api.store(
      range(600).map((n) => event(n, { payload: 'private' })),
      'op',
      ADA,
    );
    await api.store([event(1, { payload: 'private' })], 'bob', '?customer_account_id=bob');
    const named = { ...api.named, session: 's', customer: 'ada' };
    const dying = stepwise(() => Promise.reject(new Error('killed')));
    await expect(eraseSession(dying, 'tester', named)).rejects.toThrow('killed');
    expect(await bodiesOnDisk(api)).toBe(351);

    expect(await addHold(nexus.store, 'tester', named)).toEqual({ events: 600, erased: true });
    await api.store([event(601)], 'op', ADA);
    expect((await api.report(event(600, { payload: 'private' }))).body.duplicate).toBe(true);
    expect([await state(api, 600), await state(api, 601)]).toEqual(['erased', 'erased']);
    const found = await api.send('POST', '/sessions:search', { text: 'private' });
    expect(found.body.data).toMatchObject([{ customer_account_id: 'bob' }]);

    expect(await sweep(nexus.store, new AbortController().signal)).toBe(350);
    expect([await bodiesOnDisk(api), await state(api, 1, 'bob')]).toEqual([1, 'stored']);
    expect(await nexus.sql('select * from unfinished_erasures')).toEqual([]);
  });

  it("starts over when another customer's part is erased meanwhile", async () => {
    const api = await eraser();
    await api.store(
      range(300).map((n) => event(n)),
      'bob',
      '?customer_account_id=bob',
    );
    await api.store(
      range(300).map((n) => event(n)),
      'op',
      ADA,
    );
    const dying = stepwise(() => Promise.reject(new Error('killed')));
    for (const customer of ['ada', 'bob']) {
      const erasing = eraseSession(dying, 'tester', { ...api.named, session: 's', customer });
      await expect(erasing).rejects.toThrow('killed');
    }
    await sweep(nexus.store, new AbortController().signal);
    expect(await bodiesOnDisk(api)).toBe(0);
  });

  it.each([
    [{}, ''],
    [{}, ADA],
    [{ session_id: '', customer_account_id: 'ada' }, ''],
    [{ session_id: 's', customer_account_id: null }, ''],
    [{ session: 's', customer_account_id: 'ada' }, ''],
    [{ session_id: 's' }, '?customer=bob'],
    [{ session_id: 's' }, '?customer_id=bob'],
    [{ session_id: 's' }, '?customerAccountId=bob'],
    [{ session_id: 's' }, '?without_customer=true'],
    [{ customer_account_id: 'ada' }, '?session_id=other'],
    [{ customer_account_id: 'bob' }, ADA],
  ])('refuses %j%s, which could erase more than was meant', async (body, query) => {
    const api = await eraser();
    await api.store([event(1)], 'op', ADA);
    expectRefusal(await erase(api, body, query), 400, 'REQUEST_INVALID');
    expect(await state(api, 1)).toBe('stored');
  });
});
