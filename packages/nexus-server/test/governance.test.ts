import type { ContentCapture } from '@rainlib/nexus-sdk';
import { afterEach, expect, it, vi } from 'vitest';
import { revokeKey } from '../src/core/access/keys.js';
import { eraseSession } from '../src/core/governance/erasure.js';
import { addHold, releaseHold } from '../src/core/governance/holds.js';
import { setPolicy } from '../src/core/governance/policy.js';
import { sweep } from '../src/core/governance/sweep.js';
import { readAudit } from '../src/store/audit.js';
import type { Policy } from '../src/store/environments.js';
import type { CapturePolicy } from '../src/store/tables.js';
import type { Api } from './support/api.js';
import { event, range } from './support/events.js';
import { onEachServer } from './support/harness.js';

const DAY_MS = 86_400_000;

/** `stored`, or why the body is unavailable. */
async function state(api: Api, n: number, operation?: string): Promise<string> {
  const { status, body } = await api.content(n, operation);
  if (status === 200) return 'stored';
  expect([status, body.code]).toEqual([404, 'CONTENT_UNAVAILABLE']);
  return body.reason;
}

afterEach(() => void vi.useRealTimers());

onEachServer((nexus) => {
  const policy = (api: Api, changes: Partial<Policy>) =>
    setPolicy(nexus.store, 'tester', api.named, changes);
  const act = <T>(
    action: (...args: Parameters<typeof addHold>) => T,
    api: Api,
    customer?: string,
  ) => action(nexus.store, 'tester', { ...api.named, session: 's', customer });
  const sweepNow = () => sweep(nexus.store, new AbortController().signal);

  async function bodyRows(api: Api): Promise<number> {
    const environment = `select id from environments where tenant = '${api.named.tenant}'`;
    return (await nexus.sql(`select span from bodies where environment in (${environment})`))
      .length;
  }

  it.each<[CapturePolicy, ContentCapture, ContentCapture, string]>([
    ['FULL_CONTENT', 'FULL', 'FULL', 'stored'],
    ['FULL_CONTENT', 'REDACTED', 'REDACTED', 'stored'],
    ['FULL_CONTENT', 'DIGEST_ONLY', 'DIGEST_ONLY', 'not_captured'],
    ['REDACTED_PREVIEW', 'FULL', 'DIGEST_ONLY', 'discarded'],
    ['REDACTED_PREVIEW', 'REDACTED', 'REDACTED', 'stored'],
    ['METADATA_ONLY', 'FULL', 'DIGEST_ONLY', 'discarded'],
    ['METADATA_ONLY', 'REDACTED', 'DIGEST_ONLY', 'discarded'],
    ['METADATA_ONLY', 'DISABLED', 'DISABLED', 'not_captured'],
  ])('under %s keeps %s as %s, %s', async (capture, contentCapture, kept, expected) => {
    const api = await nexus.caller();
    await policy(api, { capture });
    const outputDigest = `sha256:${'1'.repeat(64)}`;
    const fields = { contentCapture, payload: expected === 'not_captured' ? undefined : 'body' };
    await api.store([event(1, fields), event(2, { ...fields, outputDigest })]);
    const rows = await api.events();
    const listed = { content_capture: kept, content_available: expected === 'stored' };
    expect(rows).toMatchObject([listed, listed]);
    expect(rows.map((row) => row.output_digest)).toEqual([undefined, outputDigest]);
    expect(await state(api, 1)).toBe(expected);
    expect(await bodyRows(api)).toBe(expected === 'stored' ? 2 : 0);
  });

  it('calls a retry after a policy change a duplicate, and changes no body', async () => {
    const api = await nexus.caller();
    await api.store([event(1)]);
    await policy(api, { capture: 'METADATA_ONLY' });
    await api.store([event(2)]);
    expect((await api.report(event(1))).body.duplicate).toBe(true);
    await policy(api, { capture: 'FULL_CONTENT' });
    expect((await api.report(event(2))).body.duplicate).toBe(true);
    expect([await state(api, 1), await state(api, 2)]).toEqual(['stored', 'discarded']);
  });

  it('erases bodies so that no read, retry or late upload brings one back', async () => {
    const api = await nexus.caller();
    const neighbour = await nexus.caller({ ...api.named, environment: 'test' });
    await api.store([event(1), event(2, { sessionId: 'other' })]);
    await neighbour.store([event(1)]);
    expect(await act(eraseSession, api)).toMatchObject({ events: 1, bodies: 1 });

    expect((await api.report(event(1))).body.duplicate).toBe(true);
    await api.store([event(3)], 'late', '?customer_account_id=new');
    expect([await state(api, 1), await state(api, 3, 'late')]).toEqual(['erased', 'erased']);
    expect(await api.events()).toMatchObject(Array(2).fill({ content_available: false }));
    expect([await state(api, 2), await state(neighbour, 1)]).toEqual(['stored', 'stored']);
    expect(await bodyRows(api)).toBe(2);
  });

  it("erases one customer's part, even before its first event", async () => {
    const api = await nexus.caller();
    await api.store([event(1)], 'kept', '?customer_account_id=kept');
    expect(await act(eraseSession, api, 'gone')).toMatchObject({ events: 0, bodies: 0 });
    expect(await api.all('/sessions?')).toHaveLength(1);
    await api.store([event(2)], 'gone', '?customer_account_id=gone');
    expect([await state(api, 1, 'kept'), await state(api, 2, 'gone')]).toEqual([
      'stored',
      'erased',
    ]);
    const first_occurred_at = event(2).started_at;
    expect(await api.all('/sessions?customer_account_id=gone')).toMatchObject([
      { first_occurred_at },
    ]);
  });

  it('leaves no body when erasure races uploads', async () => {
    const api = await nexus.caller();
    const uploads = range(20).map((n) => api.store([event(n)], `op${n}`));
    await uploads[3];
    await Promise.all([act(eraseSession, api), ...uploads]);
    expect(await bodyRows(api)).toBe(0);
  });

  it.each([
    [undefined, undefined],
    [undefined, 'acme'],
    ['acme', undefined],
    ['acme', 'acme'],
  ])('lets a hold for customer %s block an erasure for %s', async (held, erased) => {
    const api = await nexus.caller({ customer: 'acme' });
    await api.store([event(1)]);
    await act(addHold, api, held);
    await expect(act(eraseSession, api, erased)).rejects.toThrow(/legal hold/);
    await api.store([event(2)]);
    expect([await state(api, 1), await state(api, 2)]).toEqual(['stored', 'stored']);
    await expect(act(releaseHold, api, 'rival')).rejects.toThrow(/no such hold/);
    await act(releaseHold, api, held);
    expect(await act(eraseSession, api, erased)).toMatchObject({ bodies: 2 });
  });

  it('expires a body at once, sweeps it later, and spares a held one', async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    const received = Date.now();
    const api = await nexus.caller();
    const forever = await nexus.caller();
    await forever.store([event(1)]);
    // More held bodies than one step of the sweep looks at, and in front of the one that expires.
    await api.store([...range(520).map((n) => event(n)), event(600, { sessionId: 'free' })]);
    await policy(api, { retention_days: 2 });
    await act(addHold, api);

    vi.setSystemTime(received + 2 * DAY_MS - 1);
    expect([await sweepNow(), await state(api, 600)]).toEqual([0, 'stored']);
    vi.setSystemTime(received + 2 * DAY_MS);
    expect([await state(api, 600), await state(api, 1)]).toEqual(['expired', 'stored']);
    expect(await api.events('free')).toMatchObject([{ content_available: false }]);
    expect([await bodyRows(api), await sweepNow(), await bodyRows(api)]).toEqual([521, 1, 520]);

    await act(releaseHold, api);
    expect([await state(api, 1), await sweepNow()]).toEqual(['expired', 520]);
    await policy(api, { retention_days: 0 });
    expect((await api.report(event(1))).body.duplicate).toBe(true);
    expect([await state(api, 1), await state(forever, 1)]).toEqual(['expired', 'stored']);
  });

  it('records every change in the audit trail, a refused erasure included', async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    const api = await nexus.caller();
    await api.store([event(1), event(2, { sessionId: 'old' })]);
    await policy(api, { retention_days: 1 });
    await act(addHold, api);
    await act(eraseSession, api).catch(() => {});
    await act(releaseHold, api);
    await act(eraseSession, api);
    vi.setSystemTime(Date.now() + DAY_MS);
    await sweepNow();
    await revokeKey(nexus.store, 'tester', api.issued.id);

    const trail = [];
    for await (const entry of readAudit(nexus.store.db, api.named)) trail.push(entry);
    expect(trail).toMatchObject([
      { action: 'key.create', actor: 'tester', detail: { key_id: api.issued.id } },
      { action: 'policy.set', detail: { retention_days: 1, previous: { retention_days: 0 } } },
      { action: 'hold.add', detail: { session_id: 's' } },
      { action: 'session.erase_refused' },
      { action: 'hold.release' },
      { action: 'session.erase', detail: { bodies: 1 } },
      { action: 'retention.sweep', actor: 'server', detail: { bodies: 1 } },
      { action: 'key.revoke' },
    ]);
  });
});
