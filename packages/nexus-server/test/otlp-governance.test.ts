import { describe, expect, it, onTestFinished } from 'vitest';
import { DIALECTS, libraryChat, TOTALS } from '../../otlp/test/library-chat.js';
import { agent, chat, says, span, traceId } from '../../otlp/test/telemetry.js';
import { loadKeyring } from '../src/core/encryption/load-keyring.js';
import { reencrypt } from '../src/core/encryption/reencrypt.js';
import { eraseCustomer, eraseSession } from '../src/core/governance/erasure.js';
import { addHold, releaseHold } from '../src/core/governance/holds.js';
import { setPolicy } from '../src/core/governance/policy.js';
import { MAX_WAITING_WEIGHT, WAITS } from '../src/core/otlp/limits.js';
import { MAX_FAILURES, settleDue, tidy } from '../src/core/otlp/settle.js';
import { encryptionKey, Harness, onEachServer } from './support/harness.js';
import {
  anotherService,
  bodyStates,
  contents,
  lines,
  SLOW_CLOCK,
  send,
  settle,
} from './support/otlp.js';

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

  it('forgets what a session remembers after a day, and no sooner', async () => {
    const api = await nexus.caller();
    await send(api, [
      call(),
      root,
      ...library.map((each) => ({ ...each, traceId: `f${each.traceId.slice(1)}` })),
    ]);
    await settle(nexus);
    const own = `environment = (select environment from api_keys where id = '${api.issued.id}')`;
    await nexus.sql(
      `update otlp_memories set updated_at = updated_at - ${DAY_MS} where ${own} and session_id = 's'`,
    );
    await tidy(await anotherService(nexus));
    expect(await nexus.sql(`select session_id from otlp_memories where ${own}`)).toEqual([
      { session_id: 'desk' },
    ]);
  });

  describe('what was stored before its session and customer were known', () => {
    async function filedLate(meanwhile = async (_) => {}, more = {}) {
      const api = await nexus.caller();
      await send(api, [call(more)]);
      await settle(nexus, WAITS.parent);
      await meanwhile(api);
      await send(api, [root]);
      await settle(nexus);
      return api;
    }
    const bodiesOnDisk = async (api) => {
      const rows = await nexus.sql(`select span from bodies where environment =
        (select environment from api_keys where id = '${api.issued.id}')`);
      return rows.length;
    };
    const erasures = [
      ['session', eraseSession, { session: 's' }],
      ['customer', eraseCustomer, { customer: 'ann' }],
    ];
    const known = [{}, { 'gen_ai.conversation.id': 's' }, { 'nexus.customer': 'ann' }];

    it.each(erasures)('is erased with its %s', async (_, erase, named) => {
      for (const more of known) {
        const api = await filedLate(undefined, more);
        expect(await bodyStates(api, 's')).toEqual(['stored']);
        expect(await act(erase, api, named)).toMatchObject({ bodies: 4, remaining: [] });
        expect(await bodiesOnDisk(api)).toBe(0);
      }
    });

    it.each(erasures)('is erased if its %s was erased first', async (_, erase, named) => {
      for (const more of known) {
        const api = await filedLate(async (api) => {
          await act(erase, api, named);
          await nexus.sql(`update otlp_erasures set at = at - ${DAY_MS}`);
          await nexus.sql(`update otlp_groups set received_at = received_at - ${DAY_MS}`);
          await tidy(await anotherService(nexus));
        }, more);
        expect([await bodyStates(api, 's'), await bodiesOnDisk(api)]).toEqual([['erased'], 0]);
      }
    });

    it('is kept if it came after the erasure of its customer', async () => {
      const api = await nexus.caller();
      await act(eraseCustomer, api, { customer: 'ann' });
      await nexus.sql('update otlp_erasures set at = at - 1000');
      for (const record of [call(), root]) {
        await send(api, [record]);
        await settle(nexus, WAITS.parent);
      }
      expect(await bodyStates(api, 's')).toEqual(['stored']);
    });

    it.each(['before', 'after'])("is held by its session's hold from %s", async (when) => {
      const hold = (api) => act(addHold, api, { session: 's' });
      const api = await filedLate(async (api) => {
        if (when === 'before') await hold(api);
      });
      if (when === 'after') await hold(api);
      expect(await act(eraseCustomer, api, { customer: 'ann' })).toMatchObject({ held_count: 1 });
      expect(await bodyStates(api, 's')).toEqual(['stored']);
      await act(releaseHold, api, { session: 's' });
      expect(await act(eraseCustomer, api, { customer: 'ann' })).toMatchObject({ bodies: 4 });
    });

    it('takes a hold of its own along', async () => {
      const api = await filedLate((api) => act(addHold, api, { session: traceId(1) }));
      await expect(act(eraseSession, api, { session: 's' })).rejects.toThrow(/legal hold/);
      expect(await bodyStates(api, 's')).toEqual(['stored']);
      await act(releaseHold, api, { session: 's', customer: 'ann' });
      expect(await act(eraseSession, api, { session: 's' })).toMatchObject({ bodies: 4 });
    });

    it('stays under its hold if its session is erased, and goes with the next erasure', async () => {
      const filed = { session: traceId(1) };
      const api = await filedLate(async (api) => {
        await act(addHold, api, filed);
        await act(eraseSession, api, { session: 's' });
      });
      expect(await bodyStates(api, traceId(1))).toEqual(['stored']);
      await act(releaseHold, api, filed);
      await act(eraseSession, api, { session: 's' });
      expect(await bodyStates(api, traceId(1))).toEqual(['erased']);
    });
  });

  describe('a trace that cannot be stored', () => {
    async function setAside() {
      const api = await nexus.caller();
      await send(api, [call(), root]);
      // Its content no longer opens.
      await nexus.sql(`update otlp_parts set log_id = 'moved' where api_key = '${api.issued.id}'`);
      for (let tries = 0; tries < MAX_FAILURES + 2; tries++) await settleOnce(api);
      return api;
    }
    /** One try, by a server that has just started, however long the trace was put off. */
    async function settleOnce(api) {
      const [{ environment }] = await nexus.sql(
        `select * from api_keys where id = '${api.issued.id}'`,
      );
      const times = [Date.now() + DAY_MS];
      const clock = () => ({ now: times.pop() ?? 0, waitMs: 1, since: 0 });
      await settleDue(await anotherService(nexus), Number(environment), clock);
    }

    it('is set aside after a few tries, and reported once', async () => {
      const api = await setAside();
      const [{ trace }] = await waiting(api);
      const [row] = await nexus.sql(`select * from otlp_traces where id = ${trace}`);
      expect(row.failures).toBe(MAX_FAILURES);
      const audit = await nexus.sql(
        `select detail from audit where action = 'otlp.set_aside' and environment = ${row.environment}`,
      );
      expect(audit).toEqual([{ detail: `{"trace_id":"${traceId(1)}","session_id":"s"}` }]);
      expect(nexus.logs).toContain('set aside a trace');
    });

    it('holds up neither its session nor its key, and is tried again when a part comes', async () => {
      const api = await setAside();
      const own = `api_key = '${api.issued.id}'`;
      await nexus.sql(`update otlp_parts set weight = ${MAX_WAITING_WEIGHT} where ${own}`);
      await send(api, [
        span(
          5,
          { trace: 2, time: [20, 21] },
          { ...chat([says('user', 'Next')], says('assistant', 'Yes')), 'session.id': 's' },
        ),
      ]);
      await settle(nexus);
      expect(await lines(api, 's')).toEqual(['user: Next', 'assistant: Yes']);
      await nexus.sql(`update otlp_parts set log_id = '', weight = 1 where ${own}`);
      await send(api, [root]);
      await settle(nexus);
      expect(await lines(api, 's')).toHaveLength(4);
    });

    it.each([
      [false, 0],
      [true, 2],
    ])('obeys retention (held: %s)', async (held, kept) => {
      const api = await setAside();
      await policy(api, { retention_days: 1 });
      if (held) await act(addHold, api, { session: 's' });
      await nexus.sql(
        `update otlp_parts set received_at = received_at - ${DAY_MS} where api_key = '${api.issued.id}'`,
      );
      await tidy(await anotherService(nexus));
      expect(await sealedRows(api)).toBe(kept);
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
