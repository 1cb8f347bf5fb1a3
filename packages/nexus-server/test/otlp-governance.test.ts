import { describe, expect, it, onTestFinished } from 'vitest';
import { DIALECTS, libraryChat, TOTALS } from '../../otlp/test/library-chat.js';
import { agent, chat, says, span, traceId } from '../../otlp/test/telemetry.js';
import { loadKeyring } from '../src/core/encryption/load-keyring.js';
import { reencrypt } from '../src/core/encryption/reencrypt.js';
import { eraseCustomer } from '../src/core/governance/erase-customer.js';
import { eraseSession } from '../src/core/governance/erase-session.js';
import { addHold, releaseHold } from '../src/core/governance/holds.js';
import { setPolicy } from '../src/core/governance/policy.js';
import { WAITS } from '../src/core/otlp/limits.js';
import { encryptionKey, Harness, onEachServer } from './support/harness.js';
import { bodyStates, contents, lines, SLOW_CLOCK, send, settle } from './support/otlp.js';

const DAY_MS = 86_400_000;
const call = (more = {}) =>
  span(
    2,
    { parent: 1, time: [1, 2] },
    chat([says('user', 'Hi')], says('assistant', 'Hello'), more),
  );
const root = span(1, { time: [0, 9] }, { ...agent('greeter', 's'), 'nexus.customer': 'ann' });
const library = libraryChat(DIALECTS['gen_ai attributes']);

