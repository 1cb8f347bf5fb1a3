import { expect, it } from 'vitest';
import { eraseSession } from '../src/core/governance/erasure.js';
import { addHold } from '../src/core/governance/holds.js';
import { setPolicy } from '../src/core/governance/policy.js';
import { matcherFor } from '../src/core/search/match.js';
import { type Api, expectRefusal, type Json } from './support/api.js';
import { event, labeled, range, snapshot, spanId, withAi } from './support/events.js';
import { onEachServer } from './support/harness.js';

it.each([
  ['order 1187', '{"content":"My ORDER 1187."}', 'My ORDER 1187.'],
  ['1187', '{"order":[-3,1187]}', '1187'],
  ['café', '"CAF\\u00c9"', 'CAFÉ'],
  ['café', '"cafe\u0301"', 'cafe\u0301'],
  ['STRASSE', '"Straße"', 'Straße'],
  ['οδος', '"ΟΔΟΣΑ"', 'ΟΔΟΣΑ'],
  ['istanbul', '"İSTANBUL"', 'İSTANBUL'],
  ['ЗАКАЗ', '"заказ"', 'заказ'],
  ['订单', '{"arguments":"{\\"q\\":\\"\\\\u8ba2\\\\u5355\\"}"}', '订单'],
  ['say "hi"', '"I say \\"hi\\""', 'I say "hi"'],
  ['a/b', '"a\\/b"', 'a/b'],
  ['ab', `"${'aB3/'.repeat(200)}"`, undefined],
  ['y', `"${'x'.repeat(600)}y"`, `…${'x'.repeat(60)}y`],
  ['.*', '"anything"', undefined],
  ['role', '{"role" : "user"}', undefined],
  ['nb', '"a\\nb"', undefined],
  ['aaa', `"data:image/png;base64,${'A'.repeat(40)}"`, undefined],
  ['x', `"${'ß😀'.repeat(9000)}x${'😀'.repeat(99)}"`, `…${'ß😀'.repeat(30)}x${'😀'.repeat(60)}…`],
])('looks for %s in a body', (text, body, snippet) => {
  expect(matcherFor(text).snippet(body)).toBe(snippet);
});

async function search(api: Api, request: object) {
  const pages: Json[] = [];
  for (let cursor = ''; pages.length === 0 || cursor; cursor = pages.at(-1).next_cursor) {
    const { status, body } = await api.send('POST', '/sessions:search', { ...request, cursor });
    expect(status).toBe(200);
    pages.push(body);
  }
  const hits = pages.flatMap((page) => page.data);
  return { pages, hits, ids: hits.map((hit) => hit.event_id) };
}

const user = (content: unknown) => ({ role: 'user', content });
const said = (n: number, payload: Json, ai = {}, type = 'message.completed') =>
  withAi(event(n, { type, payload }), ai);
const request = (n: number, body: Json) =>
  event(n, { type: 'model.requested', schema: 'ai.request.v1', payload: { api: 'any', body } });

/** The same hits must come in one page, and in a page each. */
async function found(api: Api, text: string, role?: string): Promise<string[]> {
  const { hits } = await search(api, { text, role });
  expect((await search(api, { text, role, limit: 1 })).hits).toEqual(hits);
  return hits.map((hit) => `${hit.event_id} ${hit.snippet}`);
}

