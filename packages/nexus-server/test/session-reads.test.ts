import { expect, it } from 'vitest';
import { type Api, expectRefusal } from './support/api.js';
import { event, range, spanId } from './support/events.js';
import { onEachServer } from './support/harness.js';

const numbers = (rows: { span_id: string }[]) =>
  rows.map((row) => Number.parseInt(row.span_id, 16));

onEachServer((nexus) => {
  it('gives each body exactly, or the reason that there is none', async () => {
    const api = await nexus.caller();
    const spelled = { ...event(1), output_preview: '{ "n": 1.0, "s": "\\u00e9\\u0000" }' };
    await api.store([event(2, { payload: undefined }), spelled]);
    const [first, second] = await api.events();
    expect(await api.all('/session-contents?session_id=s', 1)).toEqual([
      { ...first, output_preview: spelled.output_preview },
      { ...second, content_unavailable: 'not_captured' },
    ]);
  });

  it('keeps a page of bodies under 4 MiB as it is sent', async () => {
    const api = await nexus.caller();
    for (const n of range(3)) await api.store([event(n, { payload: '"'.repeat(524_287) })]);
    const { text, body } = await api.get('/session-contents?session_id=s&limit=1000');
    expect(Buffer.byteLength(text)).toBeLessThan(4_194_304);
    expect(body.data).toHaveLength(1);
    expect(numbers(await api.all('/session-contents?session_id=s'))).toEqual([1, 2, 3]);
  });

  it('starts at an offset, and finds the positions of an event and of failures', async () => {
    const api = await nexus.caller();
    const type = (n: number) => (n % 40 === 0 ? 'tool.failed' : 'step');
    await api.store(
      range(130)
        .map((n) => event(n, { type: type(n) }))
        .reverse(),
    );
    await api.store([event(200, { eventId: 'e7' })], 'again', '?customer_account_id=c');
    for (const route of ['session-events', 'session-contents']) {
      const read = async (offset: number) =>
        numbers(await api.all(`/${route}?session_id=s&offset=${offset}`, 2));
      expect(await read(127)).toEqual([128, 129, 130, 200]);
      expect(await read(131)).toEqual([]);
      expect(await read(Number.MAX_SAFE_INTEGER)).toEqual([]);
    }
    const positions = async (query: string) =>
      (await api.all(`/session-positions?session_id=s&${query}`, 2)).map((row) => row.position);
    expect(await positions('failed=true')).toEqual([39, 79, 119]);
    expect(await positions('failed=true&offset=79')).toEqual([79, 119]);
    expect(await positions('event_id=e7')).toEqual([6, 130]);
    expect(await positions('event_id=e7&operation_id=again')).toEqual([130]);
    expect(await positions('event_id=e7&customer_account_id=c')).toEqual([0]);
    expect(await positions('event_id=e7&operation_id=absent')).toEqual([]);
    expectRefusal(
      await api.get('/session-positions?session_id=s'),
      400,
      'REQUEST_INVALID',
      /either/,
    );
  });

  async function follow(api: Api, query: string) {
    const { body } = await api.get(`/session-contents?session_id=s&order=arrival&${query}`);
    return { ...body, cursor: `cursor=${body.resume_cursor}` };
  }

  it('follows from now, from before a session exists, and past a late event', async () => {
    const api = await nexus.caller();
    const before = await follow(api, 'start=end');
    await api.store([event(5)]);
    const now = await follow(api, 'start=end');
    expect([now.data, now.next_cursor]).toEqual([[], '']);
    expect((await follow(api, now.cursor)).cursor).toBe(now.cursor);
    await api.store([event(1, { occurredAt: '2001-01-01T00:00:00Z' })]);
    expect(numbers((await follow(api, `start=end&${now.cursor}`)).data)).toEqual([1]);
    expect(numbers((await follow(api, before.cursor)).data)).toEqual([5, 1]);
    expectRefusal(
      await api.get(`/session-contents?session_id=s&${now.cursor}`),
      400,
      'REQUEST_INVALID',
      /cursor/,
    );
  });

  it('misses no event while several servers commit at once', async () => {
    const api = await nexus.caller();
    // Two SQLite servers in one process would block each other's only thread.
    const other = nexus.engine === 'SQLite' ? api : api.at(await nexus.start());
    let writing = true;
    const written = Promise.all(
      range(6, 0).map(async (writer) => {
        for (const n of range(10, writer * 10 + 1)) {
          await (writer % 2 ? api : other).store(
            [event(n)],
            `op${writer}`,
            `?customer_account_id=c${writer % 3}`,
          );
        }
      }),
    ).finally(() => {
      writing = false;
    });
    const seen: string[] = [];
    for (let cursor = '', last = false; !last; ) {
      const finished = !writing;
      const page = await follow(api, cursor);
      seen.push(...page.data.map((row: { span_id: string }) => row.span_id));
      cursor = page.cursor;
      last = finished && !page.next_cursor;
    }
    await written;
    expect(seen.sort()).toEqual(range(60).map(spanId));
  });
});