onEachServer((nexus) => {
  const act = (action, api, named) => action(nexus.store, 'tester', { ...api.named, ...named });
  const policy = (api, changes) => setPolicy(nexus.store, 'tester', api.named, changes);
  const waiting = (api) => nexus.sql(`select * from otlp_parts where api_key = '${api.issued.id}'`);
  const sealedRows = async (api) => (await waiting(api)).filter((row) => row.sealed).length;

  it('keeps no content in the clear while it waits', async () => {
    const api = await nexus.caller();
    await send(api, library);
    const rows = await waiting(api);
    expect(rows).toHaveLength(library.length);
    expect(rows.flatMap(Object.values).join()).not.toMatch(/Emma|lapsed|library desk/);
  });

  it('keeps none at all under METADATA_ONLY, and still gives the same events', async () => {
    const [api, full] = [await nexus.caller(), await nexus.caller()];
    await policy(api, { capture: 'METADATA_ONLY' });
    for (const each of [api, full]) await send(each, library);
    expect(await sealedRows(api)).toBe(0);
    await policy(api, { capture: 'FULL_CONTENT' });
    await settle(nexus);
    const types = async (each) => (await contents(each, 'desk')).map((row) => row.name);
    expect(await types(api)).toEqual(await types(full));
    expect(await bodyStates(api, 'desk')).toEqual(['discarded']);
    expect(await api.all('/sessions?')).toMatchObject([TOTALS]);
  });

  it('erases what waits at once, and keeps nothing that comes for an erased session', async () => {
    const api = await nexus.caller();
    await send(api, library.slice(0, -2));
    await act(eraseSession, api, { session: 'desk' });
    expect(await sealedRows(api)).toBe(0);
    await send(api, library.slice(-2));
    expect(await sealedRows(api)).toBe(0);
    await settle(nexus);
    expect(await bodyStates(api, 'desk')).toEqual(['erased']);
  });

  it.each([
    ['session', eraseSession, { session: 's' }],
    ['customer', eraseCustomer, { customer: 'ann' }],
  ])('erases a span whose %s is named only after the erasure', async (_, erase, named) => {
    const api = await nexus.caller();
    await send(api, [call()]);
    await act(erase, api, named);
    await send(api, [root]);
    await settle(nexus);
    expect(await bodyStates(api, 's')).toEqual(['erased']);
  });

  it("erases a customer's waiting sessions, but for one that is held", async () => {
    const api = await nexus.caller();
    await send(api, [call(), root]);
    await send(
      api,
      library.map((record) => ({ ...record, traceId: `f${record.traceId.slice(1)}` })),
      { 'nexus.customer': 'ann' },
    );
    await act(addHold, api, { session: 's' });
    expect(await act(eraseCustomer, api, { customer: 'ann' })).toMatchObject({
      held: [{ session_id: 's' }],
    });
    expect(await sealedRows(api)).toBe(2);
    await settle(nexus);
    expect([await bodyStates(api, 's'), await bodyStates(api, 'desk')]).toEqual([
      ['stored'],
      ['erased'],
    ]);
  });

  it.each([
    [false, 'expired'],
    [true, 'stored'],
  ])('applies retention to what waited through an outage (held: %s)', async (held, state) => {
    const api = await nexus.caller();
    await policy(api, { retention_days: 1 });
    if (held) await act(addHold, api, { session: 's' });
    await send(api, [call(), root]);
    await nexus.sql(
      `update otlp_parts set received_at = received_at - ${DAY_MS} where api_key = '${api.issued.id}'`,
    );
    await settle(nexus);
    expect(await bodyStates(api, 's')).toEqual([state]);
  });

  describe('what was filed under the trace ID before its session was known', () => {
    async function filedLate(meanwhile = async (_) => {}) {
      const api = await nexus.caller();
      await send(api, [call()]);
      await settle(nexus, WAITS.parent);
      await meanwhile(api);
      await send(api, [root]);
      await settle(nexus);
      return api;
    }
    const eraseFiled = (api) => act(eraseSession, api, { session: traceId(1) });

    it.each([
      [eraseSession, { session: 's' }],
      [eraseCustomer, { customer: 'ann' }],
    ])('is pointed to, and erased with the session or its customer %#', async (erase, named) => {
      const api = await filedLate();
      expect([await lines(api, 's'), await bodyStates(api, traceId(1))]).toEqual([
        ['gap: late_session'],
        ['stored'],
      ]);
      await act(erase, api, named);
      expect(await bodyStates(api, traceId(1))).toEqual(['erased']);
    });

    it('is erased if the session was erased first', async () => {
      const api = await filedLate((api) => act(eraseSession, api, { session: 's' }));
      expect(await bodyStates(api, traceId(1))).toEqual(['erased']);
    });

    it.each(['before', 'after'])(
      'is held while the session is, by a hold from %s',
      async (when) => {
        const hold = (api) => act(addHold, api, { session: 's' });
        const api = await filedLate(when === 'before' ? hold : undefined);
        if (when === 'after') await hold(api);
        await expect(eraseFiled(api)).rejects.toThrow(/legal hold/);
        await act(releaseHold, api, { session: 's' });
        expect(await eraseFiled(api)).toMatchObject({ bodies: 4 });
      },
    );

    it("keeps a hold of its own when the session's is released", async () => {
      const api = await filedLate((api) =>
        act(addHold, api, { session: traceId(1), customer: '' }),
      );
      await act(addHold, api, { session: 's' });
      await act(releaseHold, api, { session: 's' });
      await expect(act(eraseSession, api, { session: 's' })).rejects.toThrow(/legal hold/);
      expect(await bodyStates(api, traceId(1))).toEqual(['stored']);
    });
  });

  it('needs the old encryption key for what waits, until that is sealed again', async () => {
    const [old, next] = [encryptionKey('old'), encryptionKey('next')];
    const own = await new Harness(nexus.engine).open({ ...SLOW_CLOCK, encryptionKeys: old });
    onTestFinished(() => own.close());
    const api = await own.caller();
    await send(api, [call(), root]);
    const withKeys = (encryptionKeys) => ({ ...own.options, encryptionKeys });
    await expect(own.start(withKeys(next))).rejects.toThrow(/key old/);
    await reencrypt(own.store, await loadKeyring(own.store, withKeys(`${next},${old}`)), 'tester');
    await settle(own, 1, withKeys(next));
    expect(await lines(api.at(await own.start(withKeys(next))), 's')).toEqual([
      'user: Hi',
      'assistant: Hello',
    ]);
  });
}, SLOW_CLOCK);