onEachServer((nexus) => {
  it('finds a message that only requests hold, in the first of them', async () => {
    const api = await nexus.caller();
    const [own, promise, later] = ['Refund?', 'You get a refund', 'No refund came'].map(user);
    const tools = [{ description: 'Gives a refund, or a voucher' }];
    await api.store([
      request(1, { messages: [own], tools, model: 'voucher' }),
      ...range(150, 100).map((n) => event(n)),
      said(2, own),
      request(3, { messages: [promise, own], tools }),
      request(4, { messages: [own, promise] }),
      request(5, { input: [later, own, promise] }),
      request(6, { system: 'Never refund', messages: [own, promise, later] }),
    ]);
    await api.store([request(7, { messages: [promise] })], 'other', '?customer_account_id=bob');
    expect(await found(api, 'refund')).toEqual([
      'e7 You get a refund',
      'e5 No refund came',
      'e3 You get a refund',
      'e2 Refund?',
    ]);
    expect(await found(api, 'refund', 'system')).toEqual(['e6 Never refund']);
    expect(await found(api, 'voucher')).toEqual([]);
  });

  it('finds once what several processes recorded, and twice what was said twice', async () => {
    const api = await nexus.caller();
    const [history, tapped] = [{ source: 'history' }, { call: 'c' }];
    const system = { role: 'system', content: 'Sell tea' };
    await api.store([
      said(1, user('Tea?'), history),
      said(2, user('Tea?'), tapped),
      said(3, user('Tea?'), tapped),
      request(4, { messages: [user('Green tea')] }),
      ...[5, 6].map((n) => said(n, user([{ type: 'text', text: 'Green tea' }]), history)),
      ...[7, 8].map((n) => said(n, system, tapped)),
    ]);
    expect(await found(api, 'tea')).toEqual(['e5 Green tea', 'e3 Tea?', 'e2 Tea?']);
    expect(await found(api, 'tea', 'system')).toEqual(['e7 Sell tea']);
  });

  it("finds a tool's result once, however it was sent", async () => {
    const api = await nexus.caller();
    const result = { call_id: 'c1', result: { city: 'Oslo' } };
    const link = { call: 'c', answers: spanId(9) };
    const sent = ['{"city": "Oslo"}', 'Oslo is denied'];
    await api.store([
      said(1, result, { answers: spanId(9) }, 'tool.completed'),
      said(2, { call_id: 'c1', result: sent[1] }, link, 'tool.sent'),
      request(3, { messages: sent.map(user) }),
    ]);
    await api.store([said(4, result, link, 'tool.completed')], 'another-process');
    expect(await found(api, 'oslo')).toEqual(['e1 Oslo']);
    expect(await found(api, 'denied')).toEqual(['e2 Oslo is denied']);
  });

  it('reads a request that is in pieces, and passes over one that is broken', async () => {
    const api = await nexus.caller();
    const text = JSON.stringify({ body: { messages: [user('A long story')] } });
    const piece = (n: number, text: string) =>
      event(n, { schema: 'ai.piece.v1', payload: { text } });
    const whole = (n: number, pieces: unknown) =>
      event(n, { schema: 'ai.request.v1', payload: { pieces } });
    await api.store([
      piece(1, text.slice(0, -9)),
      piece(2, text.slice(-9)),
      ...[[1], [1, 99], [1, 2]].map((pieces, n) => whole(n + 3, pieces.map(spanId))),
      whole(6, 'long'),
      request(7, 'a long story'),
    ]);
    expect(await found(api, 'long story')).toEqual(['e5 A long story']);
    expect(await found(api, 'long')).toEqual(['e5 A long story']);
  });

  it('finds conversation events, newest first, and not what repeats them', async () => {
    const api = await nexus.caller();
    const repeats = ['request', 'reply', 'piece'].map((kind, n) =>
      event(n + 10, { schema: `ai.${kind}.v1` }),
    );
    const large = event(2, { payload: `${'padding '.repeat(5000)}TEXT` });
    const withBody = snapshot(20, { content_capture: 'FULL', output_preview: '"text' });
    await api.store([event(1), large, ...repeats, withBody], 'op', '?customer_account_id=ada');
    for (const filter of [{}, { customer_account_id: 'ada' }]) {
      const { hits, pages } = await search(api, { text: 'text', limit: 1, ...filter });
      const where = {
        session_id: 's',
        customer_account_id: 'ada',
        operation_id: 'op',
        type: 'message.completed',
        occurred_at: '2026-03-01T10:00:00Z',
        session_failed: false,
      };
      expect(hits).toEqual([
        {
          ...where,
          event_id: 'e2',
          span_id: spanId(2),
          snippet: expect.stringMatching(/^….* TEXT$/),
        },
        { ...where, event_id: 'e1', span_id: spanId(1), role: 'user', snippet: 'text 1' },
      ]);
      expect(pages.map((page) => page.scanned)).toEqual([2, 1]);
    }
  });

  it('scans a bounded stretch, says how far it got, and applies the session filters', async () => {
    const api = await nexus.caller();
    const sessionId = (n: number) => `s${n % 700}`;
    const type = (n: number) => (n > 4000 && n % 700 < 550 ? 'tool.failed' : 'step');
    await api.store(range(5100).map((n) => event(n, { sessionId: sessionId(n), type: type(n) })));
    const text = 'text 60';
    const { pages, ids } = await search(api, { text });
    expect(ids).toEqual([...range(10, 600).reverse(), 60].map((n) => `e${n}`));
    expect(pages).toMatchObject([
      { scanned: 5000, scanned_to: expect.any(String) },
      { scanned: 100 },
    ]);
    expect((await search(api, { text, failed: true })).ids).toEqual(['e60']);
    expect((await search(api, { text, failed: false })).ids).toHaveLength(10);
    expect((await search(api, { text, since: '2027-01-01T00:00:00Z' })).ids).toEqual([]);
    const other = await api.send('POST', '/sessions:search', {
      text: 'x',
      cursor: pages[0].next_cursor,
    });
    expectRefusal(other, 400, 'REQUEST_INVALID', /cursor/);
  });

  it('never finds what is erased or has expired, unless a hold keeps it', async () => {
    const api = await nexus.caller();
    await api.store(
      ['erased', 'old', 'held'].map((sessionId, n) => event(n + 1, { sessionId })),
      'aged',
    );
    await eraseSession(nexus.store, 'tester', { ...api.named, session: 'erased' });
    expect((await search(api, { text: 'text' })).ids).toEqual(['e3', 'e2']);
    await addHold(nexus.store, 'tester', { ...api.named, session: 'held' });
    await setPolicy(nexus.store, 'tester', api.named, { retention_days: 1 });
    const aged =
      "select id from spans where operation in (select id from operations where operation_id = 'aged')";
    await nexus.sql(`update bodies set received_at = 1 where span in (${aged})`);
    await nexus.sql(`update spans set received_at = 1 where id in (${aged})`);
    for (const filter of [{}, { failed: false }]) {
      const { ids, pages } = await search(api, { text: 'text', ...filter });
      expect(ids).toEqual(['e3']);
      expect(pages[0].not_searched).toEqual({
        not_captured: 0,
        discarded: 0,
        expired: 1,
        erased: 1,
      });
    }
  });

  it('says who spoke, and that it has left out system prompts', async () => {
    const api = await nexus.caller();
    const rule = { role: 'developer', content: 'Be kind in Oslo' };
    await api.store([
      request(1, { messages: [rule, { role: 'assistant', content: 'Oslo it is' }] }),
      said(2, { call_id: 'c', name: 'book', arguments: 'Oslo' }, {}, 'tool.called'),
      said(3, { call_id: 'c', error: 'Oslo' }, { tool: 'book' }, 'tool.failed'),
      event(4, { schema: 'mine.v1', type: 'note', payload: { role: 'system', city: 'Oslo' } }),
      event(5, { sessionId: 'calm', payload: user('To Oslo') }),
    ]);
    const speakers = async (filter: object) => {
      const { hits, pages } = await search(api, { text: 'oslo', ...filter });
      const lines = hits.map((hit) => [hit.type, hit.role, hit.tool, hit.session_failed].join());
      return [pages[0].system_prompts_left_out, ...lines];
    };
    const tools = ['tool.failed,tool,book,true', 'tool.called,tool,book,true'];
    const calm = 'message.completed,user,,false';
    expect(await speakers({})).toEqual([
      true,
      calm,
      'note,,,true',
      ...tools,
      'model.requested,assistant,,true',
    ]);
    expect(await speakers({ role: 'tool' })).toEqual([false, ...tools]);
    expect(await speakers({ role: 'system' })).toEqual([false, 'model.requested,system,,true']);
    expect(await speakers({ session_id: 'calm' })).toEqual([false, calm]);
  });

  it("counts the filtered sessions' events that have no body, once", async () => {
    const api = await nexus.caller();
    const bodiless = { contentCapture: 'DISABLED', payload: undefined } as const;
    await api.store([event(1), event(2), event(3, bodiless), labeled(4, { plan: 'pro' })]);
    await setPolicy(nexus.store, 'tester', api.named, { capture: 'METADATA_ONLY' });
    await api.store([event(5), event(6)], 'bobs', '?customer_account_id=bob');
    for (const [filter, counts] of [
      [{}, [1, 2]],
      [{ label: 'plan=pro' }, [1, 0]],
      [{ customer_account_id: 'bob' }, [0, 2]],
      [{ label: ['plan=pro', 'tier'] }, [0, 0]],
    ]) {
      const { pages } = await search(api, { text: 'text', limit: 1, ...filter });
      const sum = (reason: string) =>
        pages.reduce((all, page) => all + page.not_searched[reason], 0);
      expect([sum('not_captured'), sum('discarded')]).toEqual(counts);
    }
  });

  it.each([
    [{}, /text is required/],
    [{ text: 'x'.repeat(257) }, /text must be 1 to 256/],
    [{ text: 'x', customer: 'bob' }, /use customer_account_id/],
    [{ text: 'x', failed: 'true' }, /failed must be a boolean/],
    [{ text: 'x', sesion_id: 's' }, /unknown field/],
  ])('refuses %j', async (body, message) => {
    const reply = await (await nexus.caller()).send('POST', '/sessions:search', body);
    expectRefusal(reply, 400, 'REQUEST_INVALID', message);
  });
});
